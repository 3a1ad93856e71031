import { z } from 'zod';
import { type CatalogElement, ElementType } from '../../../protocol/elements.ts';
import { isSet, MOST_COMPARISONS, oneOf } from '../pql/query.ts';
import { getChecked, itemsOf, unlessRefused } from './answers.ts';
import { hasKnownIndex } from './dialect.ts';
import { type Ask, countOf, idsOf } from './grid.ts';
import { hasFilter } from './grid-request.ts';
import { allTags } from './listed.ts';
import { IN_ROUTES, type Source, storedClasses } from './source.ts';

const FEW = 3;
const FEW_TAGS = 8;
const Held = itemsOf(z.object({ id: z.int() }));

export function* inQueries<Item>(items: readonly Item[], size = MOST_COMPARISONS): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** How the holders of a tag are found: by a query, by the grid's filter for one tag, or by asking each element. */
async function tagSearchOf(source: Source): Promise<'query' | 'filter' | 'none'> {
  if (await hasKnownIndex(source)) return 'query';
  const [stored] = await storedClasses(source);
  return stored && (await hasFilter(source, stored, 'system.tag')) ? 'filter' : 'none';
}

/** Those of the elements that have any of the tags. */
export async function holdersOf(
  source: Source,
  tagIds: readonly number[],
  ids?: readonly number[],
): Promise<Set<number>> {
  const holders = new Set<number>();
  const search = await tagSearchOf(source);
  if (search === 'none') {
    for (const id of ids ?? (await idsOf(source, {})))
      if ((await ownTags(source, id)).some((tag) => tagIds.includes(tag))) holders.add(id);
    return holders;
  }
  const asks: Ask[] =
    search === 'query'
      ? [...inQueries(tagIds)].map((some) => ({ query: oneOf('tags', some) }))
      : tagIds.map((tag) => ({ tag }));
  for (const ask of asks) for (const id of await idsOf(source, { ...ask, ids })) holders.add(id);
  for (const entry of source.memory.retagged.among(source.elementType, ids)) {
    entry.tagIds ??= await ownTags(source, entry.id);
    if (entry.tagIds.some((tag) => tagIds.includes(tag))) holders.add(entry.id);
    else holders.delete(entry.id);
  }
  return holders;
}

async function ownTags({ client, elementType }: Source, id: number): Promise<number[]> {
  const held = await unlessRefused(getChecked(client, Held, `/tags/${IN_ROUTES[elementType]}/${id}`));
  return held?.items.map((tag) => tag.id) ?? [];
}

/**
 * No list of Pimcore's shows tags, so the index is asked who has each. Where there are many, one element is asked for
 * its own, the index for who else has those, and then for who has any other. So the requests grow with the different
 * tags at hand, and stay near one an element if all differ.
 */
async function tagIdsOf(source: Source, tagged: number[], all: readonly number[]): Promise<Map<number, number[]>> {
  const found = new Map(tagged.map((id) => [id, [] as number[]]));
  const unseen = new Set(all);
  const spread = (tags: readonly number[], ids: readonly number[]): Promise<unknown> =>
    Promise.all(
      tags.map(async (tag) => {
        for (const id of await holdersOf(source, [tag], ids)) found.get(id)?.push(tag);
      }),
    );
  const search = await tagSearchOf(source);
  if (search === 'filter' && all.length < tagged.length) return spread(all, tagged).then(() => found);
  let open = tagged;
  for (let spent = 0; search === 'query' && open.length > FEW && spent < tagged.length / 2; ) {
    if (unseen.size <= Math.min(open.length, Math.max(spent, FEW_TAGS)))
      return spread([...unseen], open).then(() => found);
    const [first = 0, ...others] = open;
    const own = await ownTags(source, first);
    found.set(first, own);
    const fresh = own.filter((tag) => unseen.delete(tag));
    await spread(fresh, others);
    open = [...(await holdersOf(source, [...unseen], others))];
    spent += 1 + fresh.length + Math.ceil(unseen.size / MOST_COMPARISONS);
  }
  for (const id of open) found.set(id, await ownTags(source, id));
  return found;
}

/** Fills in their `tags`. */
export async function addTags(source: Source, elements: readonly CatalogElement[]): Promise<void> {
  const ids = new Set(elements.map(({ id }) => id));
  const fresh = source.memory.retagged.among(source.elementType, [...ids]);
  for (const { id } of fresh) ids.delete(id);
  const tagged = (await hasKnownIndex(source))
    ? await idsOf(source, { ids: [...ids], query: isSet('tags') })
    : [...ids];
  if (!tagged.length && !fresh.length) return;
  const paths = new Map((await allTags(source)).map(({ id, path }) => [id, path]));
  if (!paths.size) return;
  const held = await tagIdsOf(source, tagged, [...paths.keys()]);
  for (const entry of fresh) {
    entry.tagIds = await ownTags(source, entry.id);
    held.set(entry.id, entry.tagIds);
  }
  for (const element of elements)
    element.tags = (held.get(element.id) ?? []).flatMap((id) => paths.get(id) ?? []).sort();
}

/** Where no list can be searched by tag, counting would open every element, so none is counted. */
async function countHolders(source: Source, tags: readonly number[]): Promise<number> {
  const search = await tagSearchOf(source);
  if (search === 'none') return 0;
  return countOf(source, search === 'query' ? { query: oneOf('tags', tags) } : { tag: tags[0] });
}

/** Pimcore counts one query a request. Tags that are not in use are passed over many at a time. */
export async function countTagged(
  source: Omit<Source, 'elementType'>,
  tagIds: readonly number[],
): Promise<Map<number, Partial<Record<ElementType, number>>>> {
  const counts = new Map<number, Partial<Record<ElementType, number>>>();
  async function count(elementType: ElementType, tags: readonly number[]): Promise<void> {
    const ask = async (): Promise<number> => (await unlessRefused(countHolders({ ...source, elementType }, tags))) ?? 0;
    const total = await source.memory.counts.get(`tags ${elementType} ${tags}`, ask);
    const [first = 0, second] = tags;
    if (!total) return;
    if (second === undefined) counts.set(first, { ...counts.get(first), [elementType]: total });
    else
      for (const part of inQueries(tags, tags.length <= FEW_TAGS ? 1 : Math.ceil(tags.length / 4)))
        await count(elementType, part);
  }
  const groups = [...inQueries([...new Set(tagIds)], (await hasKnownIndex(source)) ? undefined : 1)];
  for (const type of ElementType.options) for (const some of groups) await count(type, some);
  return counts;
}
