import { sql } from 'kysely';
import type { User } from '../access/user.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import { newId } from '../db/ids.ts';
import type { Chat, ChatState, Message } from '../protocol/chats.ts';
import { StewardError } from '../protocol/errors.ts';
import type { List, Page } from '../protocol/list.ts';
import { SCOPES } from '../protocol/rights.ts';
import { fold } from '../protocol/text.ts';
import type { LoggedEvent } from './chat-change.ts';
import { latestMessages, withUnfolded } from './fold-messages.ts';
import { type ChatRow, chatOf, type NextSwitch, stored, type UserRequest } from './records.ts';
import type { ChatServices } from './services.ts';

const MESSAGES_ON_OPENING = 50;
const MESSAGES_PER_READ = 100;

const ownChat = compiledOnce((db, id: string, userId: string) =>
  db.selectFrom('chats').selectAll().where('id', '=', id).where('user_id', '=', userId),
);

/** A user's chats, to list, read and keep in order. Someone else's chat is `not_found`. */
export class ChatStore {
  constructor(private readonly services: ChatServices) {}

  async own(user: User, id: string): Promise<ChatRow> {
    const [row] = await ownChat(this.services.db, id, user.id);
    if (!row) throw new StewardError('not_found', 'There is no such chat. It may have been deleted.');
    return row;
  }

  /** As `own`, for what can set the agent to work. A token's scope bounds the chat from then on. */
  async drive(user: User, id: string): Promise<ChatRow> {
    const row = await this.own(user, id);
    const { scope = 'full' } = user;
    if (SCOPES.indexOf(scope) >= SCOPES.indexOf(row.scope)) return row;
    // Another server may have made it weaker still.
    const stronger = SCOPES.slice(SCOPES.indexOf(scope) + 1);
    await this.services.db
      .updateTable('chats')
      .set({ scope })
      .where('no', '=', row.no)
      .where('scope', 'in', stronger)
      .execute();
    return { ...row, scope };
  }

  async create(user: User, agentName: string | undefined): Promise<ChatState> {
    const now = new Date().toISOString();
    const id = newId('chat');
    const agent = (await this.services.agents.roster(user)).get(agentName);
    const chat = { id, user_id: user.id, title: '', agent_name: agent.name };
    const row = await this.services.db
      .insertInto('chats')
      .values({ ...chat, status: 'idle', last_seq: 0, folded_seq: 0, created_at: now, updated_at: now })
      .returningAll()
      .executeTakeFirstOrThrow();
    return { ...chatOf(row), messages: [], earlierMessages: 0, queued: [], nextAgentName: null };
  }

  /** Latest first. Each word of `search` must be in the title or in some message. */
  async list(user: User, search: string | undefined, { offset, limit }: Page): Promise<List<Chat>> {
    let query = this.services.db.selectFrom('chats').where('user_id', '=', user.id);
    for (const word of fold(search ?? '').match(/\S+/g) ?? []) {
      query = query.where(sql<boolean>`(instr(fold(title), ${word}) > 0 OR EXISTS (
        SELECT 1 FROM messages WHERE chat_no = chats.no AND instr(search_text, ${word}) > 0))`);
    }
    const { total } = await query.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
    const rows = await query
      .select(['id', 'title', 'agent_name', 'status', 'last_seq', 'created_at', 'updated_at'])
      .orderBy('updated_at', 'desc')
      .orderBy('no', 'desc')
      .limit(limit)
      .offset(offset)
      .execute();
    return { total, items: rows.map(chatOf) };
  }

  async state(user: User, id: string): Promise<ChatState> {
    const { no } = await this.own(user, id);
    return this.services.events.change(no, async ({ db, row }) => {
      const stall = this.services.events.stalled.get(row.lease);
      if (stall) throw stall;
      const { total, items } = await latestMessages(db, no, { limit: MESSAGES_ON_OPENING });
      const queue = await db
        .selectFrom('queued_messages')
        .select('request')
        .where('chat_no', '=', no)
        .orderBy('no')
        .execute();
      const requests = queue.map(({ request }) => JSON.parse(request) as UserRequest);
      return {
        ...chatOf(row),
        messages: await withUnfolded(db, row, items),
        earlierMessages: total - items.length,
        queued: requests.map(({ messageId, text, files }) => ({ messageId, text, files })),
        nextAgentName: stored<NextSwitch>(row.next_switch)?.agentName ?? null,
      };
    });
  }

  async messagesBefore(user: User, id: string, before: number | undefined, limit: number): Promise<List<Message>> {
    return latestMessages(this.services.db, (await this.own(user, id)).no, { before, limit });
  }

  /** All of a chat's messages, oldest first, read a few at a time. */
  async *messages(row: ChatRow): AsyncGenerator<Message> {
    const { db } = this.services;
    const query = db.selectFrom('messages').select('message').where('chat_no', '=', row.no).orderBy('seq');
    for (let after = 0, more = true; more; ) {
      const rows = await query
        .where('seq', '>', after)
        .where('seq', '<=', row.folded_seq)
        .limit(MESSAGES_PER_READ)
        .execute();
      const messages = rows.map(({ message }) => JSON.parse(message) as Message);
      yield* messages;
      after = messages.at(-1)?.seq ?? after;
      more = rows.length === MESSAGES_PER_READ;
    }
    yield* await withUnfolded(db, row, []);
  }

  follow(row: ChatRow, after: number, signal: AbortSignal): AsyncIterable<LoggedEvent[]> {
    return this.services.events.feed.follow(row.no, after, signal);
  }

  async rename(user: User, id: string, title: string): Promise<Chat> {
    return this.services.events.change((await this.own(user, id)).no, (change) => {
      change.set({ title });
      change.emit({ type: 'title-updated', title });
      return chatOf(change.row);
    });
  }
}
