import type { User } from '../../access/user.ts';
import type { CatalogReader } from '../../catalog/catalog.ts';
import { defaultFields } from '../../catalog/default-fields.ts';
import { elementsInOrder, relatedTitles } from '../../catalog/elements.ts';
import { comparisonsOf } from '../../catalog/pql/filter.ts';
import { parseFilter } from '../../catalog/pql/parse-filter.ts';
import { parseSort } from '../../catalog/query.ts';
import type { ResultSet } from '../../protocol/elements.ts';
import { count } from '../../protocol/text.ts';
import type { ObjectSample, SearchResult } from '../../protocol/tool-results.ts';
import type { ToolServices } from '../tool.ts';
import { foundIn } from './found-in.ts';
import { fitting, inheritedIn, shownValues } from './shown-values.ts';

const MOST_SAMPLES = 20;
const MOST_CHARACTERS = 12_000;
const BRIEF = { longestText: 160, mostMembers: 10, plain: true };

/** A result set as a model sees it: its id, its total and its first few members, as they are now. */
export async function sampleResult(
  services: Pick<ToolServices, 'catalog' | 'results'>,
  user: User,
  resultId: string,
  most = MOST_SAMPLES,
  fields: readonly string[] = [],
): Promise<SearchResult> {
  const set = await services.results.get(user, resultId);
  const ids = await services.results.ids(set, { offset: 0, limit: Math.min(most, MOST_SAMPLES) });
  const items = fitting(await samplesOf(services.catalog.of(set.elementType), set, ids, fields), MOST_CHARACTERS);
  const note = `These are the first ${items.length}. The resultId stands for all ${count(set.total, set.elementType)}.`;
  return {
    resultId,
    total: set.total,
    ...(set.className && { className: set.className }),
    items,
    ...(items.length < set.total && { note }),
  };
}

async function samplesOf(
  catalog: CatalogReader,
  set: ResultSet,
  ids: readonly number[],
  fields: readonly string[],
): Promise<ObjectSample[]> {
  const objects = await elementsInOrder(catalog, ids);
  const titles = await relatedTitles(catalog, objects);
  const classes = await catalog.classes();
  const { languages } = catalog;
  const searched = searchedPaths(set);
  return objects.map((object) => {
    const { id, key, className } = object;
    const definition = classes.find(({ name }) => name === className);
    const usual = definition ? [...defaultFields(definition, languages), ...searched] : [];
    // An object with no title in the main language would otherwise go unnamed.
    const title = definition?.titleField && object.title !== key ? [definition.titleField] : [];
    const paths = fields.length ? fields : [...title, ...usual];
    const data = shownValues(object, definition, paths, { ...BRIEF, languages, titles });
    return {
      id,
      key,
      ...(set.elementType !== 'object' && { path: object.path }),
      ...(!set.className && { className }),
      data,
      ...(set.query && foundIn(object, definition, { query: set.query, shown: data, languages })),
      ...inheritedIn(object, paths, languages),
    };
  });
}

function searchedPaths({ filter, sort }: ResultSet): string[] {
  const compared = filter ? comparisonsOf(parseFilter(filter)) : [];
  const paths = compared.map(({ field }) => field.hops[0]?.field ?? field.path);
  return [...new Set([...paths, parseSort(sort ?? undefined)?.path ?? []].flat())];
}
