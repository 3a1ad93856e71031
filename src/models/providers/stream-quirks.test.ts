import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ask,
  chunk,
  events,
  followUp,
  HELLO,
  openStream,
  scriptedWire,
  sse,
  streams,
} from '../../../test/scripted-wire.ts';
import { ReplyBuilder } from './reply-builder.ts';

const fragment = (index, id, name, args) => ({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const replyTo = async (deltas, finish) => ask((await scriptedWire(streams(deltas, finish))).model());
const [A, B] = ['{"n":1}', '{"n":2}'];

describe('two parallel calls stay two', () => {
  it.each([
    [
      'all at index 0',
      [
        [0, 'a', 'f', '{"n"'],
        [0, null, null, ':1}'],
        [0, 'b', 'f', '{"n"'],
        [0, '', '', ':2}'],
      ],
    ],
    [
      'with no index',
      [
        [undefined, 'a', 'f', A],
        [undefined, 'b', 'f', '{"n"'],
        [undefined, undefined, undefined, ':2}'],
      ],
    ],
    [
      'interleaved',
      [
        [0, 'a', 'f', '{"n"'],
        [1, 'b', 'f', '{"n"'],
        [0, null, null, ':1}'],
        [1, null, null, ':2}'],
      ],
    ],
    [
      'interleaved by id alone',
      [
        [0, 'a', 'f', '{"n"'],
        [0, 'b', 'f', '{"n"'],
        [0, 'a', null, ':1}'],
        [0, 'b', null, ':2}'],
      ],
    ],
    [
      'with no id',
      [
        [0, undefined, 'f', A],
        [1, '', 'f', B],
      ],
    ],
    [
      'with neither id nor index',
      [
        [undefined, '', 'f', A],
        [undefined, '', 'f', B],
      ],
    ],
    [
      'with one id',
      [
        [0, 'a', 'f', A],
        [1, 'a', 'f', B],
      ],
    ],
    [
      'with one id and one index',
      [
        [0, 'a', 'f', A],
        [0, 'a', 'f', B],
      ],
    ],
    [
      'with id and name on every fragment',
      [
        [0, 'a', 'f', '{"n"'],
        [0, 'a', 'f', ':1}'],
        [0, 'a', 'f', ''],
        [1, 'b', 'f', B],
      ],
    ],
    [
      'with the name last',
      [
        [0, 'a', null, A],
        [0, null, 'f', ''],
        [1, 'b', 'f', B],
      ],
    ],
  ])('%s', async (_, fragments) => {
    const { calls, finish } = await replyTo(
      fragments.map((given) => fragment(...given)),
      'stop',
    );
    expect(calls.map(({ toolName, input }) => [toolName, input])).toEqual([
      ['f', { n: 1 }],
      ['f', { n: 2 }],
    ]);
    expect(new Set(calls.map((call) => call.callId).filter(Boolean)).size).toBe(2);
    expect(finish).toBe('complete');
  });
});

it('mints a new id for one that an earlier turn used', async () => {
  const model = (await scriptedWire(streams([fragment(0, 'call_0', 'f', A)]))).model();
  const first = await ask(model);
  const second = await ask(model, { messages: [HELLO, ...followUp(model, first)] });
  expect([first.calls[0].callId, second.calls[0].callId]).toEqual(['call_0', expect.stringMatching(/^\w{9}$/)]);
});

it.each([
  [{ n: 1 }, { n: 1 }],
  [JSON.stringify(A), { n: 1 }],
  ['', {}],
  [null, {}],
  ['null', {}],
  ['{"sku":"00123","half":"\\ud83d"}', { sku: '00123', half: '\ufffd' }],
])('reads the arguments %j', async (args, input) => {
  const { calls } = await replyTo([fragment(0, 'a', 'f', args)]);
  expect(calls).toEqual([{ type: 'tool-call', callId: 'a', toolName: 'f', input }]);
});

it('keeps an argument named __proto__ as data', async () => {
  const { calls } = await replyTo([fragment(0, 'a', 'f', '{"__proto__":{"n":1}}')]);
  expect([Object.keys(calls[0].input), calls[0].input.n]).toEqual([['__proto__'], undefined]);
});

it.each(['{"n":', "{'n':1}", '[1]', '7'])('marks the arguments %s, and replays them as valid JSON', async (args) => {
  const wire = await scriptedWire(streams([fragment(0, 'a', 'f', args)], 'tool_calls'));
  const reply = await ask(wire.model());
  expect(reply.calls).toMatchObject([{ input: {}, problem: expect.stringMatching(/JSON/) }]);
  await ask(wire.model(), { messages: [HELLO, ...followUp(wire.model(), reply)] });
  expect(wire.requests[1].body.messages[2].tool_calls[0].function.arguments).toBe('{}');
});

it.each(['{"n":', ''])('keeps the complete call, and marks the one cut off after "%s"', async (args) => {
  const { calls, finish } = await replyTo([fragment(0, 'a', 'f', A), fragment(1, 'b', 'f', args)], 'length');
  expect([finish, ...calls.map((call) => call.problem)]).toEqual([
    'length',
    undefined,
    expect.stringMatching(/cut off/),
  ]);
});

it.each([
  [['<th', 'ink>Hm', '.</', 'think', '>\n\nRed.'], 'Hm.', 'Red.'],
  [['\n<think>Is 1 <', ' 2?'], 'Is 1 < 2?', 'Is 1 < 2?'],
  [['<think>Only this</think>\n'], 'Only this', 'Only this'],
  [[{ reasoning_content: 'Only this' }], 'Only this', 'Only this'],
  [['<think>Hm', fragment(0, 'a', 'f', A)], 'Hm', ''],
  [['The tag ', '<think> is text.'], '', 'The tag <think> is text.'],
  [['<', 'th'], '', '<th'],
])('sorts %j into reasoning and an answer that is never blank', async (deltas, reasoning, text) => {
  const { parts, shown } = await replyTo(deltas);
  for (const pieces of [parts, shown]) {
    const joined = (type) => pieces.flatMap((piece) => (piece.type === type ? piece.text : [])).join('');
    expect([joined('reasoning'), joined('text')]).toEqual([reasoning, text]);
  }
});

it('gives the same parts in well-formed deltas wherever the text is cut', () => {
  const prose = fc.string({ unit: fc.constantFrom('a', ' ', '<', '</', '</thin', '🚗') });
  const check = fc.property(prose, prose, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (thought, said, sizes) => {
    const shown = { text: '', reasoning: '' };
    const builder = new ReplyBuilder((type, text) => {
      expect(text.isWellFormed()).toBe(true);
      shown[type] += text;
    });
    for (let rest = `<think>a${thought}</think>a${said}`; rest; ) {
      const size = sizes.next().value;
      builder.add({ type: 'text-delta', id: '0', delta: rest.slice(0, size) });
      rest = rest.slice(size);
    }
    expect(builder.end([], 'complete', []).map((part) => part.text)).toEqual([`a${thought}`, `a${said}`]);
    expect(shown).toEqual({ reasoning: `a${thought}`, text: `a${said}` });
  });
  fc.assert(check, { seed: 7 });
});

it('joins an emoji that two chunks split, and lets no half of one through', async () => {
  const { shown } = await replyTo(['Red \ud83d', '\ude97', '\ude97 cut \ud83d'], 'length');
  expect(shown.map(({ text }) => text)).toEqual(['Red ', '🚗', '\ufffd cut ']);
});

it('reads a stream that arrives byte by byte, with CRLF, comments and no last blank line', async () => {
  const body = `: waiting\n\n${sse(chunk('Käfer 🚗'), chunk(fragment(0, 'a', 'f', A)), chunk({}, 'stop'))}`;
  const wire = await scriptedWire(async (response) => {
    openStream(response);
    for (const byte of Buffer.from(body.trimEnd().replaceAll('\n', '\r\n')))
      await tick(response.write(Buffer.of(byte)));
    response.end();
  });
  expect((await ask(wire.model())).parts).toMatchObject([{ text: 'Käfer 🚗' }, { input: { n: 1 } }]);
});

it('asks for usage, reads it from a chunk with no choices, and sends one system message first', async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 60 } };
  const wire = await scriptedWire(events({ ...chunk('Hi', 'content_filter'), error: null }, { usage }));
  expect(await ask(wire.model())).toMatchObject({
    finish: 'filtered',
    usage: { inputTokens: 100, cachedTokens: 60, outputTokens: 7 },
  });
  const { stream_options, messages } = wire.requests[0].body;
  expect(stream_options).toEqual({ include_usage: true });
  expect(messages).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Hello' },
  ]);
});

