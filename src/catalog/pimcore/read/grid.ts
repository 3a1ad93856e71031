import { z } from 'zod';
import { DocumentType } from '../../../protocol/documents.ts';
import { outOfReach } from '../client/failures.ts';
import { shaped } from '../client.ts';
import { allOf, compare, oneOf, type Query, written } from '../pql/query.ts';
import type { Column, StoredClass } from '../schema/stored-class.ts';
import type { Source } from './source.ts';

const ROOT_FOLDER = 1;
const ROWS_AT_ONCE = 1_000;
/** The search engine shows no hit past this many, and takes about six times as many ids. */
export const WINDOW = 10_000;

const Cell = z.object({
  key: z.string(),
  locale: z.string().nullish(),
  value: z.unknown().optional(),
  inheritance: z.object({ objectId: z.int(), inherited: z.boolean() }).nullish().catch(null),
});
const Row = z.object({ id: z.int(), columns: z.array(Cell) });
export type Row = z.infer<typeof Row>;
const Rows = z.object({ totalItems: z.int(), items: z.array(Row) });

export const systemColumn = (key: string, type: string): Column => ({
  key,
  type: `system.${type}`,
  locale: null,
  config: [],
});

/** What Pimcore is asked for. All that is given must hold. */
export interface Ask {
  /** Without one, the elements of all classes. */
  stored?: StoredClass | undefined;
  query?: Query;
  ids?: readonly number[] | undefined;
  text?: string | undefined;
  columns?: readonly Column[];
}

export interface GridSort {
  key: string;
  direction: 'ASC' | 'DESC';
}

const BY_ID: GridSort = { key: 'id', direction: 'ASC' };

/** One request, or none if nothing can match. The grid shows live values, never a draft. */
export async function gridPage(
  { client, elementType }: Source,
  { stored, query = true, ids, text, columns = [] }: Ask,
  paging: { page: number; pageSize: number },
  sort = BY_ID,
): Promise<{ total: number; rows: Row[] }> {
  const ofType = elementType !== 'document' || oneOf('type', stored ? [stored.id] : DocumentType.options);
  const whole = allOf([query, ofType]);
  if (whole === false || ids?.length === 0) return { total: 0, rows: [] };
  const columnFilters = [
    whole !== true && { type: 'system.pql', filterValue: written(whole) },
    ids && { type: 'system.ids', filterValue: ids },
    text && { type: 'system.fulltext', filterValue: text },
  ].filter(Boolean);
  const sorting = { sortFilter: sort, ...(sort.key !== 'id' && { additionalSortFilters: [BY_ID] }) };
  const body = {
    columns: [systemColumn('id', 'id'), ...columns],
    filters: { ...paging, includeDescendants: true, columnFilters, ...sorting },
  };
  const [route, more] = {
    object: stored
      ? [
          `/data-objects/grid/${encodeURIComponent(stored.id)}`,
          { folderId: ROOT_FOLDER, applyFallbackLanguages: false },
        ]
      : ['/search/data-objects', {}],
    asset: ['/assets/grid', { folderId: ROOT_FOLDER }],
    document: ['/search/documents', {}],
  }[elementType] as [string, object];
  const { totalItems, items } = shaped(Rows, `POST ${route}`, await client.post(route, { ...body, ...more }));
  return { total: totalItems, rows: items };
}

export async function countOf(source: Source, ask: Ask): Promise<number> {
  return (await gridPage(source, { ...ask, columns: [] }, { page: 1, pageSize: 1 })).total;
}

/** Every match, by id. Each request begins after the last id of the one before, so none reaches the window's end. */
export async function* gridRows(source: Source, ask: Ask): AsyncIterable<Row[]> {
  const given = ask.ids && [...new Set(ask.ids)].sort((a, b) => a - b);
  for (let start = 0; start < (given?.length ?? 1); start += WINDOW) {
    const ids = given?.slice(start, start + WINDOW);
    const wanted = ids && new Set(ids);
    for (let last = 0, left = Infinity; left > 0; ) {
      const query = allOf([ask.query ?? true, last === 0 || compare('id', '>', last)]);
      const pageSize = Math.min(ROWS_AT_ONCE, ids?.length ?? Infinity);
      const { total, rows } = await gridPage(source, { ...ask, ids, query }, { page: 1, pageSize });
      left = total - pageSize;
      const isInOrder = rows.every(({ id }, index) => id > (rows[index - 1]?.id ?? last) && (wanted?.has(id) ?? true));
      if (!isInOrder || (left > 0 && !rows.length)) {
        throw outOfReach('Pimcore did not filter or sort a list by id as asked. Its search index may need rebuilding.');
      }
      last = rows.at(-1)?.id ?? last;
      yield rows;
    }
  }
}

export async function idsOf(source: Source, ask: Ask): Promise<number[]> {
  const ids: number[] = [];
  for await (const rows of gridRows(source, { ...ask, columns: [] })) ids.push(...rows.map(({ id }) => id));
  return ids;
}
