import type { ClassDefinition } from '../../../protocol/classes.ts';
import { type AnyElementType, type CatalogElement, ElementType } from '../../../protocol/elements.ts';
import { StewardError } from '../../../protocol/errors.ts';
import { tidyPath } from '../../../protocol/field-path.ts';
import { classesInScope, type FieldTarget, findField, isRelation } from '../../fields.ts';
import type { Condition, Test } from '../../pql/bind-comparison.ts';
import { bindFilter } from '../../pql/bind-filter.ts';
import type { ElementQuery } from '../../query.ts';
import { type Bounds, joinedBounds, UNKNOWN } from '../pql/bounds.ts';
import { boundsOf, type Criterion, leavesOf, meets, pathsIn, someValue } from '../pql/criterion.ts';
import { documented } from '../pql/documented.ts';
import { passing } from '../pql/passing.ts';
import { isSendable } from '../pql/query.ts';
import type { StoredClass } from '../schema/stored-class.ts';
import { hasKnownIndex } from './dialect.ts';
import { canBeId, elementsMatching } from './elements.ts';
import type { Ask } from './grid.ts';
import { allTags } from './listed.ts';
import { type Source, storedClasses } from './source.ts';
import { holdersOf } from './tagging.ts';

const ALWAYS: Condition = { type: 'and', operands: [] };

/** The search of one class, or of all at once. */
export interface Part extends Pick<Ask, 'stored' | 'ids' | 'text'> {
  criterion: Criterion;
  bounds: Bounds;
}

export async function partFor(
  source: Source<AnyElementType>,
  stored: StoredClass | undefined,
  criterion: Criterion,
): Promise<Part> {
  const operands = criterion.type === 'and' ? criterion.operands : [criterion];
  const fits = ({ may, must }: Bounds): boolean => isSendable(may) && isSendable(must);
  const bounds = operands.reduce<Bounds>(
    (kept, operand) => {
      const more = joinedBounds('and', [kept, boundsOf(operand, source.elementType, stored)]);
      return fits(more) ? more : joinedBounds('and', [kept, UNKNOWN]);
    },
    joinedBounds('and', []),
  );
  const isKnown = !ElementType.safeParse(source.elementType).success || (await hasKnownIndex(source));
  return { stored, criterion, bounds: isKnown ? bounds : documented(bounds, source.elementType === 'object') };
}

/**
 * The elements that meet the criterion, by id, with the given field paths and those that it reads. Pimcore only narrows
 * the search: each is checked against its live values, so neither a stale index nor another idea of a match adds one.
 */
export async function* matchesOf(
  source: Source,
  { criterion, bounds, ...ask }: Part,
  paths: readonly string[] = [],
): AsyncIterable<CatalogElement[]> {
  const read = [...pathsIn(criterion), ...paths];
  for await (const batch of elementsMatching(source, { ...ask, query: bounds.may }, () => read)) {
    const ids = batch.map(({ id }) => id);
    const tagged = new Map<Criterion, Set<number>>();
    for (const leaf of leavesOf(criterion)) {
      if (leaf.type === 'tagged') tagged.set(leaf, await holdersOf(source, leaf.tagIds, ids));
    }
    yield batch.filter((element) => meets(element, criterion, tagged));
  }
}

/** Looks up tags, and follows relations by a search of their own: Pimcore's can be neither negated nor chained. */
function resolver(source: Source<AnyElementType>): (condition: Condition) => Promise<Criterion> {
  const objects = { ...source, elementType: 'object' } as const;
  let tags: Promise<CatalogElement[]> | undefined;

  async function reach([hop, ...rest]: readonly FieldTarget[], target: FieldTarget, test: Test): Promise<Criterion> {
    if (hop && isRelation(hop.field)) {
      const { className } = hop.field;
      const related = (await storedClasses(objects)).find(({ definition }) => definition.name === className);
      const values: number[] = [];
      for await (const batch of matchesOf(objects, await partFor(objects, related, await reach(rest, target, test)))) {
        values.push(...batch.map(({ id }) => id));
      }
      return someValue(hop, { operator: 'in', values }, source.languages);
    }
    if (target.path !== 'tags') return someValue(target, test, source.languages);
    tags ??= allTags(source);
    const passes = passing(test);
    return {
      type: 'tagged',
      tagIds: (await tags).flatMap(({ id, path, key }) => (passes(path) || passes(key) ? id : [])),
    };
  }

  return async function resolve(condition: Condition): Promise<Criterion> {
    if (condition.type === 'some') return reach(condition.hops, condition.target, condition.test);
    if (condition.type === 'not') return { type: 'not', operand: await resolve(condition.operand) };
    const operands: Criterion[] = [];
    for (const operand of condition.operands) {
      const resolved = await resolve(operand);
      operands.push(...(resolved.type === condition.type && 'operands' in resolved ? resolved.operands : [resolved]));
    }
    return operands.length === 1 && operands[0] ? operands[0] : { type: condition.type, operands };
  };
}

/** As in Pimcore, the case of a folder's name does not count. */
function inFolder(folder: string | undefined, definition: ClassDefinition): Condition {
  const stem = tidyPath(folder ?? '');
  if (stem === '/') return ALWAYS;
  const value = `${stem.replace(/[*?\\]/g, '\\$&')}/*`;
  return { type: 'some', hops: [], target: findField(definition, 'path', []), test: { operator: 'like', value } };
}

/** Only letters and digits are sent, so that no text is taken for syntax. */
export function wordsIn(text: string | undefined): string[] | undefined {
  if (!text?.trim()) return undefined;
  const words = [...new Set(text.match(/[\p{L}\p{N}\p{M}]+/gu))];
  if (words.length <= 100 && text.length <= 10_000) return words;
  throw new StewardError('bad_request', 'A search has at most 100 words, and 10,000 characters.');
}

/** One part if the query means the same in every class and `needsFields` is false, and else one for each class. */
export async function planOf(
  source: Source<AnyElementType>,
  query: ElementQuery,
  needsFields: boolean,
): Promise<Part[]> {
  const classes = await storedClasses(source);
  const scope = classesInScope(
    classes.map(({ definition }) => definition),
    query.className,
  );
  // Only objects have relations, and those lead to objects.
  const schema = { classes: classes.map(({ definition }) => definition), languages: source.languages };
  const bound = query.filter && bindFilter(query.filter, scope, schema);
  const words = wordsIn(query.text);
  if (words?.length === 0) return [];
  const resolve = resolver(source);
  const ids = query.ids?.filter(canBeId);
  const parts: Part[] = [];
  for (const stored of classes.filter(({ definition }) => scope.includes(definition))) {
    const operands = [inFolder(query.folder, stored.definition), bound?.get(stored.definition.name) ?? ALWAYS];
    const criterion = await resolve({ type: 'and', operands });
    parts.push({ ...(await partFor(source, stored, criterion)), ids, text: words?.join(' ') });
  }
  const [first] = parts;
  const isAlike = parts.every(
    ({ criterion }) => !pathsIn(criterion).length && JSON.stringify(criterion) === JSON.stringify(first?.criterion),
  );
  if (first && parts.length > 1 && isAlike && !needsFields) return [{ ...first, stored: undefined }];
  return parts.filter(({ bounds }) => bounds.may !== false);
}
