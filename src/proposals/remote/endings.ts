import type { CatalogDb } from '../../db/catalog-tables.ts';
import { count } from '../../protocol/text.ts';
import { totalOf } from '../progress.ts';
import { addCounts, type ProposalRecord, updateProposal } from '../records.ts';
import type { Run } from './run.ts';

/** How many changes have each outcome or, where they have none, each stage. */
async function tally(db: CatalogDb, proposalNo: number): Promise<Partial<Record<string, number>>> {
  const rows = await db
    .selectFrom('changes')
    .select((row) => [row.fn.coalesce('outcome', 'stage').as('state'), row.fn.countAll<number>().as('changes')])
    .where('proposal_no', '=', proposalNo)
    .groupBy('state')
    .execute();
  return Object.fromEntries(rows.map(({ state, changes }) => [state, changes]));
}

async function firstFault(db: CatalogDb, proposalNo: number): Promise<string> {
  const { ref, field, note } = await db
    .selectFrom('changes')
    .select(['ref', 'field', 'note'])
    .where('proposal_no', '=', proposalNo)
    .where((row) => row.or([row('outcome', '=', 'failed'), row('stage', 'in', ['sent', 'partly-written'])]))
    .orderBy('seq')
    .executeTakeFirstOrThrow();
  return `${field ? `${ref}, ${field}` : ref}: ${note}`;
}

function endRun(db: CatalogDb, { record }: Run): Promise<unknown> {
  return db.deleteFrom('runs').where('proposal_no', '=', record.no).execute();
}

/** `cause` is why it could not go on, if it could not. */
export async function endApproval(db: CatalogDb, run: Run, cause?: string): Promise<ProposalRecord> {
  const { no } = run.record;
  await endRun(db, run);
  await db
    .updateTable('changes')
    .set({ outcome: 'failed', note: 'Applying had stopped before its turn.' })
    .where((row) => row.and([row('proposal_no', '=', no), row('outcome', 'is', null), row('stage', 'is', null)]))
    .execute();
  const { written = 0, 'partly-written': partly = 0, sent = 0, failed = 0, skipped = 0 } = await tally(db, no);
  await addCounts(db, run.record, { skipped, failed });
  if (!failed && !partly && !sent) return updateProposal(db, no, { status: 'applied', reason: null });
  const reason = [
    `${written} of ${count(written + partly + sent + failed, 'change')} landed.`,
    partly && `${count(partly, 'more did', 'more did')} in part.`,
    sent && `Of ${count(sent, 'more', 'more')} it is not known.`,
    cause ?? (await firstFault(db, no)),
  ];
  return updateProposal(db, no, { status: 'failed', reason: reason.filter(Boolean).join(' ') });
}

export async function endUndo(db: CatalogDb, run: Run): Promise<ProposalRecord> {
  const { no } = run.record;
  await endRun(db, run);
  await addCounts(db, run.record, { kept: (await tally(db, no)).kept ?? 0 });
  const undone = { undone_at: new Date().toISOString(), undone_by: run.row.user_name };
  return updateProposal(db, no, { status: 'undone', reason: null, ...undone });
}

/** Leaves the undo for a person to go on with, and gives the words that say so. */
export async function pauseUndo(db: CatalogDb, { record, row }: Run, cause: string): Promise<string> {
  const reason = `The undo stopped after at least ${row.done} of ${count(totalOf(record, 'undo'), 'change')}. ${cause} Undo again to go on.`;
  await db.updateTable('runs').set({ lease: null, lease_until: null }).where('proposal_no', '=', record.no).execute();
  await updateProposal(db, record.no, { reason });
  return reason;
}
