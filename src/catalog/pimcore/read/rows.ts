import { z } from 'zod';
import type { CatalogElement, ElementType, Value } from '../../../protocol/elements.ts';
import { withValues } from '../../../protocol/field-path.ts';
import { titleOf, titlePaths } from '../../elements.ts';
import { shaped } from '../client.ts';
import { compare } from '../pql/query.ts';
import type { Column, Slot, StoredClass } from '../schema/stored-class.ts';
import { getChecked, unlessRefused } from './answers.ts';
import { idsOf, type Row, systemColumn } from './grid.ts';
import type { Source } from './source.ts';

const SHARED = [
  systemColumn('fullpath', 'string'),
  systemColumn('creationDate', 'datetime'),
  systemColumn('modificationDate', 'datetime'),
];
const SYSTEM_COLUMNS: Record<ElementType, Column[]> = {
  object: [...SHARED, systemColumn('classname', 'string'), systemColumn('published', 'boolean')],
  asset: SHARED,
  document: [...SHARED, systemColumn('type', 'string')],
};

const Seconds = z.number().nullable();
const Facts = z.object({
  fullpath: z.string(),
  creationDate: Seconds,
  modificationDate: Seconds,
  classname: z.string().nullish(),
  type: z.string().nullish(),
  published: z.boolean().nullish(),
});
const Detail = z.object({ settingsData: z.record(z.string(), z.unknown()).catch({}) });

/** The slots at these field paths, or else all. */
export function slotsAt(stored: StoredClass | undefined, paths?: readonly string[]): Slot[] {
  if (!stored) return [];
  return paths ? [...new Set(paths)].flatMap((path) => stored.slots.get(path) ?? []) : [...stored.slots.values()];
}

export function columnsFor({ elementType }: Source, slots: readonly Slot[]): Column[] {
  const distinct = new Map(slots.map(({ column }) => [`${column.type} ${column.key} ${column.locale}`, column]));
  return [...SYSTEM_COLUMNS[elementType], ...distinct.values()];
}

const cellKey = ({ key, locale }: { key: string; locale?: string | null }): string => `${key} ${locale ?? ''}`;

/** Some versions leave a document's settings out of lists, so that each must be opened, once for each change of it. */
async function settingsOf(source: Source, id: number, modified: unknown): Promise<Record<string, unknown>> {
  return source.memory.documentSettings.get(`${id} ${modified}`, async () => {
    return (await unlessRefused(getChecked(source.client, Detail, `/documents/${id}`)))?.settingsData ?? {};
  });
}

/**
 * The elements of rows that were asked with `columnsFor`, still without their tags. One of a class that is not among
 * `classes` is left out, and `data` holds only what `slots` has.
 */
export async function elementsOf(
  source: Source,
  rows: readonly Row[],
  classes: readonly StoredClass[],
  slots: (stored: StoredClass) => readonly Slot[],
): Promise<CatalogElement[]> {
  const { elementType, languages } = source;
  const systemCount = SYSTEM_COLUMNS[elementType].length + 1;
  const known = new Map(classes.map((one) => [one.definition.name, { ...one, read: slots(one) }]));
  const ids = rows.map(({ id }) => id);
  const isHidden = compare('published', '=', false);
  // The grid has no column for this.
  const unpublished = new Set(elementType === 'document' ? await idsOf(source, { ids, query: isHidden }) : []);
  const elements: CatalogElement[] = [];
  for (const { id, columns } of rows) {
    const system = Object.fromEntries(columns.slice(0, systemCount).map(({ key, value }) => [key, value]));
    const facts = shaped(Facts, 'a search', system);
    const className = elementType === 'asset' ? 'Asset' : (facts.classname ?? facts.type ?? '');
    const stored = known.get(className);
    if (!stored) continue;
    const cells = new Map(columns.slice(systemCount).map((cell) => [cellKey(cell), cell]));
    const isBare =
      elementType === 'document' &&
      stored.read.length &&
      stored.read.every(({ column }) => (cells.get(cellKey(column))?.value ?? null) === null);
    const settings = isBare ? await settingsOf(source, id, facts.modificationDate) : undefined;
    const values: Record<string, Value> = {};
    const inherited: Record<string, number> = {};
    for (const { path, name, column, codec } of stored.read) {
      const cell = cells.get(cellKey(column));
      const value = codec.decode(settings ? settings[name] : cell?.value);
      if (value === null) continue;
      values[path] = value;
      if (cell?.inheritance?.inherited) inherited[path] = cell.inheritance.objectId;
    }
    // Pimcore tells no checksum. This changes whenever the file may have.
    if (elementType === 'asset') values.checksum = `${id}-${facts.modificationDate ?? 0}-${values.checksum ?? 0}`;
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
      published: facts.published ?? !unpublished.has(id),
      deleted: false,
      tags: [],
      creationDate: new Date((facts.creationDate ?? 0) * 1000).toISOString(),
      modificationDate: new Date((facts.modificationDate ?? 0) * 1000).toISOString(),
      data,
      ...(Object.keys(inherited).length > 0 && { inherited }),
    });
  }
  return elements;
}
