import type { CatalogElement } from '../../../protocol/elements.ts';
import { inBatches } from '../../catalog.ts';
import type { StoredClass } from '../schema/stored-class.ts';
import { type Ask, gridRows } from './grid.ts';
import { columnsFor, elementsOf, slotsAt } from './rows.ts';
import { type Source, storedClasses } from './source.ts';

/** So many, asked for by id, may be about to be written, and are never answered from memory. */
const FEW = 25;

/** The field paths to read of a class. Undefined is all. */
type PathsOf = (stored: StoredClass) => readonly string[] | undefined;

/** The search engine fails on any other. */
export const canBeId = (id: number): boolean => Number.isInteger(id) && id > 0 && id < 2 ** 31;

/** Every match by id, without tags. Objects have fields only where the class is named. */
export async function* elementsMatching(source: Source, ask: Ask, pathsOf: PathsOf): AsyncIterable<CatalogElement[]> {
  const classes = ask.stored ? [ask.stored] : await storedClasses(source);
  const hasFields = ask.stored !== undefined || source.elementType !== 'object';
  const slots = (stored: StoredClass): ReturnType<typeof slotsAt> =>
    hasFields ? slotsAt(stored, pathsOf(stored)) : [];
  for await (const rows of gridRows(source, { ...ask, columns: columnsFor(source, classes.flatMap(slots)) })) {
    yield elementsOf(source, rows, classes, slots, (ask.ids?.length ?? Infinity) <= FEW);
  }
}

async function collect(batches: AsyncIterable<CatalogElement[]>): Promise<CatalogElement[]> {
  const all: CatalogElement[] = [];
  for await (const batch of batches) all.push(...batch);
  return all;
}

/** Without tags. Objects take one request to learn their classes, and one for each of those. */
export async function elementsById(
  source: Source,
  given: readonly number[],
  pathsOf: PathsOf,
): Promise<CatalogElement[]> {
  const possible = given.filter(canBeId);
  if (!possible.length) return [];
  const classes = await storedClasses(source);
  const found: CatalogElement[] = [];
  for (const ids of inBatches([...new Set(possible)])) {
    const sole = classes.length === 1 ? classes[0] : undefined;
    const first = await collect(elementsMatching(source, { ids, stored: sole }, pathsOf));
    if (sole || source.elementType !== 'object') {
      found.push(...first);
      continue;
    }
    for (const stored of classes) {
      const own = first.filter(({ className }) => className === stored.definition.name);
      const ask = { stored, ids: own.map(({ id }) => id) };
      found.push(...(pathsOf(stored)?.length === 0 ? own : await collect(elementsMatching(source, ask, pathsOf))));
    }
  }
  return found;
}
