import { z } from 'zod';
import { type Query, written } from '../pql/query.ts';
import { getChecked, itemsOf } from './answers.ts';
import { hasKnownIndex } from './dialect.ts';
import { WINDOW } from './grid.ts';
import { IN_ROUTES, type Source } from './source.ts';

const PAGE_SIZE = 1_000;

const Item = z.looseObject({ id: z.int() });
const Items = itemsOf(Item);
export type TreeItem = z.infer<typeof Item>;

/** Where it is, by whichever fields this version sends. */
export function fullPathOf({ fullPath, path, key, filename }: Record<string, unknown>): string | undefined {
  if (typeof fullPath === 'string') return fullPath;
  const name = key ?? filename;
  return typeof path === 'string' && typeof name === 'string' ? `${path.replace(/\/$/, '')}/${name}` : undefined;
}

/** Elements as Studio's tree lists them: with folders, and without fields. It ends with the engine's window. */
export async function* treeItems(
  source: Source,
  where: { parentId: number } | { query: Query },
): AsyncIterable<TreeItem> {
  const route = `/${IN_ROUTES[source.elementType]}s/tree`;
  const filter = 'query' in where ? { pqlQuery: written(where.query, await hasKnownIndex(source)) } : where;
  for (let page = 1, seen = 0; page * PAGE_SIZE <= WINDOW; page++) {
    const { totalItems = 0, items } = await getChecked(source.client, Items, route, {
      ...filter,
      page,
      pageSize: PAGE_SIZE,
    });
    yield* items;
    seen += items.length;
    if (!items.length || seen >= totalItems) return;
  }
}

export async function firstInTree(
  items: AsyncIterable<TreeItem>,
  isWanted: (item: TreeItem) => boolean,
): Promise<TreeItem | undefined> {
  for await (const item of items) if (isWanted(item)) return item;
  return undefined;
}
