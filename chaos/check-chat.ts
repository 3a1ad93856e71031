import { isDeepStrictEqual } from 'node:util';
import type { TurnStatus } from '../src/protocol/chats.ts';
import type { ChatEvent } from '../src/protocol/events.ts';
import { isCounting } from './model.ts';
import type { Breach, ChatRecord, StoredChat } from './records.ts';

interface Turn {
  start: ChatEvent;
  end?: { ts: string; status: TurnStatus };
  text: string;
}

export function turnsIn(events: readonly ChatEvent[]): Turn[] {
  const turns: Turn[] = [];
  for (const event of events) {
    const turn = turns.at(-1);
    if (event.type === 'turn-started') turns.push({ start: event, text: '' });
    else if (turn && event.type === 'text-delta') turn.text += event.text;
    else if (turn && event.type === 'turn-ended') turn.end ??= event;
  }
  return turns;
}

function* checkMessages({ sent, answers }: ChatRecord, { events, messages }: StoredChat): Iterable<Breach> {
  for (const { text, messageId } of sent) {
    const copies = events.filter((event) => event.type === 'user-message').filter((event) => event.text === text);
    if (copies.length > 1) yield { kind: 'message-doubled', detail: `${text} is there ${copies.length} times.` };
    const isKept = copies.some((copy) => copy.messageId === messageId) && messages.some(({ id }) => id === messageId);
    if (messageId && !isKept) yield { kind: 'message-lost', detail: `${text} was accepted, and is not there.` };
  }
  for (const { requestId, answer } of answers) {
    const closings = events
      .filter((event) => event.type === 'question-closed')
      .filter((event) => event.requestId === requestId);
    if (closings.length > 1) yield { kind: 'message-doubled', detail: `${requestId} was closed more than once.` };
    if (!closings.some((closing) => closing.answer === answer))
      yield { kind: 'message-lost', detail: `The answer "${answer}" to ${requestId} was accepted, and is not there.` };
  }
}

function* checkEvents({ seen }: ChatRecord, { events }: StoredChat): Iterable<Breach> {
  for (const [where, list] of Object.entries({ "a client's stream": seen, 'the log': events })) {
    const at = list.findIndex(({ seq }, index) => seq !== index + 1);
    if (at >= 0) yield { kind: 'gap', detail: `In ${where}, ${list[at]?.seq} follows ${at}.` };
  }
  const bySeq = new Map(events.map((event) => [event.seq, event]));
  const changed = seen.find((event) => !isDeepStrictEqual(event, bySeq.get(event.seq)));
  if (!changed) return;
  const now = JSON.stringify(bySeq.get(changed.seq)) ?? 'gone';
  yield { kind: 'event-changed', detail: `A client saw ${JSON.stringify(changed)}, which is now ${now}.` };
}

function* checkTurns({ events }: StoredChat): Iterable<Breach> {
  const turns = turnsIn(events);
  for (const { start, end, text } of turns) {
    if (!end) yield { kind: 'turn-not-ended', detail: `The turn from event ${start.seq} has no end.` };
    if (!isCounting(text, { isWhole: end?.status === 'completed' }))
      yield { kind: 'gap', detail: `The turn from event ${start.seq} (${end?.status}) says only "${text}".` };
  }
  if (events.filter(({ type }) => type === 'turn-ended').length > turns.filter(({ end }) => end).length)
    yield { kind: 'fault', detail: 'A turn has ended more than once.' };
}

export function checkChat(record: ChatRecord, stored: StoredChat = { events: [], messages: [] }): Breach[] {
  const breaches = [...checkMessages(record, stored), ...checkEvents(record, stored), ...checkTurns(stored)];
  return breaches.map(({ kind, detail }) => ({ kind, detail: `${record.id}: ${detail}` }));
}
