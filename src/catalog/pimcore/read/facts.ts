import { z } from 'zod';
import type { ElementType } from '../../../protocol/elements.ts';
import { shaped } from '../client.ts';
import { anyOf, compare, rangesOf } from '../pql/query.ts';
import { FLAG, MOMENT } from '../schema/codecs.ts';
import type { Column } from '../schema/stored-class.ts';
import { idsOf } from './grid.ts';
import { type Row, systemColumn } from './grid-request.ts';
import type { Source } from './source.ts';
import { inQueries } from './tagging.ts';
import { fullPathOf, treeItems } from './tree.ts';

/** As many as fit in an address. */
const RANGES_AT_ONCE = 40;
/** With it, the ranges of a thousand ids stay within the search engine's window. */
const WIDEST_GAP = 8;

const SHARED = [
  systemColumn('fullpath', 'string'),
  systemColumn('creationDate', 'datetime'),
  systemColumn('modificationDate', 'datetime'),
];
export const SYSTEM_COLUMNS: Record<ElementType, Column[]> = {
  object: [...SHARED, systemColumn('classname', 'string'), systemColumn('published', 'boolean')],
  asset: SHARED,
  document: [...SHARED, systemColumn('type', 'string')],
};
const NEEDED = { object: ['fullpath', 'classname', 'published'], asset: ['fullpath'], document: ['fullpath', 'type'] };

const Moment = z
  .unknown()
  .optional()
  .transform((sent) => String(MOMENT.decode(sent) ?? new Date(0).toISOString()));
const Facts = z.looseObject({
  fullpath: z.string(),
  creationDate: Moment,
  modificationDate: Moment,
  classname: z.string().nullish(),
  type: z.string().nullish(),
  published: z
    .unknown()
    .optional()
    .transform((sent) => FLAG.decode(sent) !== false),
});
/** What every element has. From the tree, it comes with all else that is listed there. */
export type Facts = z.infer<typeof Facts>;

/** From the rows' own cells, or else from the tree. An element that has gone meanwhile is left out. */
export async function factsOf(source: Source, rows: readonly Row[]): Promise<Map<number, Facts>> {
  const { elementType } = source;
  const found = new Map<number, Record<string, unknown>>();
  const lacking = new Set<number>();
  for (const { id, columns } of rows) {
    const cells = SYSTEM_COLUMNS[elementType].map(({ key }) => [key, columns.find((cell) => cell.key === key)?.value]);
    const facts = Object.fromEntries(cells);
    if (NEEDED[elementType].every((key) => (facts[key] ?? null) !== null)) found.set(id, facts);
    else lacking.add(id);
  }
  // The grid has no column for this.
  if (elementType === 'document') {
    for (const id of await idsOf(source, { ids: [...found.keys()], query: compare('published', '=', false) }))
      found.set(id, { ...found.get(id), published: false });
  }
  for (const ranges of inQueries(rangesOf([...lacking], WIDEST_GAP), RANGES_AT_ONCE)) {
    for await (const item of treeItems(source, { query: anyOf(ranges) })) {
      if (lacking.has(item.id)) found.set(item.id, { ...item, fullpath: fullPathOf(item), classname: item.className });
    }
  }
  return new Map([...found].map(([id, facts]) => [id, shaped(Facts, 'a search', facts)]));
}
