import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import type { ChatState, Message, MessagePart } from '../protocol/chats.ts';
import type { ChatEvent } from '../protocol/events.ts';
import { reduceChat } from '../protocol/reduce-chat.ts';
import { fold } from '../protocol/text.ts';
import { type ChatRow, chatOf } from './records.ts';

const eventsBetween = compiledOnce((db, chatNo: number, after: number, last: number) =>
  db
    .selectFrom('events')
    .select('event')
    .where('chat_no', '=', chatNo)
    .where('seq', '>', after)
    .where('seq', '<=', last)
    .orderBy('seq'),
);

const latestReply = compiledOnce((db, chatNo: number) =>
  db
    .selectFrom('messages')
    .select('message')
    .where('chat_no', '=', chatNo)
    .where('role', '=', 'assistant')
    .orderBy('seq', 'desc')
    .limit(1),
);

const storeMessage = compiledOnce(
  (db, chatNo: number, seq: number, role: Message['role'], message: string, words: string) =>
    db
      .insertInto('messages')
      .values({ chat_no: chatNo, seq, role, message, search_text: words })
      .onConflict((conflict) => conflict.columns(['chat_no', 'seq']).doUpdateSet({ message, search_text: words })),
);

/** `messages` with the events that are not yet folded into stored messages: at most those of the running turn. */
export async function withUnfolded(db: ChatDb, row: ChatRow, messages: Message[]): Promise<Message[]> {
  if (row.folded_seq === row.last_seq) return messages;
  const events = await eventsBetween(db, row.no, row.folded_seq, row.last_seq);
  const start: ChatState = {
    ...chatOf(row),
    lastSeq: 0,
    messages,
    earlierMessages: 0,
    queued: [],
    nextAgentName: null,
  };
  return events.reduce((chat, { event }) => reduceChat(chat, JSON.parse(event) as ChatEvent), start).messages;
}

/** The latest stored messages that pass the filter, oldest first. */
export async function latestMessages(
  db: ChatDb,
  chatNo: number,
  { limit, before, roles }: { limit: number; before?: number; roles?: Message['role'][] },
): Promise<{ total: number; items: Message[] }> {
  let query = db.selectFrom('messages').where('chat_no', '=', chatNo);
  if (before !== undefined) query = query.where('seq', '<', before);
  if (roles) query = query.where('role', 'in', roles);
  const rows = await query.select('message').orderBy('seq', 'desc').limit(limit).execute();
  const { total } = await query.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  return { total, items: rows.reverse().map(({ message }) => JSON.parse(message) as Message) };
}

/** Stores the messages that the unfolded events make. The latest reply is among them if its question was closed. */
export async function foldMessages(db: ChatDb, row: ChatRow): Promise<void> {
  const base = (await latestReply(db, row.no)).map(({ message }) => JSON.parse(message) as Message);
  for (const message of await withUnfolded(db, row, base)) {
    if (message === base[0]) continue;
    await storeMessage(db, row.no, message.seq, message.role, JSON.stringify(message), fold(wordsOf(message)));
  }
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function wordsOfPart(part: MessagePart): string[] {
  if (part.type === 'text') return [part.text];
  return part.type === 'widget' ? textsIn(part.data) : [];
}

function wordsOf(message: Message): string {
  const names = message.role === 'user' ? (message.files ?? []).map(({ name }) => name) : [];
  return message.role === 'notice' ? '' : [...names, ...message.parts.flatMap(wordsOfPart)].join('\n');
}
