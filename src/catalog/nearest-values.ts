import type { ClassDefinition } from '../protocol/classes.ts';
import type { CatalogElement } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import { readPath } from '../protocol/field-path.ts';
import { nearest } from '../protocol/nearest.ts';
import { cut } from '../protocol/text.ts';
import type { CatalogReader } from './catalog.ts';
import { elementsInOrder, fallbackPaths, membersOf } from './elements.ts';
import { classesInScope, type FieldTarget, isRelation } from './fields.ts';
import { reachFor, reachOf, type Schema } from './pql/bind-comparison.ts';
import { type Comparison, comparisonsOf, type Filter } from './pql/filter.ts';

const MOST_COMPARISONS = 8;
const MOST_VALUES = 5;
const UNHELPFUL_TYPES = new Set(['longText', 'richText', 'checkbox', 'relation', 'relations', 'image', 'gallery']);

interface Search {
  label: string;
  source: CatalogReader['elementType'] | undefined;
  className: string;
  target: FieldTarget;
  wanted: string;
  best: string[];
}

/** For each path of a filter that matched nothing, the stored values that come nearest to what it asked for. */
export async function nearestValues(
  catalog: CatalogReader,
  className: string | undefined,
  filter: Filter,
  signal: AbortSignal,
): Promise<Record<string, string[]>> {
  const schema = { classes: await catalog.of('object').classes(), languages: catalog.languages };
  const scope = classesInScope(await catalog.classes(), className);
  const searches = comparisonsOf(filter)
    .slice(0, MOST_COMPARISONS)
    .flatMap((comparison) => scope.flatMap((definition) => searchFor(comparison, definition, schema) ?? []));
  const withoutTags = searches.every(({ target }) => target.path !== 'tags');
  const placeOf = ({ source = catalog.elementType, className: name }: Search): string => `${source}/${name}`;
  for (const [place, { source, className: name }] of new Map(searches.map((search) => [placeOf(search), search]))) {
    const reader = catalog.of(source ?? catalog.elementType);
    for await (const ids of reader.findIds({ className: name })) {
      signal.throwIfAborted();
      const objects = await elementsInOrder(reader, ids, { withoutTags });
      for (const search of searches) if (placeOf(search) === place) improve(search, objects, schema.languages);
    }
  }
  const found = new Map<string, string[]>();
  for (const { label, best } of searches) {
    if (best.length)
      found.set(label, [...new Set([...(found.get(label) ?? []), ...best.map((text) => cut(text, 100))])]);
  }
  return Object.fromEntries(found);
}

function searchFor(comparison: Comparison, definition: ClassDefinition, schema: Schema): Search | undefined {
  const [literal = null] = comparison.type === 'in' ? comparison.values : [comparison.value];
  if (literal === null || literal === '') return undefined;
  try {
    const { hops, target } = reachFor(literal, reachOf(comparison, definition, schema), schema);
    if (UNHELPFUL_TYPES.has(target.field.type)) return undefined;
    const via = hops.at(-1)?.field;
    const { field } = comparison;
    const label = field.hops.map((hop) => `${hop.field}:${hop.className}.`).join('') + field.path;
    const wanted = String(literal).replace(/[*?]/g, '');
    const related = via && isRelation(via) ? via.className : undefined;
    return {
      label,
      source: related ? 'object' : undefined,
      className: related ?? definition.name,
      target,
      wanted,
      best: [],
    };
  } catch (error) {
    // The comparison is meant for another class.
    if (error instanceof StewardError) return undefined;
    throw error;
  }
}

function improve(search: Search, objects: readonly CatalogElement[], languages: readonly string[]): void {
  const { target, wanted } = search;
  const candidates = new Set(search.best);
  for (const path of fallbackPaths(target, languages)) {
    for (const object of objects)
      for (const member of membersOf(readPath(object, path))) candidates.add(String(member));
  }
  const measure = { number: Number, date: Date.parse }[target.field.type as string];
  const away = (value: string): number => (measure ? Math.abs(measure(value) - measure(wanted)) : 0);
  search.best = measure
    ? [...candidates].sort((a, b) => away(a) - away(b)).slice(0, MOST_VALUES)
    : nearest(wanted, candidates, MOST_VALUES);
}