it('uses one connection for one request after another', async () => {
  const wire = await scriptedWire(streams(['Hi']));
  for (const _ of [1, 2]) await ask(wire.model());
  expect(wire.requests[1].port).toBe(wire.requests[0].port);
});

it('gives the same reply wherever the SDK takes over from the plain chunks', async () => {
  const piece = fc.constantFrom('a', ' b', '<think>', '</think>', '\ud83d', '\ude97', '', null);
  const delta = fc.record({ content: piece, reasoning_content: piece }, { requiredKeys: [] });
  let steps = [];
  const wire = await scriptedWire((response) => events(...steps, chunk({}, 'stop'))(response));
  const read = async (deltas, handOverAt) => {
    // The SDK alone reads a chunk with usage.
    steps = deltas.map((each) => chunk(each)).toSpliced(handOverAt, 0, { choices: [], usage: { prompt_tokens: 1 } });
    const { parts, shown } = await ask(wire.model());
    const textOf = (pieces, type) => pieces.flatMap((each) => (each.type === type ? each.text : [])).join('');
    return [parts, shown].flatMap((pieces) => [textOf(pieces, 'reasoning'), textOf(pieces, 'text')]);
  };
  const check = fc.asyncProperty(fc.array(delta, { maxLength: 8 }), fc.nat(8), async (deltas, handOverAt) => {
    expect(await read(deltas, handOverAt)).toEqual(await read(deltas, 0));
  });
  await fc.assert(check, { seed: 7, numRuns: 100 });
});

it('keeps requests to one model apart when they run at once', async () => {
  const wire = await scriptedWire((response) => streams([wire.requests.at(-1).body.messages.at(-1).content])(response));
  const texts = ['one', 'two', 'three'];
  const replies = await Promise.all(texts.map((text) => ask(wire.model(), { messages: [{ role: 'user', text }] })));
  expect(replies.map(({ shown }) => shown[0].text)).toEqual(texts);
});
