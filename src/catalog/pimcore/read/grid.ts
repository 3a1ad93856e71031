import { DocumentType } from '../../../protocol/documents.ts';
import { outOfReach } from '../client/failures.ts';
import { allOf, anyOf, compare, oneOf, type Query, rangesOf, written } from '../pql/query.ts';
import type { Column, StoredClass } from '../schema/stored-class.ts';
import { hasKnownIndex } from './dialect.ts';
import { hasFilter, type Row, requestRows } from './grid-request.ts';
import { type Source, storedClasses } from './source.ts';

const ROWS_AT_ONCE = 1_000;
/** The search engine shows no hit past this many, and takes about six times as many ids. */
export const WINDOW = 10_000;
const IDS_IN_A_QUERY = 250;

/** What Pimcore is asked for. All that is given must hold. */
export interface Ask {
  /** Without one, the elements of all classes. */
  stored?: StoredClass | undefined;
  query?: Query;
  ids?: readonly number[] | undefined;
  text?: string | undefined;
  /** Only where `hasFilter` says so. */
  tag?: number;
  columns?: readonly Column[];
}

export interface GridSort {
  key: string;
  direction: 'ASC' | 'DESC';
}

const BY_ID: GridSort = { key: 'id', direction: 'ASC' };

type Paging = { page: number; pageSize: number };

/** Whether one request can name any number of ids. */
export async function takesIds(source: Source): Promise<boolean> {
  return (await hasKnownIndex(source)) && hasFilter(source, undefined, 'system.ids');
}

/** In the order of ids, which is all that such a server is asked for. */
async function classByClass(
  source: Source,
  ask: Ask,
  { page, pageSize }: Paging,
  sort: GridSort,
): Promise<{ total: number; rows: Row[] }> {
  const paging = { page: 1, pageSize: page * pageSize };
  const asked = (await storedClasses(source)).map((stored) => gridPage(source, { ...ask, stored }, paging, sort));
  const pages = await Promise.all(asked);
  const sign = sort.direction === 'ASC' ? 1 : -1;
  // Nothing is known past the end of a class that has more.
  const ends = pages.flatMap(({ total, rows }) => (total > rows.length ? rows.slice(-1) : []));
  const known = pages.flatMap(({ rows }) => rows).filter(({ id }) => ends.every((end) => sign * (end.id - id) >= 0));
  return {
    total: pages.reduce((sum, { total }) => sum + total, 0),
    rows: known.sort((a, b) => sign * (a.id - b.id)).slice(paging.pageSize - pageSize, paging.pageSize),
  };
}

/** One request, or none if nothing can match. The grid shows live values, never a draft. */
export async function gridPage(
  source: Source,
  ask: Ask,
  paging: Paging,
  sort = BY_ID,
): Promise<{ total: number; rows: Row[] }> {
  const { stored, query = true, ids, text, tag, columns = [] } = ask;
  if (query === false || ids?.length === 0) return { total: 0, rows: [] };
  const isKnown = await hasKnownIndex(source);
  if (!isKnown && !stored && source.elementType === 'object') return classByClass(source, ask, paging, sort);
  if (text && !(await hasFilter(source, stored, 'system.fulltext'))) {
    throw outOfReach('This Pimcore does not search lists by text. Use a filter instead, such as key LIKE "*word*".');
  }
  const byIds = ids && (await takesIds(source));
  const ofType = source.elementType !== 'document' || oneOf('type', stored ? [stored.id] : DocumentType.options);
  const whole = allOf([query, ofType, !ids || byIds || anyOf(rangesOf(ids))]);
  const columnFilters = [
    whole !== true && { type: 'system.pql', filterValue: written(whole, isKnown) },
    byIds && { type: 'system.ids', filterValue: ids },
    text && { type: 'system.fulltext', filterValue: text },
    tag && { type: 'system.tag', filterValue: { tags: [tag], considerChildTags: false } },
  ].filter(Boolean);
  const sorting = { sortFilter: sort, ...(sort.key !== 'id' && { additionalSortFilters: [BY_ID] }) };
  return requestRows(source, { stored, columns, filters: { ...paging, columnFilters, ...sorting } });
}

export async function countOf(source: Source, ask: Ask): Promise<number> {
  return (await gridPage(source, { ...ask, columns: [] }, { page: 1, pageSize: 1 })).total;
}

/** Every match, by id. Each request begins after the last id of the one before, so none reaches the window's end. */
export async function* gridRows(source: Source, ask: Ask): AsyncIterable<Row[]> {
  const given = ask.ids && [...new Set(ask.ids)].sort((a, b) => a - b);
  const atOnce = given?.length && !(await takesIds(source)) ? IDS_IN_A_QUERY : WINDOW;
  for (let start = 0; start < (given?.length ?? 1); start += atOnce) {
    const ids = given?.slice(start, start + atOnce);
    const wanted = ids && new Set(ids);
    for (let last = 0, isWhole = false; !isWhole; ) {
      const query = allOf([ask.query ?? true, last === 0 || compare('id', '>', last)]);
      const pageSize = Math.min(ROWS_AT_ONCE, ids?.length ?? Infinity);
      const { total, rows } = await gridPage(source, { ...ask, ids, query }, { page: 1, pageSize });
      // A server may give fewer rows than it was asked for.
      isWhole = total <= (rows.length || pageSize);
      if (isWhole) rows.sort((a, b) => a.id - b.id);
      const isInOrder = rows.every(({ id }, index) => id > (rows[index - 1]?.id ?? last) && (wanted?.has(id) ?? true));
      if (!isInOrder || (!isWhole && !rows.length)) {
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
