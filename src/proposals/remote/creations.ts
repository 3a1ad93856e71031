import { joinPath, sameValue } from '../../protocol/field-path.ts';
import type { NewElement } from '../../protocol/proposals.ts';
import { listInWords } from '../../protocol/text.ts';
import type { Element } from '../draft.ts';
import type { FieldValues } from '../kind.ts';
import { planCreations } from '../plan.ts';
import { loadElements, type StoredCreation } from '../stored-changes.ts';
import { type Attempt, fail, type Place, type Way } from './slice.ts';
import { lacksSome } from './updates.ts';

function differences({ kind }: Place, element: Element, created: NewElement): FieldValues {
  return new Map([...kind.valuesOf(created)].filter(([field, value]) => !sameValue(kind.read(element, field), value)));
}

/**
 * By the number of its change, what a creation with no clear answer has made: the element at its path, unless that
 * holds a value which is not the creation's, and so is someone else's.
 */
export async function findMade(place: Place, creations: readonly StoredCreation[]): Promise<Map<number, Element>> {
  const made = new Map<number, Element>();
  if (!creations.length) return made;
  const { kind } = place;
  const { writer } = place.run.remote;
  const pathOf = ({ created }: StoredCreation): string => joinPath(created.folder, created.key);
  const holders = await writer.of(kind.elementType).lookUp(null, 'path', creations.map(pathOf));
  const elements = await kind.load(writer, [...holders.values()].flat());
  for (const creation of creations) {
    const element = elements.get(holders.get(pathOf(creation))?.[0] ?? 0);
    if (element?.className !== creation.created.className) continue;
    const isOpen = (field: string): boolean =>
      field === 'tags' || !kind.read(element, field) || element.inherited?.[field] !== undefined;
    if ([...differences(place, element, creation.created).keys()].every(isOpen)) made.set(creation.seq, element);
  }
  return made;
}

export const CREATIONS: Way<StoredCreation> = {
  numbersOf: ({ seq }) => [seq],

  async plan(place, steps, stages) {
    const { run, kind } = place;
    const made = await findMade(
      place,
      steps.filter(({ seq }) => stages.get(seq)?.stage === 'sent'),
    );
    const plan = await planCreations(
      kind,
      run.remote.writer,
      steps.filter(({ seq }) => !made.has(seq)),
    );
    const fresh = new Map([...plan.writes].map((write) => [write.numbers[0], write]));
    const attempts = steps.flatMap((step): Attempt<StoredCreation> | [] => {
      const { seq, created } = step;
      const element = made.get(seq);
      // Making an element and filling it are two requests, so one that was found may be empty.
      const write = element
        ? {
            className: element.className,
            element,
            ref: kind.refOf(element),
            values: differences(place, element, created),
          }
        : fresh.get(seq);
      return write ? { ...write, step, id: element?.id, numbers: [seq], intents: [{ seq, stage: 'sent' }] } : [];
    });
    return { attempts, marks: [...plan.marks.values()] };
  },

  async write({ run, kind }, attempt) {
    const { element, values, step } = attempt;
    if (!element) [attempt.id] = await kind.create(run.remote.writer, [step.created]);
    else if (values.size) await kind.update(run.remote.writer, [{ element, values }]);
  },

  async readBack(place, attempts) {
    const unclear = attempts.filter(({ id, error }) => id === undefined && error?.code === 'catalog');
    const made = await findMade(
      place,
      unclear.map(({ step }) => step),
    );
    for (const attempt of unclear) attempt.id = made.get(attempt.step.seq)?.id;
    return loadElements(
      place.kind,
      place.run.remote.writer,
      attempts.map(({ id }) => ({ id: id ?? null })),
    );
  },

  judge(place, { step: { seq, created }, error }, element) {
    if (!element) return [fail(seq, error?.message ?? 'The catalogue accepted it, but does not have it.')];
    const { kind } = place;
    const lost = [...differences(place, element, created)].flatMap(([field, value]) => {
      const now = kind.read(element, field);
      const isLost = typeof value === 'boolean' || element.inherited?.[field] !== undefined || lacksSome(value, now);
      return isLost ? field : [];
    });
    // As it came to be, defaults and all, since an undo removes it only while it is still so.
    const after = kind.build(element.className, kind.valuesOf(element as Element & NewElement)).created;
    const mark = { seq, elementId: element.id, written: { before: null, after } };
    if (!lost.length) return [{ ...mark, stage: 'written' }];
    const note = `It was created, but without ${listInWords(lost)}. ${error?.message ?? ''}`.trim();
    return [{ ...mark, stage: 'partly-written', note }];
  },
};
