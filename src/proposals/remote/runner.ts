import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '../../config/log.ts';
import type { CatalogDb } from '../../db/catalog-tables.ts';
import { newId } from '../../db/ids.ts';
import { noteProposal } from '../../monitoring/activity.ts';
import { knownError, messageOf, StewardError } from '../../protocol/errors.ts';
import type { Proposal } from '../../protocol/proposals.ts';
import type { StoredOutbox } from '../outbox.ts';
import { type ProposalRecord, toProposal, updateProposal } from '../records.ts';
import { applySlices } from './apply-slices.ts';
import { endApproval, endUndo, pauseUndo } from './endings.ts';
import { Interrupted, leaseEnd, type Remote, Run, type RunRow } from './run.ts';
import { undoSlices } from './undo-slices.ts';

const CLOSING_MILLISECONDS = 3_000;

interface Manner {
  /** An earlier process began it, and may have left writes in doubt. */
  isResumed?: boolean;
  /** Its caller waits for the end, and tells the chat itself. */
  isQuiet?: boolean;
}

/** Carries runs to their end, and takes over those whose process has died. */
export class Runner {
  readonly #active = new Map<Run, Promise<unknown>>();
  #watch: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    private readonly remote: Remote,
    private readonly outbox: StoredOutbox,
  ) {}

  newLease(): Pick<RunRow, 'lease' | 'lease_until'> {
    return { lease: newId('run'), lease_until: leaseEnd(this.remote.timing) };
  }

  carry(run: Run, manner: Manner = {}): Promise<Proposal> {
    if (this.#isClosed) run.stop();
    const renew = (): void => void run.transact(async () => {}).catch(() => {});
    const renewing = setInterval(renew, this.remote.timing.leaseMilliseconds / 4).unref();
    const work = this.#work(run, manner).finally(() => {
      clearInterval(renewing);
      this.#active.delete(run);
    });
    this.#active.set(
      run,
      work.catch(() => {}),
    );
    return work;
  }

  /** If it breaks off, its lease runs out and it is resumed. */
  carryInBackground(run: Run, manner?: Manner): void {
    this.carry(run, manner).catch((error: unknown) => {
      if (!(error instanceof Interrupted)) log.warn({ proposal: run.record.id }, messageOf(error));
    });
  }

  async #work(run: Run, { isResumed, isQuiet }: Manner): Promise<Proposal> {
    const isUndo = run.row.action === 'undo';
    let cause: string | undefined;
    try {
      await (isUndo ? undoSlices(run) : applySlices(run));
    } catch (error) {
      if (run.isStopped) throw new Interrupted();
      if (!knownError(error)) log.error({ err: error, proposal: run.record.id }, 'A run broke off.');
      cause = messageOf(error);
      if (isResumed && !run.hasMoved && knownError(error)?.code === 'catalog') {
        const reason = `It was interrupted, and goes on when the catalogue answers. ${cause}`;
        await run.transact((db) => updateProposal(db, run.record.no, { reason }));
        throw error;
      }
    }
    if (isUndo && cause) throw new StewardError('catalog', await run.transact((db) => pauseUndo(db, run, cause)));
    const proposal = await run.transact(async (db) => {
      const ended = toProposal(await (isUndo ? endUndo(db, run) : endApproval(db, run, cause)));
      if (!isQuiet) await this.outbox.add(db, ended);
      return ended;
    });
    this.outbox.announce(proposal);
    noteProposal(proposal, run.row.user_name);
    return proposal;
  }

  resume(): void {
    const look = (): void => void this.#takeOver().catch((error: unknown) => log.warn(messageOf(error)));
    this.#watch ??= setInterval(look, this.remote.timing.leaseMilliseconds / 8).unref();
    look();
  }

  async #takeOver(): Promise<void> {
    const own = [0, ...[...this.#active.keys()].map(({ record }) => record.no)];
    const now = new Date().toISOString();
    const orphans = this.remote.db
      .selectFrom('runs')
      .where('lease_until', '<', now)
      .where('proposal_no', 'not in', own);
    for (const { proposal_no } of await orphans.select('proposal_no').execute()) {
      if (this.#isClosed) return;
      const run = await this.remote.catalog.apply(async (_, db) => {
        const row = await db
          .updateTable('runs')
          .set(this.newLease())
          .where('proposal_no', '=', proposal_no)
          .where('lease_until', '<', now)
          .returningAll()
          .executeTakeFirst();
        return row && new Run(this.remote, await recordOf(db, proposal_no), row);
      });
      if (run) this.carryInBackground(run, { isResumed: true });
    }
  }

  /** Lets the writes under way end, and gives up the leases, so that the next process need not wait for them. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#watch);
    const runs = [...this.#active.keys()];
    if (!runs.length) return;
    for (const run of runs) run.stop();
    await Promise.race([Promise.all(this.#active.values()), sleep(CLOSING_MILLISECONDS, null, { ref: false })]);
    const leases = runs.map(({ row }) => row.lease);
    await this.remote.catalog.apply((_, db) =>
      db
        .updateTable('runs')
        .set({ lease: null, lease_until: new Date().toISOString() })
        .where('lease', 'in', leases)
        .execute(),
    );
  }
}

function recordOf(db: CatalogDb, no: number): Promise<ProposalRecord> {
  return db.selectFrom('proposals').selectAll().where('no', '=', no).executeTakeFirstOrThrow();
}
