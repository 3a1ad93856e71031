import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import type { NewEvent } from '../protocol/events.ts';
import { foldMessages } from './fold-messages.ts';
import type { StoredMessage } from './pictures.ts';
import type { ChatRow } from './records.ts';

/** An event as it is stored and sent. */
export interface LoggedEvent {
  seq: number;
  event: string;
}

export function logged(event: NewEvent, seq: number, ts: string): LoggedEvent {
  return { seq, event: JSON.stringify({ seq, ts, ...event }) };
}

const addEntry = compiledOnce((db, chatNo: number, entry: string) =>
  db.insertInto('transcript').values({ chat_no: chatNo, entry }).returning('no'),
);

/** One chat inside one transaction. Its events, its row and its transcript commit together. */
export class ChatChange {
  readonly events: LoggedEvent[] = [];
  readonly now = new Date().toISOString();
  #written = 0;
  #patch: Partial<ChatRow> = {};

  constructor(
    readonly db: ChatDb,
    readonly row: ChatRow,
  ) {}

  set(patch: Partial<ChatRow>): void {
    Object.assign(this.row, patch);
    Object.assign(this.#patch, patch);
  }

  emit(event: NewEvent): void {
    this.set({ last_seq: this.row.last_seq + 1 });
    this.events.push(logged(event, this.row.last_seq, this.now));
  }

  /** Adds to what the model is sent, and gives the entry's number. */
  async record(entry: StoredMessage): Promise<number> {
    const [added] = await addEntry(this.db, this.row.no, JSON.stringify(entry));
    return (added as { no: number }).no;
  }

  /** Turns the events so far into stored messages. Only between turns: a reply is folded whole. */
  async fold(): Promise<void> {
    if (this.row.folded_seq === this.row.last_seq) return;
    await this.#writeEvents();
    await foldMessages(this.db, this.row);
    this.set({ folded_seq: this.row.last_seq });
  }

  async finish(): Promise<void> {
    await (this.row.status === 'running' ? this.#writeEvents() : this.fold());
    if (!Object.keys(this.#patch).length) return;
    await this.db.updateTable('chats').set(this.#patch).where('no', '=', this.row.no).execute();
  }

  async #writeEvents(): Promise<void> {
    const rows = this.events.slice(this.#written).map((event) => ({ chat_no: this.row.no, ...event }));
    this.#written = this.events.length;
    if (rows.length) await this.db.insertInto('events').values(rows).execute();
  }
}
