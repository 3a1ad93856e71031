import type { Approval } from '../../protocol/proposals.ts';
import { addedKind } from '../added-kinds.ts';
import { ConflictReport } from '../conflict-report.ts';
import { KINDS } from '../kinds/kinds.ts';
import { NO_LONGER_VALID, planCreations, planUpdate, validate } from '../plan.ts';
import { Problems } from '../problems.ts';
import { detailsOf, type ProposalRecord, toProposal } from '../records.ts';
import { Rulebook } from '../rulebook.ts';
import { changeBatches, withElements } from '../stored-changes.ts';
import type { Remote } from './run.ts';

export function rulebookFor({ writer, kinds }: Remote, record: ProposalRecord): Rulebook {
  return new Rulebook(writer, { context: detailsOf(record).context }, addedKind(kinds, record.kind));
}

/** Throws what an atomic catalogue would roll back for, before the first write of one that cannot. */
export async function checkWhole(
  remote: Remote,
  record: ProposalRecord,
  onConflict: Approval['onConflict'],
): Promise<void> {
  const { writer, db } = remote;
  const rulebook = rulebookFor(remote, record);
  const [problems, conflicts] = [new Problems(), new ConflictReport()];
  const { excluded, created } = toProposal(record).counts;
  for await (const batch of withElements(writer, changeBatches(db, record.no))) {
    const kind = KINDS[batch.elementType];
    const plan = await planCreations(kind, writer, batch.creations);
    for (const update of batch.updates) {
      planUpdate(plan, kind, update, batch.elements.get(update.id), { onConflict, withDeleted: false }, conflicts);
    }
    // What the proposal creates is not there yet, so a change that needs it is judged when its turn comes.
    if (!conflicts.count) await validate(plan, await rulebook.of(batch.elementType), problems, excluded + created > 0);
  }
  await conflicts.throwIfAny(db, record.no);
  problems.throwIfAny(NO_LONGER_VALID);
}
