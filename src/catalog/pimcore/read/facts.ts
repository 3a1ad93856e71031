import { z } from 'zod';
import type { ElementType } from '../../../protocol/elements.ts';
import { shaped } from '../client.ts';
import { anyOf, compare, rangesOf } from '../pql/query.ts';
import { FLAG, MOMENT } from '../schema/codecs.ts';
import type { Column } from '../schema/stored-class.ts';
import { getChecked, unlessRefused } from './answers.ts';
import { tried } from './dialect.ts';
import { idsOf } from './grid.ts';
import { type Row, systemColumn } from './grid-request.ts';
import { elementRoute, type Source } from './source.ts';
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

const Opened = z.looseObject({});

function factsIn(item: Record<string, unknown>): Record<string, unknown> {
  const named = { ...item, fullpath: fullPathOf(item), classname: item.className };
  return Object.fromEntries(Object.entries(named).filter(([, value]) => value !== undefined));
}

/** From the rows' own cells, or else the tree, or else each element. One that has gone meanwhile is left out. */
export async function factsOf(source: Source, rows: readonly Row[]): Promise<Map<number, Facts>> {
  const { client, elementType } = source;
  const found = new Map<number, Record<string, unknown>>();
  const add = (id: number, more: object): unknown => found.set(id, { ...found.get(id), ...more });
  const isUsable = (id: number): boolean => NEEDED[elementType].every((key) => (found.get(id)?.[key] ?? null) !== null);
  const lacking = new Set<number>();
  for (const { id, columns } of rows) {
    const cells = SYSTEM_COLUMNS[elementType].flatMap(({ key }) => {
      const cell = columns.find((one) => one.key.toLowerCase() === key.toLowerCase());
      return cell ? [[key, cell.value]] : [];
    });
    add(id, Object.fromEntries(cells));
    if (!isUsable(id) || cells.length < SYSTEM_COLUMNS[elementType].length) lacking.add(id);
  }
  // The grid has no column for this.
  if (elementType === 'document') {
    const ids = [...found.keys()].filter((id) => !lacking.has(id));
    for (const id of await idsOf(source, { ids, query: compare('published', '=', false) }))
      add(id, { published: false });
  }
  async function addFromTree(): Promise<void> {
    for (const ranges of inQueries(rangesOf([...lacking], WIDEST_GAP), RANGES_AT_ONCE)) {
      for await (const item of treeItems(source, { query: anyOf(ranges) })) {
        if (lacking.has(item.id)) add(item.id, factsIn(item));
      }
    }
  }
  await tried(addFromTree());
  for (const id of [...lacking].filter((one) => !isUsable(one))) {
    const opened = await unlessRefused(getChecked(client, Opened, elementRoute(elementType, id)));
    if (opened) add(id, factsIn(opened));
    else found.delete(id);
  }
  return new Map([...found].map(([id, facts]) => [id, shaped(Facts, 'a search', facts)]));
}
