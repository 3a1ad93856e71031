import { z } from 'zod';
import { type CatalogElement, ElementType } from '../../../protocol/elements.ts';
import { isSet, MOST_COMPARISONS, oneOf } from '../pql/query.ts';
import { getChecked, itemsOf, unlessRefused } from './answers.ts';
import { countOf, idsOf } from './grid.ts';
import { allTags } from './listed.ts';
import { IN_ROUTES, type Source } from './source.ts';

const FEW = 3;
const FEW_TAGS = 8;
const Held = itemsOf(z.object({ id: z.int() }));

export function* inQueries<Item>(items: readonly Item[], size = MOST_COMPARISONS): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Those of the elements that have any of the tags. */
export async function holdersOf(
  source: Source,
  tagIds: readonly number[],
  ids?: readonly number[],
): Promise<Set<number>> {
  const holders = new Set<number>();
  for (const some of inQueries(tagIds)) {
    for (const id of await idsOf(source, { ids, query: oneOf('tags', some) })) holders.add(id);
  }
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
  let open = tagged;
  for (let spent = 0; open.length > FEW && spent < tagged.length / 2; ) {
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
  const tagged = await idsOf(source, { ids: [...ids], query: isSet('tags') });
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

/** Pimcore counts one query a request. Tags that are not in use are passed over many at a time. */
export async function countTagged(
  source: Omit<Source, 'elementType'>,
  tagIds: readonly number[],
): Promise<Map<number, Partial<Record<ElementType, number>>>> {
  const counts = new Map<number, Partial<Record<ElementType, number>>>();
  async function count(elementType: ElementType, tags: readonly number[]): Promise<void> {
    const ask = async (): Promise<number> =>
      (await unlessRefused(countOf({ ...source, elementType }, { query: oneOf('tags', tags) }))) ?? 0;
    const total = await source.memory.counts.get(`tags ${elementType} ${tags}`, ask);
    const [first = 0, second] = tags;
    if (!total) return;
    if (second === undefined) counts.set(first, { ...counts.get(first), [elementType]: total });
    else
      for (const part of inQueries(tags, tags.length <= FEW_TAGS ? 1 : Math.ceil(tags.length / 4)))
        await count(elementType, part);
  }
  for (const type of ElementType.options) for (const some of inQueries([...new Set(tagIds)])) await count(type, some);
  return counts;
}
