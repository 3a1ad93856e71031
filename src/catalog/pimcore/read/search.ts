import type { AnyElementType, CatalogElement } from '../../../protocol/elements.ts';
import { ElementType } from '../../../protocol/elements.ts';
import { fold } from '../../../protocol/text.ts';
import { titlePaths } from '../../elements.ts';
import type { ElementQuery } from '../../query.ts';
import { meets } from '../pql/criterion.ts';
import { elementsById } from './elements.ts';
import { allListed } from './listed.ts';
import { Ordering } from './ordering.ts';
import { matchesOf, type Part, planOf, wordsIn } from './plan.ts';
import { type Source, storedClasses } from './source.ts';
import { addTags } from './tagging.ts';

/** Pimcore has a search for it. */
export function isIndexed(source: Source<AnyElementType>): source is Source {
  return ElementType.safeParse(source.elementType).success;
}

/** The matches of any type, in batches, with at least the given field paths. */
export async function* matchesIn(
  source: Source<AnyElementType>,
  part: Part,
  paths: readonly string[] = [],
): AsyncIterable<CatalogElement[]> {
  if (isIndexed(source)) return yield* matchesOf(source, part, paths);
  const among = part.ids && new Set(part.ids);
  const wanted = wordsIn(fold(part.text ?? '')) ?? [];
  yield (await allListed(source)).filter((element) => {
    const words = fold([element.key, ...Object.values(element.data)].join(' ')).split(/[^\p{L}\p{N}\p{M}]+/u);
    const hasWords = wanted.every((start) => words.some((word) => word.startsWith(start)));
    return hasWords && (among?.has(element.id) ?? true) && meets(element, part.criterion);
  });
}

export async function titlesById(source: Source<AnyElementType>, ids: readonly number[]): Promise<Map<number, string>> {
  if (!ids.length) return new Map();
  const wanted = new Set(ids);
  const found = isIndexed(source)
    ? await elementsById(source, ids, ({ definition }) => titlePaths(definition, source.languages))
    : await allListed(source);
  return new Map(found.flatMap(({ id, title }) => (wanted.has(id) ? [[id, title]] : [])));
}

/** A query that is checked, with its relations followed. */
interface Search {
  parts: Part[];
  /** The ids of all matches in order. It reads them all, a thousand a request, and can be called once. */
  ids(): Promise<number[]>;
}

export async function searchFor(source: Source<AnyElementType>, query: ElementQuery): Promise<Search> {
  const ordering = new Ordering(query, await storedClasses(source), source.languages);
  const parts = await planOf(source, query, ordering.needsFields);
  async function ids(): Promise<number[]> {
    for (const part of parts) {
      for await (const batch of matchesIn(source, part, ordering.pathsIn(part.stored?.definition.name))) {
        if (query.sort?.path === 'tags' && isIndexed(source)) await addTags(source, batch);
        for (const element of batch) ordering.add(element);
      }
    }
    return ordering.ids((related) => titlesById({ ...source, elementType: 'object' }, related));
  }
  return { parts, ids };
}
