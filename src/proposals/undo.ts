import type { CatalogWriter } from '../catalog/catalog.ts';
import { StewardError } from '../protocol/errors.ts';
import { listInWords } from '../protocol/text.ts';
import { recheck } from './claims.ts';
import { rebase } from './conflicts.ts';
import type { Element } from './draft.ts';
import { finishFields, startFields } from './field-changes.ts';
import type { Kind, Rules, Write } from './kind.ts';
import { KINDS } from './kinds/kinds.ts';
import { GONE } from './plan.ts';
import { addCounts, detailsOf, type ProposalRecord, type Transaction } from './records.ts';
import { Rulebook } from './rulebook.ts';
import { convertsValues, revertSchema } from './schema-changes.ts';
import {
  changeBatches,
  type FieldChange,
  type LoadedBatch,
  loadElements,
  type Mark,
  markChanges,
  type StoredCreation,
  sizeOf,
  withElements,
} from './stored-changes.ts';

export const CHANGED_AGAIN = 'The value was changed again since.';

type Restoring = Write & { element: Element; ref: string; changes: FieldChange[] };

/** Takes back what a proposal wrote, but for what others have built on since, which is marked as `kept`. */
export async function undoChanges({ writer, db, start }: Transaction, record: ProposalRecord): Promise<ProposalRecord> {
  const advance = start?.(record);
  const { schema } = detailsOf(record);
  const fields = await startFields(writer, schema, 'undo');
  const rulebook = new Rulebook(writer, { isUndo: true });
  let kept = 0;
  for (const pass of ['applied-updates', 'applied-creations'] as const) {
    for await (const batch of withElements(writer, changeBatches(db, record.no, pass))) {
      const { elementType, updates, creations } = batch;
      advance?.(sizeOf({ updates, creations }));
      const kind = KINDS[elementType];
      const marks = updates.length
        ? await restore(kind, await rulebook.of(elementType), writer, batch, convertsValues(schema))
        : await remove(kind, writer, creations);
      rulebook.wrote(elementType);
      await markChanges(db, record.no, marks);
      kept += marks.length;
    }
  }
  await finishFields(writer, fields, 'undo');
  // What was kept may have been deleted since, and still needs its class to come back.
  const inUse = kept ? [] : await revertSchema(writer, schema);
  if (inUse.length && record.source === 'class-editor') {
    throw new StewardError('conflict', `Nothing was undone, because ${listInWords(inUse)} is in use by now.`);
  }
  return addCounts(db, record, { kept });
}

export function keep(seq: number, note: string): Mark {
  return { seq, outcome: 'kept', note };
}

async function restore(
  kind: Kind,
  rules: Rules,
  writer: CatalogWriter,
  batch: LoadedBatch,
  withDeleted: boolean,
): Promise<Mark[]> {
  const { writes, marks } = await planRestoring(kind, rules, batch, withDeleted);
  if (writes.length) await kind.update(writer, writes);
  return marks;
}

/** The old values that can come back, and the marks of those that cannot. */
export async function planRestoring(
  kind: Kind,
  rules: Rules,
  { updates, elements }: Pick<LoadedBatch, 'updates' | 'elements'>,
  withDeleted = false,
): Promise<{ writes: Restoring[]; marks: Mark[] }> {
  const marks: Mark[] = [];
  let writes = updates.flatMap(({ id, changes }) => {
    const found = elements.get(id);
    const element =
      found?.deleted && !withDeleted && !changes.some(({ field }) => field === 'deleted') ? undefined : found;
    const values = new Map();
    for (const { seq, field, before, after } of changes) {
      const back = element && rebase({ field, before: after, after: before }, kind.read(element, field));
      if (back && !back.clashes) values.set(field, back.value);
      else marks.push(keep(seq, element ? CHANGED_AGAIN : GONE));
    }
    return element && values.size
      ? { className: element.className, ref: kind.refOf(element), element, values, changes }
      : [];
  });

  // Keeping one field can make another invalid, as when the old folder is restored without the old key.
  for (let faulty = await recheck(rules, writes); faulty.size; faulty = await recheck(rules, writes)) {
    for (const [{ values, changes }, faults] of faulty) {
      const named = changes.filter(({ field }) => values.has(field) && faults.some((fault) => fault.field === field));
      for (const { seq, field } of named.length ? named : changes) {
        const fault = faults.find((candidate) => candidate.field === field) ?? faults[0];
        if (values.delete(field)) marks.push(keep(seq, `The old value cannot be restored. ${fault?.reason}`));
      }
    }
    writes = writes.filter(({ values }) => values.size);
  }
  return { writes, marks };
}

export async function remove(kind: Kind, writer: CatalogWriter, creations: StoredCreation[]): Promise<Mark[]> {
  const elements = await loadElements(kind, writer, creations);
  const found = creations.map((creation) => ({ ...creation, element: elements.get(creation.id ?? 0) }));
  const made = found.flatMap(({ element, created }) => (element ? { element, created } : []));
  const reasons = await kind.remove(writer, made);
  return found.flatMap(({ seq, element }) => {
    const note = element ? reasons.get(element.id) : GONE;
    return note ? keep(seq, note) : [];
  });
}
