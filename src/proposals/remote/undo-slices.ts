import type { Value } from '../../protocol/elements.ts';
import type { StewardError } from '../../protocol/errors.ts';
import { rebase } from '../conflicts.ts';
import type { Element } from '../draft.ts';
import type { Rules } from '../kind.ts';
import { KINDS } from '../kinds/kinds.ts';
import { Rulebook } from '../rulebook.ts';
import {
  changeBatches,
  type FieldChange,
  loadElements,
  type Mark,
  type StoredCreation,
  type StoredUpdate,
} from '../stored-changes.ts';
import { CHANGED_AGAIN, keep, planRestoring, remove } from '../undo.ts';
import { findMade } from './creations.ts';
import { isInDoubt, type Run, SLICE_SIZE } from './run.ts';
import type { Place } from './slice.ts';
import { holdsAfter, holdsBefore } from './updates.ts';

const DROPPED = 'The catalogue accepted the old value, but dropped it.';

function at(stage: Mark['stage'], { seq }: { seq: number }): Mark {
  return { seq, stage };
}

/** It gives a refusal, and throws where the catalogue gave no answer, which leaves the change in doubt for the next try. */
async function send(run: Run, work: () => Promise<unknown>): Promise<StewardError | undefined> {
  const error = await run.write(work);
  if (error?.code === 'catalog') throw error;
  return error;
}

/** Tags are written one by one, so an interruption can leave a part of their change. */
function whatStands(change: FieldChange, now: Value | null): FieldChange {
  return {
    ...change,
    before: rebase({ ...change, before: change.after, after: change.before }, now).value,
    after: now,
  };
}

async function restoreSlice({ run, kind }: Place, rules: Rules, updates: StoredUpdate[]): Promise<void> {
  const load = (): Promise<Map<number, Element>> => run.read(() => loadElements(kind, run.remote.writer, updates));
  const stages = await run.stagesOf(updates.flatMap(({ changes }) => changes.map(({ seq }) => seq)));
  const wasInherited = ({ seq }: FieldChange): boolean => stages.get(seq)?.was_inherited === 1;
  const inheritsAgain = (element: Element, change: FieldChange): boolean =>
    wasInherited(change) && element.inherited?.[change.field] !== undefined;

  const elements = await load();
  const marks: Mark[] = [];
  const open = updates.map(({ id, changes }) => {
    const element = elements.get(id);
    const isBack = (change: FieldChange): boolean =>
      element !== undefined &&
      (inheritsAgain(element, change) ||
        (isInDoubt(stages.get(change.seq)?.stage) && holdsBefore(change, kind.read(element, change.field))));
    marks.push(...changes.filter(isBack).map((change) => at('taken-back', change)));
    const rest = changes.filter((change) => !isBack(change));
    const isHalfDone = ({ seq, field }: FieldChange): boolean => field === 'tags' && isInDoubt(stages.get(seq)?.stage);
    return {
      id,
      changes: rest.map((change) =>
        element && isHalfDone(change) ? whatStands(change, kind.read(element, 'tags')) : change,
      ),
    };
  });
  const plan = await run.read(() => planRestoring(kind, rules, { updates: open, elements }));
  const writes = plan.writes.map((write) => ({
    ...write,
    changes: write.changes.filter(({ field }) => write.values.has(field)),
  }));
  const intents = writes.flatMap(({ changes }) => changes.map((change) => at('taking-back', change)));
  await run.mark([...marks, ...plan.marks, ...intents]);
  if (!writes.length) return;

  const refusals = new Map<number, StewardError | undefined>();
  for (const { element, values, changes } of writes) {
    // Writing the old value would make it the element's own.
    for (const { field } of changes.filter(wasInherited)) values.set(field, null);
    refusals.set(element.id, await send(run, () => kind.update(run.remote.writer, [{ element, values }])));
  }
  const afterwards = await load();
  await run.mark(
    writes.flatMap(({ element: { id }, changes }) => {
      const [element, refusal] = [afterwards.get(id), refusals.get(id)];
      return changes.map((change) => {
        const now = element ? kind.read(element, change.field) : null;
        if (refusal?.code === 'conflict') return keep(change.seq, CHANGED_AGAIN);
        if (element && (inheritsAgain(element, change) || holdsBefore(change, now))) return at('taken-back', change);
        return refusal || holdsAfter(change, now)
          ? keep(change.seq, refusal?.message ?? DROPPED)
          : at('taken-back', change);
      });
    }),
  );
}

async function removeSlice(place: Place, creations: StoredCreation[]): Promise<void> {
  const { run, kind } = place;
  const { writer } = run.remote;
  const stages = await run.stagesOf(creations.map(({ seq }) => seq));
  const made = await run.read(() =>
    findMade(
      place,
      creations.filter(({ id }) => id === null),
    ),
  );
  const known = creations.map((creation) => ({ ...creation, id: creation.id ?? made.get(creation.seq)?.id ?? null }));
  const elements = await run.read(() => loadElements(kind, writer, known));
  for (const creation of known) {
    const { seq, id } = creation;
    let marks: Mark[] = [];
    if (elements.has(id ?? 0) || !isInDoubt(stages.get(seq)?.stage)) {
      await run.mark([{ ...at('taking-back', creation), elementId: id ?? undefined }]);
      const refusal = await send(run, async () => {
        marks = await remove(kind, writer, [creation]);
      });
      if (refusal) marks = [keep(seq, refusal.message)];
    }
    await run.mark(marks.length ? marks : [at('taken-back', creation)]);
  }
}

/** Takes back what is left of a proposal. It throws only where it cannot go on. */
export async function undoSlices(run: Run): Promise<void> {
  const { writer, db } = run.remote;
  const rulebook = new Rulebook(writer, { isUndo: true });
  for (const pass of ['applied-updates', 'applied-creations'] as const) {
    for await (const { elementType, updates, creations } of changeBatches(db, run.record.no, pass)) {
      const place = { run, kind: KINDS[elementType] };
      const rules = await run.read(() => rulebook.of(elementType));
      while (updates.length) await restoreSlice(place, rules, updates.splice(0, SLICE_SIZE));
      while (creations.length) await removeSlice(place, creations.splice(0, SLICE_SIZE));
      rulebook.wrote(elementType);
    }
  }
}
