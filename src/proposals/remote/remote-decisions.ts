import { demand, type User } from '../../access/user.ts';
import { StewardError } from '../../protocol/errors.ts';
import type { Approval, Proposal } from '../../protocol/proposals.ts';
import { claimApproval, nothingToUndo } from '../decisions.ts';
import type { StoredOutbox } from '../outbox.ts';
import { totalOf } from '../progress.ts';
import type { Proposals } from '../proposals.ts';
import { storeDraft } from '../propose.ts';
import { dropProposal, findProposal, type ProposalRecord, toProposal } from '../records.ts';
import { skipUnticked } from '../stored-changes.ts';
import { checkWhole } from './check.ts';
import { type Remote, Run, type RunRow, type Timing } from './run.ts';
import { Runner } from './runner.ts';

export const TIMING: Timing = { leaseMilliseconds: 8_000, retryMilliseconds: [500, 2_000, 5_000, 10_000] };

type Decisions = Pick<Proposals, 'applyAtOnce' | 'approve' | 'undo' | 'get' | 'resume' | 'close'>;

function withProgress(record: ProposalRecord, run: RunRow | undefined): Proposal {
  const proposal = toProposal(record);
  const isUnderWay = run?.action === 'undo' ? record.status !== 'undone' : record.status === 'applying';
  if (!run?.lease_until || !isUnderWay) return proposal;
  return { ...proposal, progress: { action: run.action, done: run.done, total: totalOf(record, run.action) } };
}

/** Approving and undoing where no transaction spans the writes: each is a run, which is stored and so can resume. */
export function remoteDecisions(remote: Remote, outbox: StoredOutbox): Decisions {
  const { catalog, db: reader, kinds } = remote;
  const runner = new Runner(remote, outbox);

  async function begin(
    user: User,
    id: string,
    { revision, onConflict }: Approval,
    onProgress?: (done: number) => void,
  ): Promise<Run> {
    demand(user, 'write');
    const seen = await findProposal(reader, user, id);
    const checked = seen.status === 'pending' ? checkWhole(remote, seen, onConflict) : Promise.resolve();
    // It is reported after the claim, since the loser of two approvals would see the winner's writes as conflicts.
    await checked.catch(() => {});
    return catalog.apply(async (_, db) => {
      const record = await claimApproval(db, user, id, 'applying', revision ?? seen.revision);
      await checked;
      await skipUnticked(db, record.no);
      const row: RunRow = {
        proposal_no: record.no,
        action: 'approve',
        on_conflict: onConflict ?? null,
        user_name: user.name,
        done: 0,
        ...runner.newLease(),
      };
      await db.insertInto('runs').values(row).execute();
      return new Run(remote, record, row, onProgress);
    });
  }

  return {
    resume: () => runner.resume(),
    close: () => runner.close(),

    async approve(user, id, approval) {
      const run = await begin(user, id, approval);
      runner.carryInBackground(run);
      return withProgress(run.record, run.row);
    },

    async applyAtOnce(draft, onWritten) {
      const { record, ...rest } = await catalog.apply((writer, db) => storeDraft({ writer, db, kinds }, draft));
      if (!record) return { ...rest, proposal: null };
      const abandon = async (error: unknown): Promise<never> => {
        await catalog.apply((_, db) => dropProposal(db, record.no));
        throw error;
      };
      const onProgress = (done: number): void => onWritten?.(done / rest.counts.changes);
      const run = await begin(draft.origin.user, record.id, {}, onProgress).catch(abandon);
      const proposal = await runner.carry(run, { isQuiet: true });
      const { changes, skipped, failed = 0 } = proposal.counts;
      if (failed && skipped + failed === changes) await abandon(new StewardError('catalog', proposal.reason ?? ''));
      return { ...rest, proposal };
    },

    async undo(user, id) {
      demand(user, 'write');
      const run = await catalog.apply(async (_, db) => {
        const record = await findProposal(db, user, id);
        const { status } = record;
        if (status !== 'applied' && (status !== 'failed' || !totalOf(record, 'undo'))) throw nothingToUndo(status);
        const taken = { user_name: user.name, ...runner.newLease() };
        const row = await db
          .insertInto('runs')
          .values({ proposal_no: record.no, action: 'undo', done: 0, ...taken })
          .onConflict((conflict) =>
            conflict.column('proposal_no').doUpdateSet(taken).where('runs.lease_until', 'is', null),
          )
          .returningAll()
          .executeTakeFirstOrThrow(() => nothingToUndo(status, 'is being undone'));
        return new Run(remote, record, row);
      });
      return runner.carry(run);
    },

    async get(user, id) {
      // Read first, so that an answer with no progress never has the status from before the work.
      const run = await reader
        .selectFrom('runs')
        .innerJoin('proposals', 'proposals.no', 'runs.proposal_no')
        .selectAll('runs')
        .where('id', '=', id)
        .executeTakeFirst();
      return withProgress(await findProposal(reader, user, id), run);
    },
  };
}
