import type { CatalogElement } from '../../../protocol/elements.ts';
import type { List, Page } from '../../../protocol/list.ts';
import type { ElementQuery } from '../../query.ts';
import { atMost, isExact } from '../pql/bounds.ts';
import { leavesOf, meets } from '../pql/criterion.ts';
import { allOf, anyOf, isFilled, isSendable, not, OWN, oneOf, type Query } from '../pql/query.ts';
import { hasKnownIndex } from './dialect.ts';
import { elementsById } from './elements.ts';
import { countOf, type GridSort, gridPage, takesIds, WINDOW } from './grid.ts';
import { matchesOf, type Part } from './plan.ts';
import { columnsFor, elementsOf, slotsAt } from './rows.ts';
import { type Source, storedClasses } from './source.ts';

const MOST_IDS = 5 * WINDOW;
const SYSTEM_SORTS = new Map(
  Object.entries({
    id: 'id',
    key: 'key',
    path: 'fullpath',
    creationDate: 'creationDate',
    modificationDate: 'modificationDate',
  }),
);

/** A run of the list, which Pimcore can order. */
interface Stretch {
  query: Query;
  sort?: GridSort;
}

/** Undefined for an order that Pimcore would get wrong. It puts "" first, so empty texts are a stretch of their own. */
function stretchesOf({ stored, ids }: Part, sort: ElementQuery['sort']): Stretch[] | undefined {
  if (!sort) return ids ? undefined : [{ query: true }];
  const direction = sort.descending ? 'DESC' : 'ASC';
  const key = SYSTEM_SORTS.get(sort.path);
  if (key) return [{ query: true, sort: { key, direction } }];
  const { sortable, index, field } = stored?.slots.get(sort.path) ?? {};
  if (!sortable || !index || field?.locked || index.fallsBack || ['prose', 'flag'].includes(index.kind))
    return undefined;
  const by: GridSort = { key: index.name.replace(OWN, ''), direction };
  if (index.kind !== 'text' && index.kind !== 'keyword') return [{ query: true, sort: by }];
  return [{ query: isFilled(index.name), sort: by }, { query: not(isFilled(index.name)) }];
}

/** A query that matches just what the part does. Steward decides on the doubtful, as those at a number's very bound. */
async function exactQuery(source: Source, part: Part): Promise<Query | undefined> {
  const { may, must } = part.bounds;
  if (isExact(part.bounds)) return may;
  const doubt = allOf([may, not(must)]);
  if (may === true || !isSendable(doubt)) return undefined;
  const doubtful = await countOf(source, { ...part, query: doubt });
  if (!doubtful) return must;
  // All would be read twice.
  if (must === false || doubtful > WINDOW) return undefined;
  const meeting: number[] = [];
  for await (const batch of matchesOf(source, { ...part, bounds: atMost(doubt) }))
    meeting.push(...batch.map(({ id }) => id));
  if (meeting.length === doubtful) return may;
  const exact = anyOf([must, oneOf('id', meeting)]);
  return isSendable(exact) ? exact : undefined;
}

/** The smallest of Pimcore's pages that holds all of ours, unless it would end past the window. */
function pagingFor({ offset, limit }: Page): { page: number; pageSize: number } | undefined {
  let pageSize = limit;
  while ((offset % pageSize) + limit > pageSize) pageSize += 1;
  const page = Math.floor(offset / pageSize) + 1;
  return page * pageSize <= WINDOW ? { page, pageSize } : undefined;
}

/** A page as Pimcore cuts it, without tags. Undefined where Steward has to go through all matches itself. */
export async function serverPage(
  source: Source,
  part: Part,
  sort: ElementQuery['sort'],
  { offset, limit }: Page,
): Promise<List<CatalogElement> | undefined> {
  const stretches = limit ? stretchesOf(part, sort) : [{ query: true }];
  if (!stretches || (part.ids?.length ?? 0) > MOST_IDS || (limit && !pagingFor({ offset, limit }))) return undefined;
  if (part.ids && !(await takesIds(source))) return undefined;
  if (stretches.some(({ sort: by }) => by && by.key !== 'id') && !(await hasKnownIndex(source))) return undefined;
  const exact = await exactQuery(source, part);
  if (exact === undefined) return undefined;
  const classes = part.stored ? [part.stored] : await storedClasses(source);
  const hasFields = part.stored !== undefined || source.elementType !== 'object';
  const columns = hasFields
    ? columnsFor(
        source,
        classes.flatMap((stored) => slotsAt(stored)),
      )
    : [];
  const list: List<CatalogElement> = { total: 0, items: [] };
  for (const stretch of stretches) {
    const ask = { ...part, query: allOf([exact, stretch.query]), columns };
    const rest = { offset: Math.max(0, offset - list.total), limit: limit - list.items.length };
    if (!rest.limit) {
      list.total += await countOf(source, ask);
      continue;
    }
    const paging = pagingFor(rest);
    if (!paging) return undefined;
    const { total, rows } = await gridPage(source, ask, paging, stretch.sort);
    // The server has a smaller page than was asked for, or the index lists what has gone.
    if (rows.length < Math.min(paging.pageSize, total - (paging.page - 1) * paging.pageSize)) return undefined;
    const shown = rows.slice(rest.offset % paging.pageSize).slice(0, rest.limit);
    const ids = shown.map(({ id }) => id);
    const found = hasFields
      ? await elementsOf(source, shown, classes, slotsAt)
      : await elementsById(source, ids, () => undefined);
    list.total += total;
    list.items.push(...found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)));
  }
  const canCheck = leavesOf(part.criterion).every(({ type }) => type === 'some');
  return canCheck && !list.items.every((element) => meets(element, part.criterion)) ? undefined : list;
}
