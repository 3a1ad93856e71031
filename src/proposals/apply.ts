import type { Approval } from '../protocol/proposals.ts';
import { addedKind } from './added-kinds.ts';
import { ConflictReport } from './conflict-report.ts';
import { finishFields, startFields } from './field-changes.ts';
import { KINDS } from './kinds/kinds.ts';
import { NO_LONGER_VALID, planCreations, planUpdate, validate } from './plan.ts';
import { Problems } from './problems.ts';
import { addCounts, detailsOf, type ProposalRecord, type Transaction, toProposal } from './records.ts';
import { Rulebook } from './rulebook.ts';
import { applySchema, convertsValues } from './schema-changes.ts';
import { changeBatches, markChanges, sizeOf, skipUnticked, withElements } from './stored-changes.ts';

/**
 * Writes a proposal's changes and gives them their outcomes. After the first conflict or invalid value it only reads
 * on, to count them, and then throws, which takes back the transaction.
 */
export async function applyChanges(
  { writer, db, kinds, start }: Transaction,
  record: ProposalRecord,
  { onConflict, isFresh = false }: Pick<Approval, 'onConflict'> & { isFresh?: boolean },
): Promise<ProposalRecord> {
  const added = addedKind(kinds, record.kind);
  const advance = start?.(record);
  const { schema, context } = detailsOf(record);
  await applySchema(writer, schema);
  const fields = await startFields(writer, schema, 'apply');
  const handling = { onConflict, withDeleted: convertsValues(schema) };
  const rulebook = new Rulebook(writer, { context }, added);
  const problems = new Problems();
  const conflicts = new ConflictReport();
  const { excluded } = toProposal(record).counts;
  if (excluded) await skipUnticked(db, record.no);
  let skipped = excluded;

  for await (const { elementType, updates, creations, elements } of withElements(
    writer,
    changeBatches(db, record.no),
  )) {
    advance?.(sizeOf({ updates, creations }));
    const kind = KINDS[elementType];
    const plan = await planCreations(kind, writer, creations);
    for (const update of updates) planUpdate(plan, kind, update, elements.get(update.id), handling, conflicts);
    if (conflicts.count) continue;
    // A proposal that was stored in this very transaction has just been validated.
    if (!isFresh) await validate(plan, await rulebook.of(elementType), problems, skipped > 0);
    if (problems.count) continue;

    const made = creations.filter(({ seq }) => !plan.marks.has(seq));
    const ids = made.length
      ? await kind.create(
          writer,
          made.map(({ created }) => created),
        )
      : [];
    for (const [index, { seq }] of made.entries()) plan.marks.set(seq, { seq, elementId: ids[index] });
    const writes = [...plan.writes].flatMap(({ element, values }) => (element ? { element, values } : []));
    if (writes.length) await kind.update(writer, writes);
    rulebook.wrote(elementType);
    const marks = [...plan.marks.values()];
    await markChanges(db, record.no, marks);
    skipped += marks.filter(({ outcome }) => outcome === 'skipped').length;
  }

  await conflicts.throwIfAny(db, record.no);
  problems.throwIfAny(NO_LONGER_VALID);
  await finishFields(writer, fields, 'apply', isFresh);
  return addCounts(db, record, { skipped });
}
