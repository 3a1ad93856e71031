import type { CatalogReader } from '../catalog/catalog.ts';
import { sameValue } from '../protocol/field-path.ts';
import type { Approval } from '../protocol/proposals.ts';
import { recheck } from './claims.ts';
import type { ConflictReport } from './conflict-report.ts';
import { conflictOf, rebase } from './conflicts.ts';
import type { Element } from './draft.ts';
import type { FieldValues, Kind, Rules, Write } from './kind.ts';
import type { Problems } from './problems.ts';
import type { Mark, StoredCreation, StoredUpdate } from './stored-changes.ts';

export const GONE = 'The element no longer exists.';
export const CHANGED = 'The value was changed after this was proposed.';
export const NO_LONGER_VALID = 'Nothing was changed, because this proposal is no longer valid. Refine it or reject it.';

export type Planned = Write & { ref: string; numbers: number[] };

/** What one batch writes, and the marks of its changes by their numbers. */
interface Plan {
  writes: Set<Planned>;
  marks: Map<number, Mark>;
}

export async function planCreations(kind: Kind, catalog: CatalogReader, creations: StoredCreation[]): Promise<Plan> {
  const plan: Plan = { writes: new Set(), marks: new Map() };
  const made = await kind.alreadyMade?.(
    catalog,
    creations.map(({ created }) => created),
  );
  for (const [index, creation] of creations.entries()) {
    const { seq } = creation;
    if (made?.[index]) plan.marks.set(seq, { seq, outcome: 'skipped', note: 'It was created in the meantime.' });
    else plan.writes.add(planCreation(kind, creation));
  }
  return plan;
}

function planCreation(kind: Kind, { seq, created }: StoredCreation): Planned {
  const { className } = created;
  const values = kind.valuesOf(created);
  return { className, values, ref: kind.build(className, values).ref, numbers: [seq] };
}

export function planUpdate(
  { writes, marks }: Plan,
  kind: Kind,
  { changes }: StoredUpdate,
  element: Element | undefined,
  { onConflict, withDeleted }: Pick<Approval, 'onConflict'> & { withDeleted: boolean },
  conflicts: ConflictReport,
): void {
  const values: FieldValues = new Map();
  const numbers: number[] = [];
  for (const change of changes) {
    const { seq, field, before } = change;
    const conflict = conflictOf(kind, element, change, withDeleted);
    if (conflict && !onConflict) conflicts.add({ ...change, now: conflict.now });
    else if (!element || conflict?.missing) marks.set(seq, { seq, outcome: 'skipped', note: GONE });
    else if (conflict && onConflict === 'skip') {
      marks.set(seq, { seq, outcome: 'skipped', note: CHANGED });
    } else {
      const now = kind.read(element, field);
      const { value } = rebase(change, now);
      values.set(field, value);
      numbers.push(seq);
      if (!sameValue(now, before)) marks.set(seq, { seq, written: { before: now, after: value } });
    }
  }
  if (element && values.size)
    writes.add({ className: element.className, element, ref: kind.refOf(element), values, numbers });
}

/** Once a change is skipped, so are those that need it, as tagging needs the new tag. */
export async function validate(
  { writes, marks }: Plan,
  rules: Rules,
  problems: Problems,
  hasSkipped: boolean,
): Promise<void> {
  for (const [write, faults] of await recheck(rules, [...writes])) {
    if (!hasSkipped || !faults.every(({ needs }) => needs)) {
      problems.add(undefined, write.ref, faults);
      continue;
    }
    writes.delete(write);
    for (const seq of write.numbers) marks.set(seq, { seq, outcome: 'skipped', note: faults[0]?.reason });
  }
}
