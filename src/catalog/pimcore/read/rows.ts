import type { CatalogElement, Value } from '../../../protocol/elements.ts';
import { withValues } from '../../../protocol/field-path.ts';
import { titleOf, titlePaths } from '../../elements.ts';
import type { Column, Slot, StoredClass } from '../schema/stored-class.ts';
import { factsOf, SYSTEM_COLUMNS } from './facts.ts';
import type { Row } from './grid-request.ts';
import type { Source } from './source.ts';
import { unlistedOf } from './unlisted.ts';

/** The slots at these field paths, or else all. */
export function slotsAt(stored: StoredClass | undefined, paths?: readonly string[]): Slot[] {
  if (!stored) return [];
  return paths ? [...new Set(paths)].flatMap((path) => stored.slots.get(path) ?? []) : [...stored.slots.values()];
}

export function columnsFor({ elementType }: Source, slots: readonly Slot[]): Column[] {
  const columns = slots.flatMap(({ column, isUnlisted }) => (isUnlisted ? [] : column));
  const distinct = new Map(columns.map((column) => [`${column.type} ${column.key} ${column.locale}`, column]));
  return [...SYSTEM_COLUMNS[elementType], ...distinct.values()];
}

const cellKey = ({ key, locale }: { key: string; locale?: string | null }): string => `${key} ${locale ?? ''}`;

/**
 * The elements of rows that were asked with `columnsFor`, still without their tags. One of a class that is not among
 * `classes` is left out, and `data` holds only what `slots` has.
 */
export async function elementsOf(
  source: Source,
  rows: readonly Row[],
  classes: readonly StoredClass[],
  slots: (stored: StoredClass) => readonly Slot[],
  fresh = false,
): Promise<CatalogElement[]> {
  const { elementType, languages } = source;
  const known = new Map(classes.map((one) => [one.definition.name, { ...one, read: slots(one) }]));
  const allFacts = await factsOf(source, rows);
  const elements: CatalogElement[] = [];
  for (const { id, columns } of rows) {
    const facts = allFacts.get(id);
    const className =
      elementType === 'asset' ? 'Asset' : ((elementType === 'object' ? facts?.classname : facts?.type) ?? '');
    const stored = known.get(className);
    if (!facts || !stored) continue;
    const cells = new Map(columns.map((cell) => [cellKey(cell), cell]));
    const isBare =
      elementType === 'document' &&
      stored.read.every(({ column }) => (cells.get(cellKey(column))?.value ?? null) === null);
    const unlisted = unlistedOf(source, { id, facts }, fresh);
    const values: Record<string, Value> = {};
    const inherited: Record<string, number> = {};
    for (const slot of stored.read) {
      const { path, column, codec } = slot;
      const cell = cells.get(cellKey(column));
      const value = codec.decode(isBare || (elementType === 'asset' && !cell) ? await unlisted(slot) : cell?.value);
      if (value === null) continue;
      values[path] = value;
      if (cell?.inheritance?.inherited) inherited[path] = cell.inheritance.objectId;
    }
    // Pimcore tells no checksum. This changes whenever the file may have.
    if (elementType === 'asset')
      values.checksum = `${id}-${Date.parse(facts.modificationDate) / 1000}-${values.checksum ?? 0}`;
    const data = withValues({}, values);
    const slash = facts.fullpath.lastIndexOf('/');
    const key = facts.fullpath.slice(slash + 1);
    elements.push({
      elementType,
      id,
      key,
      className,
      folder: facts.fullpath.slice(0, slash) || '/',
      path: facts.fullpath,
      title: titleOf(key, data, titlePaths(stored.definition, languages)),
      published: elementType === 'asset' || facts.published,
      deleted: false,
      tags: [],
      creationDate: facts.creationDate,
      modificationDate: facts.modificationDate,
      data,
      ...(Object.keys(inherited).length > 0 && { inherited }),
    });
  }
  return elements;
}
