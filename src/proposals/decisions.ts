import type { Reviewer } from '../access/reviewers.ts';
import { demand, type User } from '../access/user.ts';
import type { CatalogDb } from '../db/catalog-tables.ts';
import { StewardError } from '../protocol/errors.ts';
import type { Approval, ProposalStatus } from '../protocol/proposals.ts';
import { applyChanges } from './apply.ts';
import { findProposal, openTo, type ProposalRecord, type ProposalUpdate, type Transaction } from './records.ts';
import { undoChanges } from './undo.ts';

const STATE: Record<ProposalStatus, string> = {
  pending: 'has not been applied yet',
  applying: 'is being applied',
  applied: 'was already applied',
  rejected: 'was already rejected',
  refined: 'was replaced by a refined one',
  failed: 'could not be applied',
  undone: 'was applied and then undone',
};

/** Changes the status only from the expected one, in one statement, so that the first of two decisions wins. */
export async function claim(
  db: CatalogDb,
  user: User,
  id: string,
  from: 'pending' | 'applied',
  update: ProposalUpdate,
): Promise<ProposalRecord> {
  const decides = update.status !== undefined && update.status !== from;
  demand(user, decides ? 'write' : 'propose');
  const claimed = await db
    .updateTable('proposals')
    .set(update)
    .where((row) => row.and({ id, status: from }))
    .where(openTo(user))
    .returningAll()
    .executeTakeFirst();
  // Its owner may no longer be what they were. A refusal rolls the claim back.
  if (claimed?.source === 'class-editor' && update.status === 'undone') demand(user, 'admin');
  if (claimed) return claimed;
  const { status } = await findProposal(db, user, id);
  if (from === 'pending') throw new StewardError('already_resolved', `This proposal ${STATE[status]}.`, { status });
  throw nothingToUndo(status);
}

export function nothingToUndo(status: ProposalStatus, state = STATE[status]): StewardError {
  return new StewardError('nothing_to_undo', `There is nothing to undo: this proposal ${state}.`, { status });
}

function resolvedBy(user: User): ProposalUpdate {
  return { resolved_at: new Date().toISOString(), resolved_by: user.name };
}

/** With no `revision`, any will do. */
export async function claimApproval(
  db: CatalogDb,
  user: User,
  id: string,
  status: 'applying' | 'applied',
  revision: Approval['revision'],
): Promise<ProposalRecord> {
  const record = await claim(db, user, id, 'pending', { status, ...resolvedBy(user) });
  if ((revision ?? record.revision) === record.revision) return record;
  const message = `You approved revision ${revision}, but the proposal is at ${record.revision}. Review it again.`;
  throw new StewardError('stale', message, { revision: record.revision });
}

/** `isFresh` is for a proposal that was stored in this same transaction. */
export async function approve(
  transaction: Transaction,
  user: User,
  id: string,
  { revision, onConflict }: Approval,
  isFresh = false,
): Promise<ProposalRecord> {
  const record = await claimApproval(transaction.db, user, id, 'applied', revision);
  return applyChanges(transaction, record, { onConflict, isFresh });
}

export function reject({ db }: Transaction, user: User, id: string, reason?: string): Promise<ProposalRecord> {
  return claim(db, user, id, 'pending', { status: 'rejected', reason: reason?.trim() || null, ...resolvedBy(user) });
}

/** With null, it takes the proposal back. */
export async function handOver(
  { db }: Transaction,
  user: User,
  id: string,
  to: Reviewer | null,
): Promise<ProposalRecord> {
  const { user_id, reviewer_id, user_name } = await findProposal(db, user, id);
  if (reviewer_id === user.id) throw new StewardError('forbidden', `Only ${user_name} can hand this proposal over.`);
  if (to && [user_id, user.id].includes(to.id)) {
    throw new StewardError('invalid_value', 'A proposal is handed to a colleague, and not to its owner.');
  }
  return claim(db, user, id, 'pending', { reviewer_id: to?.id ?? null, reviewer_name: to?.name ?? null });
}

export async function undo(transaction: Transaction, user: User, id: string): Promise<ProposalRecord> {
  const undone = { status: 'undone', undone_at: new Date().toISOString(), undone_by: user.name } as const;
  return undoChanges(transaction, await claim(transaction.db, user, id, 'applied', undone));
}
