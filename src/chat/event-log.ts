import { sql } from 'kysely';
import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import { LOCK_ROWS, sideBySide } from '../db/dialects.ts';
import { cell, rowsOf, setOf } from '../db/json-sql.ts';
import { StewardError } from '../protocol/errors.ts';
import { ChatChange, type LoggedEvent, logged } from './chat-change.ts';
import { EventFeed } from './event-feed.ts';
import type { ChatRow } from './records.ts';

/** A stored and sent event costs far more than a joined chunk, so each chat that streams adds a millisecond. */
const JOIN_MILLISECONDS = { least: 25, most: 75 };

/** A running turn's right to write to its chat. */
export interface Lease {
  chatNo: number;
  id: string;
  /** Aborts the turn. */
  controller: AbortController;
}

export class LeaseLost extends Error {}

interface Delta {
  type: 'text-delta' | 'thinking';
  text: string;
}

const lockedChat = compiledOnce((db, no: number) =>
  db.selectFrom('chats').selectAll().where('no', '=', no).modifyEnd(LOCK_ROWS),
);

/** The one writer of events: each is numbered and stored before anyone is sent it. */
export class EventLog {
  readonly feed: EventFeed;
  /** Called once a change has committed the start of a turn, which this server then has to run. */
  onTurnStarted: (row: ChatRow) => void = () => {};
  /** By lease, why a turn could not even store its ending. Until that is mended, no event can tell anyone. */
  readonly stalled = new Map<string | null, StewardError>();
  readonly #deltas = new Map<Lease, Delta[]>();
  /** The latest write of each turn. The next waits for it, since two connections keep no order among them. */
  readonly #latest = new WeakMap<Lease, Promise<void>>();
  /** Turns of which some text could not be stored, so that none may follow it. */
  readonly #hasGap = new WeakSet<Lease>();
  #timer: NodeJS.Timeout | undefined;
  #joinMilliseconds = JOIN_MILLISECONDS.least;
  #flushing: Promise<void> = Promise.resolve();

  constructor(private readonly db: ChatDb) {
    this.feed = new EventFeed(db);
  }

  async change<Result>(chatNo: number, work: (change: ChatChange) => Promise<Result> | Result): Promise<Result> {
    const { result, change, leaseBefore } = await sideBySide(this.db, async (trx) => {
      const [row] = await lockedChat(trx, chatNo);
      if (!row) throw new StewardError('not_found', 'This chat has been deleted.');
      const leaseBefore = row.lease;
      const change = new ChatChange(trx, row);
      const result = await work(change);
      await change.finish();
      return { result, change, leaseBefore };
    });
    this.feed.publish(chatNo, change.events);
    if (change.row.lease && change.row.lease !== leaseBefore) this.onTurnStarted(change.row);
    return result;
  }

  /** A change by a running turn. It comes after the turn's streamed text, and only while the lease is still its own. */
  write<Result>(lease: Lease, work: (change: ChatChange) => Promise<Result> | Result): Promise<Result> {
    const deltas = this.#deltas.get(lease) ?? [];
    this.#deltas.delete(lease);
    return this.#inOrder([lease], () =>
      this.change(lease.chatNo, (change) => {
        if (change.row.lease !== lease.id) throw new LeaseLost();
        if (!this.#hasGap.has(lease)) for (const delta of deltas) change.emit(delta);
        return work(change);
      }),
    );
  }

  /** Chunks are joined for a moment, and those of all chats commit together. A reply's first is sent at once. */
  stream(lease: Lease, delta: Delta, atOnce: boolean): void {
    const deltas = this.#deltas.get(lease) ?? [];
    const last = deltas.at(-1);
    if (last?.type === delta.type) last.text += delta.text;
    else this.#deltas.set(lease, [...deltas, delta]);
    if (atOnce) this.#flushSoon();
    else this.#timer ??= setTimeout(() => this.#flushSoon(), this.#joinMilliseconds);
  }

  /** Such a turn has been aborted, though perhaps for another reason first. */
  hasLostText(lease: Lease): boolean {
    return this.#hasGap.has(lease);
  }

  /** One flush runs at a time, and takes all that came meanwhile. */
  #flushSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#flushing = this.#flushing.then(() => this.#flush());
  }

  async #flush(): Promise<void> {
    const taken = new Map([...this.#deltas].filter(([lease]) => !this.#hasGap.has(lease)));
    this.#deltas.clear();
    if (!taken.size) return;
    this.#joinMilliseconds = Math.min(JOIN_MILLISECONDS.least + taken.size - 1, JOIN_MILLISECONDS.most);
    await this.#inOrder([...taken.keys()], async () => {
      try {
        const written = await sideBySide(this.db, (trx) => append(trx, taken));
        for (const [chatNo, events] of written) this.feed.publish(chatNo, events);
      } catch (error) {
        for (const lease of taken.keys()) {
          this.#hasGap.add(lease);
          lease.controller.abort(error);
        }
      }
    });
  }

  #inOrder<Result>(leases: readonly Lease[], write: () => Promise<Result>): Promise<Result> {
    const written = Promise.all(leases.map((lease) => this.#latest.get(lease))).then(write);
    const settled = Promise.allSettled([written]).then(() => {});
    for (const lease of leases) this.#latest.set(lease, settled);
    return written;
  }
}

/** Three statements, however many chats there are. Gives the events by chat. */
async function append(db: ChatDb, taken: ReadonlyMap<Lease, Delta[]>): Promise<Map<number, LoggedEvent[]>> {
  const { rows } = await sql<Pick<ChatRow, 'lease' | 'last_seq'>>`
    SELECT lease, last_seq FROM chats WHERE no IN ${setOf([...taken.keys()].map(({ chatNo }) => chatNo))}
    ORDER BY no ${LOCK_ROWS}`.execute(db);
  const lastSeqs = new Map(rows.map((row) => [row.lease, row.last_seq]));
  const ts = new Date().toISOString();
  const written = new Map<number, LoggedEvent[]>();
  for (const [lease, deltas] of taken) {
    const lastSeq = lastSeqs.get(lease.id);
    if (lastSeq === undefined) lease.controller.abort(new LeaseLost());
    else
      written.set(
        lease.chatNo,
        deltas.map((delta, index) => logged(delta, lastSeq + 1 + index, ts)),
      );
  }
  const events = [...written].flatMap(([chatNo, own]) => own.map(({ seq, event }) => [chatNo, seq, event]));
  const ends = [...written].map(([chatNo, own]) => [chatNo, own.at(-1)?.seq]);
  const [chatNo, seq] = [cell(0, 'integer'), cell(1, 'integer')];
  await sql`
    INSERT INTO events (chat_no, seq, event) SELECT ${chatNo}, ${seq}, ${cell(2)} FROM ${rowsOf(events)} given`.execute(
    db,
  );
  await sql`UPDATE chats SET last_seq = ${seq} FROM ${rowsOf(ends)} given WHERE no = ${chatNo}`.execute(db);
  return written;
}
