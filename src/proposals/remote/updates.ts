import { membersOf } from '../../catalog/elements.ts';
import type { Value } from '../../protocol/elements.ts';
import { sameValue } from '../../protocol/field-path.ts';
import { rebase } from '../conflicts.ts';
import type { Element } from '../draft.ts';
import { CHANGED, GONE } from '../plan.ts';
import { type FieldChange, loadElements, type Mark, type StoredUpdate } from '../stored-changes.ts';
import { type Attempt, fail, type Place, type Way } from './slice.ts';

const DROPPED = 'The catalogue accepted the write, but dropped this value. Its user may lack the right to change it.';
const STILL_INHERITED = 'The value is inherited, so it cannot be emptied here. Change it where it comes from.';
const NEITHER = 'After an interruption it held neither the old value nor the new one, so it was left alone.';

export function holdsBefore(change: FieldChange, now: Value | null): boolean {
  return !rebase(change, now).clashes;
}

export function holdsAfter(change: FieldChange, now: Value | null): boolean {
  return holdsBefore({ ...change, before: change.after, after: change.before }, now);
}

/** Less arrived than was sent, and not merely the same in another form. */
export function lacksSome(sent: Value | null, now: Value | null): boolean {
  return membersOf(now).length < membersOf(sent).length;
}

/** Whether the field inherits what this very proposal has written to an ancestor. */
async function followsOwnWrite({ run }: Place, element: Element, field: string): Promise<boolean> {
  const ancestor = element.inherited?.[field];
  if (ancestor === undefined) return false;
  const written = run.remote.db
    .selectFrom('changes')
    .select('seq')
    .where((row) => row.and({ element_type: 'object', element_id: ancestor, proposal_no: run.record.no, field }))
    .where('stage', 'is not', null)
    .where('outcome', 'is', null);
  return Boolean(await written.executeTakeFirst());
}

/** A mark at the stage `sent` is to be written. Any other settles the change. */
async function planChange(
  place: Place,
  element: Element | undefined,
  change: FieldChange,
  wasSent: boolean,
): Promise<Mark> {
  const { seq, field, before, after } = change;
  const onConflict = place.run.row.on_conflict;
  const unwritten = onConflict ? 'skipped' : 'failed';
  if (!element) return { seq, outcome: unwritten, note: GONE };
  const now = place.kind.read(element, field);
  const wasInherited = element.inherited?.[field] !== undefined;
  const send: Mark = { seq, stage: 'sent', wasInherited, written: { before: now, after: rebase(change, now).value } };

  if (holdsBefore(change, now)) return send;
  if (await followsOwnWrite(place, element, field)) {
    if (!sameValue(now, after)) return send;
    return { seq, stage: 'written', wasInherited: wasSent ? undefined : true, note: 'It inherits this value.' };
  }
  if (!wasSent) return onConflict === 'overwrite' ? send : { seq, outcome: unwritten, note: CHANGED };
  if (holdsAfter(change, now)) return { seq, stage: 'written' };
  if (after === null && wasInherited) return { seq, stage: 'written', written: { before, after: now } };
  // Tags are assigned one by one, so some of them may have been.
  return field === 'tags' ? { ...send, written: { before, after: rebase(change, now).value } } : fail(seq, NEITHER);
}

function judgeChange(
  place: Place,
  { error, intents }: Attempt<StoredUpdate>,
  element: Element,
  change: FieldChange,
): Mark {
  const { seq, field, before, after } = change;
  const now = place.kind.read(element, field);
  const landed = (stage: Mark['stage'], note: string): Mark => ({ seq, stage, note, written: { before, after: now } });
  const isRefused = error !== undefined && error.code !== 'catalog';
  // A refusal wrote nothing, so whatever differs is someone else's work. Only tags take several requests.
  if (error?.code === 'conflict') return fail(seq, error.message);
  if (holdsAfter(change, now)) return { seq, stage: 'written' };
  if (after === null && element.inherited?.[field] !== undefined) {
    if (intents.some((intent) => intent.seq === seq && intent.wasInherited)) return fail(seq, STILL_INHERITED);
    return landed('written', 'With no value of its own, it now inherits one.');
  }
  if (holdsBefore(change, now) || (isRefused && field !== 'tags')) return fail(seq, error?.message ?? DROPPED);
  if (error || lacksSome(after, now)) {
    return landed(
      'partly-written',
      error?.message ?? 'The catalogue dropped some of what was sent. This is what it holds.',
    );
  }
  return landed('written', 'The catalogue stored it in this form.');
}

export const UPDATES: Way<StoredUpdate> = {
  numbersOf: ({ changes }) => changes.map(({ seq }) => seq),

  async plan(place, steps, stages) {
    const { run, kind } = place;
    const elements = await loadElements(kind, run.remote.writer, steps);
    const [attempts, marks] = [[] as Attempt<StoredUpdate>[], [] as Mark[]];
    for (const { id, changes } of steps) {
      const element = elements.get(id);
      const [intents, sent] = [[] as Mark[], [] as FieldChange[]];
      for (const change of changes) {
        const mark = await planChange(place, element, change, stages.get(change.seq)?.stage === 'sent');
        (mark.stage === 'sent' ? intents : marks).push(mark);
        if (mark.stage === 'sent') sent.push({ ...change, ...mark.written } as FieldChange);
      }
      if (!element || !sent.length) continue;
      const values = new Map(sent.map(({ field, after }) => [field, after]));
      const write = { className: element.className, element, ref: kind.refOf(element), values };
      attempts.push({ ...write, id, intents, numbers: sent.map(({ seq }) => seq), step: { id, changes: sent } });
    }
    return { attempts, marks };
  },

  write: ({ run, kind }, { element, values }) =>
    kind.update(run.remote.writer, [{ element: element as Element, values }]),

  readBack: ({ run, kind }, attempts) =>
    loadElements(
      kind,
      run.remote.writer,
      attempts.map(({ step }) => step),
    ),

  judge: (place, attempt, element) =>
    attempt.step.changes.map((change) =>
      element ? judgeChange(place, attempt, element, change) : fail(change.seq, GONE),
    ),
};
