import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { toolCall } from '../test/scripted-model.ts';
import type { TestSteward } from '../test/steward.ts';
import { PRICES } from './edits.ts';
import type { Benchmark, Sample } from './measure.ts';
import { approve, searchFor, withShop } from './shop.ts';

const TABLE_ROWS = 200;
const COLUMNS = ['sku', 'name.en', 'brand', 'price', 'stock'];

/** A turn in which the model searches, makes one call with the result, and closes with a sentence. */
async function searchAndCall(steward: TestSteward, request: string, amount: number, tool: string, args: object) {
  const chat = await steward.newChat('data-management');
  const call = ({ lastResult }) => toolCall(tool, { resultId: lastResult.resultId, ...args });
  const { requests, widgets, text } = await chat.say(request, searchFor(amount), call, 'Here they are.');
  const read = requests.map(({ body: { messages, tools } }) => JSON.stringify({ messages, tools }));
  const calls = requests.at(-1).body.messages.flatMap((message) => message.tool_calls ?? []);
  const written = [...calls.map((each) => each.function.name + each.function.arguments), text];
  return { widgets, read: countTokens(read.join('\n')), written: countTokens(written.join('\n')) };
}

async function tableTokens(steward: TestSteward): Promise<Sample> {
  const shown = await searchAndCall(steward, 'Show the products.', TABLE_ROWS, 'show_data_table', { fields: COLUMNS });
  const { items } = await steward.get(`/results/${shown.widgets['data-table'].resultId}`, { limit: TABLE_ROWS });
  assert.equal(items.length, TABLE_ROWS);
  const rows = items.map(({ data }) => [data.sku, data.name.en, data.brand, data.price, data.stock]);
  const markdown = [COLUMNS, COLUMNS.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return { steward: shown.written, baseline: countTokens(markdown.join('\n')) };
}

async function editTokens(steward: TestSteward, amount: number): Promise<number> {
  const { request, formulas } = PRICES;
  const turn = await searchAndCall(steward, request, amount, 'propose_data_object_update', { formulas });
  await approve(steward, amount, turn.widgets['proposal-data-object'].proposalIds[0]);
  return turn.read + turn.written;
}

export const tokens: Benchmark = {
  rows: { 'table-tokens': { unit: 'tokens', atMost: 0.02 }, 'bulk-tokens': { unit: 'tokens', atMost: 1.1 } },
  run: () =>
    withShop(10_000, async ({ steward }) => ({
      'table-tokens': await tableTokens(steward),
      'bulk-tokens': { steward: await editTokens(steward, 10_000), baseline: await editTokens(steward, 100) },
    })),
};

/** The system message and the tools, as the provider is sent them. */
async function promptTokens(steward: TestSteward, agentName: string): Promise<Sample> {
  const [{ system, body }] = (await (await steward.newChat(agentName)).say('Hello.', 'Hello.')).requests;
  return { steward: countTokens(system) + countTokens(JSON.stringify(body.tools)), baseline: null };
}

export const prompts: Benchmark = {
  rows: {
    'prompt-general-assistant': { unit: 'tokens', atMost: 5_000 },
    'prompt-data-management': { unit: 'tokens', atMost: 8_000 },
  },
  runsOnce: true,
  run: () =>
    withShop(10, async ({ steward }) => ({
      'prompt-general-assistant': await promptTokens(steward, 'general-assistant'),
      'prompt-data-management': await promptTokens(steward, 'data-management'),
    })),
};
