import { setTimeout as sleep } from 'node:timers/promises';
import type { Selectable } from 'kysely';
import type { Catalog, CatalogWriter } from '../../catalog/catalog.ts';
import type { CatalogDb, CatalogTables } from '../../db/catalog-tables.ts';
import { setOf } from '../../db/json-sql.ts';
import { knownError, messageOf, StewardError } from '../../protocol/errors.ts';
import type { AddedKinds } from '../added-kinds.ts';
import type { ProposalRecord } from '../records.ts';
import { type Mark, markChanges } from '../stored-changes.ts';

/** How many elements are read together, written one by one, and read back together. */
export const SLICE_SIZE = 20;

export interface Timing {
  /** A process that has not renewed its lease for this long is taken for dead. */
  leaseMilliseconds: number;
  /** The pauses before each further try to read a catalogue that is out of reach. */
  retryMilliseconds: readonly number[];
}

export interface Remote {
  catalog: Catalog;
  writer: CatalogWriter;
  /** Sees what is committed. */
  db: CatalogDb;
  kinds: AddedKinds;
  timing: Timing;
}

export type RunRow = Selectable<CatalogTables['runs']>;
export type Stages = Map<number, Pick<CatalogTables['changes'], 'stage' | 'was_inherited'>>;

/** This process is no longer the one to go on: it is closing, or another has taken over. */
export class Interrupted extends StewardError {
  constructor() {
    super('unavailable', 'Steward was interrupted. It goes on with this by itself when it runs again.');
  }
}

export function leaseEnd({ leaseMilliseconds }: Timing): string {
  return new Date(Date.now() + leaseMilliseconds).toISOString();
}

/** One approval or undo on a catalogue that is not atomic, in the process that holds its lease. */
export class Run {
  readonly #stopping = new AbortController();
  /** It has stored something, so it is past what an earlier process left in doubt. */
  hasMoved = false;

  constructor(
    readonly remote: Remote,
    readonly record: ProposalRecord,
    readonly row: RunRow,
    private readonly onProgress?: (done: number) => void,
  ) {}

  get isStopped(): boolean {
    return this.#stopping.signal.aborted;
  }

  stop(): void {
    this.#stopping.abort();
  }

  /** A transaction that commits only while the lease is this run's, and renews it. */
  transact<Result>(work: (db: CatalogDb) => Promise<Result>): Promise<Result> {
    const { proposal_no, lease, done } = this.row;
    return this.remote.catalog.apply(async (_, db) => {
      const held = await db
        .updateTable('runs')
        .set({ lease_until: leaseEnd(this.remote.timing), done })
        .where((row) => row.and({ proposal_no, lease }))
        .returning('proposal_no')
        .executeTakeFirst();
      if (held) return work(db);
      this.stop();
      throw new Interrupted();
    });
  }

  /** Stores the marks. Those that leave their change in no doubt count as progress. */
  async mark(marks: readonly Mark[]): Promise<void> {
    if (!marks.length) return;
    this.row.done += marks.filter(({ outcome, stage }) => outcome || !isInDoubt(stage ?? 'sent')).length;
    await this.transact((db) => markChanges(db, this.record.no, marks));
    this.hasMoved = true;
    this.onProgress?.(this.row.done);
  }

  async stagesOf(numbers: readonly number[]): Promise<Stages> {
    const rows = await this.remote.db
      .selectFrom('changes')
      .select(['seq', 'stage', 'was_inherited'])
      .where('proposal_no', '=', this.record.no)
      .where('seq', 'in', setOf(numbers))
      .execute();
    return new Map(rows.map(({ seq, ...rest }) => [seq, rest]));
  }

  /** Reading does no harm, so it is tried again for a while. */
  async read<Result>(work: () => Promise<Result>): Promise<Result> {
    for (const pause of this.remote.timing.retryMilliseconds) {
      try {
        return await work();
      } catch (error) {
        if (knownError(error)?.code !== 'catalog') throw error;
        await sleep(pause, undefined, { signal: this.#stopping.signal });
      }
    }
    return work();
  }

  /** Makes one write, and gives what went wrong with it. With the code `catalog`, it may have landed all the same. */
  async write(work: () => Promise<unknown>): Promise<StewardError | undefined> {
    if (this.isStopped) throw new Interrupted();
    try {
      await work();
      return undefined;
    } catch (error) {
      if (this.isStopped) throw new Interrupted();
      return knownError(error) ?? new StewardError('catalog', messageOf(error));
    }
  }
}

export function isInDoubt(stage: Mark['stage'] | null): boolean {
  return stage === 'sent' || stage === 'taking-back';
}
