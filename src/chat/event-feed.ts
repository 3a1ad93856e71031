import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import { StewardError } from '../protocol/errors.ts';
import type { LoggedEvent } from './chat-change.ts';

const PAGE = 500;

const pageAfter = compiledOnce((db, chatNo: number, after: number) =>
  db
    .selectFrom('events')
    .select(['seq', 'event'])
    .where('chat_no', '=', chatNo)
    .where('seq', '>', after)
    .orderBy('seq')
    .limit(PAGE),
);

/** One reader of one chat. A slow one holds a page of events at the most, and then catches up from the database. */
interface Follower {
  after: number;
  fresh: LoggedEvent[];
  behind: boolean;
  ended: boolean;
  wake(): void;
}

/** The stream stays open while the database is away, and the first poll after that has it catch up. */
function noneWhileUnavailable(error: unknown): LoggedEvent[] {
  if (error instanceof StewardError && error.code === 'unavailable') return [];
  throw error;
}

/** Hands committed events to those who follow a chat, with no gap and no repeat. */
export class EventFeed {
  readonly #followers = new Map<number, Set<Follower>>();
  #isClosed = false;

  constructor(private readonly db: ChatDb) {}

  publish(chatNo: number, events: readonly LoggedEvent[]): void {
    for (const follower of this.#followers.get(chatNo) ?? []) {
      if (follower.fresh.length < PAGE) follower.fresh.push(...events);
      else Object.assign(follower, { fresh: [], behind: true });
      follower.wake();
    }
  }

  /** Notices what another process has written, and chats that were deleted. */
  async poll(): Promise<void> {
    const numbers = [...this.#followers.keys()];
    if (!numbers.length) return;
    const rows = await this.db.selectFrom('chats').select(['no', 'last_seq']).where('no', 'in', numbers).execute();
    const lastSeqs = new Map(rows.map((row) => [row.no, row.last_seq]));
    for (const chatNo of numbers) this.notice(chatNo, lastSeqs.get(chatNo) ?? null);
  }

  /** A chat has got this far. With null it cannot go on, and its streams end. */
  notice(chatNo: number, lastSeq: number | null): void {
    for (const follower of this.#followers.get(chatNo) ?? []) {
      if (lastSeq === null) follower.ended = true;
      else if (lastSeq > follower.after) follower.behind = true;
      else continue;
      follower.wake();
    }
  }

  /** Ends each stream once it has caught up, so that its client connects to another server or to the next. */
  close(): void {
    this.#isClosed = true;
    for (const followers of this.#followers.values()) for (const follower of followers) follower.wake();
  }

  /** The events after `after`, in batches, until the signal aborts or the chat is deleted. */
  async *follow(chatNo: number, after: number, signal: AbortSignal): AsyncGenerator<LoggedEvent[]> {
    const follower: Follower = { after, fresh: [], behind: true, ended: false, wake: () => {} };
    const followers = this.#followers.get(chatNo) ?? new Set();
    this.#followers.set(chatNo, followers.add(follower));
    signal.addEventListener('abort', () => follower.wake(), { once: true });
    try {
      while (!signal.aborted && !follower.ended) {
        if (!follower.behind && !follower.fresh.length) {
          if (this.#isClosed) return;
          await new Promise<void>((resolve) => {
            follower.wake = resolve;
          });
          continue;
        }
        const events = await this.#next(chatNo, follower).catch(noneWhileUnavailable);
        follower.after += events.length;
        if (events.length) yield events;
      }
    } finally {
      followers.delete(follower);
      if (!followers.size) this.#followers.delete(chatNo);
    }
  }

  async #next(chatNo: number, follower: Follower): Promise<LoggedEvent[]> {
    const fresh = follower.fresh.splice(0).filter(({ seq }) => seq > follower.after);
    if (!follower.behind && fresh.every(({ seq }, index) => seq === follower.after + 1 + index)) return fresh;
    follower.behind = false;
    const events = await pageAfter(this.db, chatNo, follower.after);
    follower.behind ||= events.length === PAGE;
    return events;
  }
}
