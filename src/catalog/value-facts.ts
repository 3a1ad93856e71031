import type { ClassDefinition, FieldDefinition } from '../protocol/classes.ts';
import type { Value } from '../protocol/elements.ts';
import { readData } from '../protocol/field-path.ts';
import type { CatalogReader } from './catalog.ts';
import { everyElementOf, type Member, membersOf } from './elements.ts';
import { pathsOf } from './fields.ts';
import { readAhead } from './read-ahead.ts';

const MOST_COUNTED_VALUES = 200_000;
const MOST_COUNTED_IN_A_FIELD = 5_000;
const LONGEST_COUNTED_TEXT = 300;
const FEWEST_KEPT = 2_000;

/** What is known of the values at one field path. */
export class Tally {
  empty = 0;
  min: number | string | undefined;
  max: number | string | undefined;
  /** How many objects hold each value. Undefined for prose, and once there are too many values to keep. */
  counts: Map<Member, number> | undefined;

  constructor(
    readonly field: FieldDefinition,
    private readonly mostValues: number,
  ) {
    if (field.type !== 'longText' && field.type !== 'richText') this.counts = new Map();
  }

  add(value: Value | null): void {
    if (value === null) this.empty += 1;
    else if (this.field.type === 'number' || this.field.type === 'date') {
      const ordered = value as number | string;
      if (this.min === undefined || ordered < this.min) this.min = ordered;
      if (this.max === undefined || ordered > this.max) this.max = ordered;
    }
    for (const member of membersOf(value)) {
      if (!this.counts) return;
      this.counts.set(member, (this.counts.get(member) ?? 0) + 1);
      const isProse = typeof member === 'string' && member.length > LONGEST_COUNTED_TEXT;
      if (isProse || this.counts.size > this.mostValues) this.counts = undefined;
    }
  }
}

interface ClassTally {
  objects: number;
  tallies: Map<string, Tally>;
}

/** By class name, with the state of the class that each was counted in. */
const kept = new WeakMap<CatalogReader, Map<string, { state: string; tally: ClassTally }>>();

/** Nearly every chat begins with this, so a large class is counted again only once it has changed. */
export async function tallyClass(
  catalog: CatalogReader,
  definition: ClassDefinition,
  signal: AbortSignal,
): Promise<ClassTally> {
  const newestFirst = { className: definition.name, sort: { path: 'modificationDate', descending: true } };
  const { total, items } = await catalog.findElements(newestFirst, { offset: 0, limit: 1 });
  const state = JSON.stringify([definition, total, items[0]]);
  const known = kept.get(catalog)?.get(definition.name);
  if (known?.state === state) return known.tally;
  const tally = await countValues(catalog, definition, signal);
  if (total >= FEWEST_KEPT) kept.set(catalog, (kept.get(catalog) ?? new Map()).set(definition.name, { state, tally }));
  return tally;
}

/** Tallies every field path of a class in one pass, with memory that does not grow with the class. */
async function countValues(
  catalog: CatalogReader,
  definition: ClassDefinition,
  signal: AbortSignal,
): Promise<ClassTally> {
  const paths = definition.fields.flatMap((field) =>
    pathsOf(field, catalog.languages).map((path) => ({ path, field })),
  );
  const mostValues = Math.min(MOST_COUNTED_IN_A_FIELD, MOST_COUNTED_VALUES / paths.length);
  const tallies = new Map(paths.map(({ path, field }) => [path, new Tally(field, mostValues)]));
  let objects = 0;
  for await (const batch of readAhead(
    everyElementOf(catalog, definition.name, { withDeleted: false, withoutTags: true }),
  )) {
    signal.throwIfAborted();
    objects += batch.length;
    for (const [path, tally] of tallies) for (const { data } of batch) tally.add(readData(data, path));
  }
  return { objects, tallies };
}
