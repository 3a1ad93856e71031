import { z } from 'zod';
import { shaped } from '../client.ts';
import type { Column, StoredClass } from '../schema/stored-class.ts';
import { hasKnownIndex, tried } from './dialect.ts';
import type { Source } from './source.ts';

const ROOT_FOLDER = 1;
const NO_ID = 2 ** 31 - 1;

const Cell = z.object({
  key: z.string(),
  locale: z.string().nullish(),
  value: z.unknown().optional(),
  inheritance: z.object({ objectId: z.int(), inherited: z.boolean() }).nullish().catch(null),
});
const Row = z.object({ id: z.int(), columns: z.array(Cell).default([]) });
export type Row = z.infer<typeof Row>;
const Rows = z.object({ totalItems: z.int(), items: z.array(Row) });

export const systemColumn = (key: string, type: string): Column => ({
  key,
  type: `system.${type}`,
  locale: null,
  config: [],
});
const ID = systemColumn('id', 'id');

/** For each filter that only newer versions have, a value that matches nothing. */
const NOTHING = {
  'system.ids': [NO_ID],
  'system.fulltext': 'zq7stewardprobe9xj',
  'system.tag': { tags: [NO_ID], considerChildTags: false },
};

interface GridRequest {
  stored: StoredClass | undefined;
  columns: readonly Column[];
  filters: { page: number; pageSize: number; columnFilters: unknown[] };
}

async function post(
  { client, elementType }: Source,
  { stored, columns, filters }: GridRequest,
): Promise<{ total: number; rows: Row[] }> {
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
  const body = { columns, filters: { ...filters, includeDescendants: true }, ...more };
  const { totalItems, items } = shaped(Rows, `POST ${route}`, await client.post(route, body));
  return { total: totalItems, rows: items };
}

/** Steward makes up the system columns, so a server that it does not know gets only those that it offers. */
export async function requestRows(source: Source, request: GridRequest): Promise<{ total: number; rows: Row[] }> {
  const { stored } = request;
  const wanted = [ID, ...request.columns];
  if (await hasKnownIndex(source)) return post(source, { ...request, columns: wanted });
  const probe = { stored, columns: [ID], filters: { page: 1, pageSize: 1, columnFilters: [] } };
  const takesId = (): Promise<boolean> =>
    source.memory.features.get(`id ${source.elementType}`, async () => Boolean(await tried(post(source, probe))));
  const own = stored?.systemColumns ?? [];
  const offered = own.some(({ key }) => key === ID.key) || !(await takesId()) ? own : [ID, ...own];
  const columns = wanted.flatMap((column) =>
    column.type.startsWith('system.')
      ? (offered.find(({ key }) => key.toLowerCase() === column.key.toLowerCase()) ?? [])
      : column,
  );
  const page = await post(source, { ...request, columns });
  if (source.elementType === 'object')
    for (const row of page.rows)
      row.columns.unshift({ key: 'classname', value: stored?.definition.name, inheritance: null });
  return page;
}

/** Pimcore passes over a filter that it does not know, and would then match everything. */
export function hasFilter(
  source: Source,
  stored: StoredClass | undefined,
  type: keyof typeof NOTHING,
): Promise<boolean> {
  const filters = { page: 1, pageSize: 1, columnFilters: [{ type, filterValue: NOTHING[type] }] };
  return source.memory.features.get(`${type} ${source.elementType}`, async () => {
    const asked = requestRows(source, { stored, columns: [], filters });
    // Text has no other way, so a failure is shown as it is, and not remembered.
    return (type === 'system.fulltext' ? await asked : (await tried(asked))?.answer)?.total === 0;
  });
}
