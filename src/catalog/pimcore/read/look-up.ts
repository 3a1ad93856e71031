import type { AnyElementType } from '../../../protocol/elements.ts';
import { readPath } from '../../../protocol/field-path.ts';
import { membersOf } from '../../elements.ts';
import { classesInScope, findFieldAcross } from '../../fields.ts';
import { leavesOf, someValue } from '../pql/criterion.ts';
import { MOST_COMPARISONS } from '../pql/query.ts';
import { partFor } from './plan.ts';
import { isIndexed, matchesIn } from './search.ts';
import { type Source, storedClasses } from './source.ts';
import { inQueries } from './tagging.ts';

/** Who holds each of these exact values, in a request for every few hundred of them. */
export async function lookUp(
  source: Source<AnyElementType>,
  className: string | null,
  path: string,
  values: readonly (string | number)[],
): Promise<Map<string | number, number[]>> {
  const { languages } = source;
  const classes = await storedClasses(source);
  const scope = classesInScope(
    classes.map(({ definition }) => definition),
    className,
  );
  const targets = [...findFieldAcross(scope, path, languages)];
  const isEverywhere = className === null && targets.every(([, { isSystem }]) => isSystem);
  const holders = new Map<string | number, Set<number>>();
  for (const [name, target] of isEverywhere ? targets.slice(0, 1) : targets) {
    const stored = isEverywhere ? undefined : classes.find(({ definition }) => definition.name === name);
    const holdsText = !['number', 'relation', 'relations', 'image', 'gallery', 'checkbox'].includes(target.field.type);
    const fitting = [...new Set(values)].filter((value) => (typeof value === 'string') === holdsText);
    const partOf = (some: typeof fitting): ReturnType<typeof partFor> =>
      partFor(source, stored, someValue(target, { operator: 'in', values: some }, languages));
    const { criterion, bounds } = await partOf(fitting.slice(0, 1));
    const paths = leavesOf(criterion).flatMap((leaf) => (leaf.type === 'some' ? leaf.paths : []));
    // What the index cannot narrow is read through once, and not once for each query.
    const isNarrowed = isIndexed(source) && bounds.may !== true;
    const size = isNarrowed ? Math.ceil(MOST_COMPARISONS / 2 / paths.length) - 1 : Infinity;
    for (const some of inQueries(fitting, Math.max(1, size))) {
      const wanted = new Set<unknown>(some);
      for await (const batch of matchesIn(source, await partOf(some))) {
        for (const element of batch) {
          const held = paths.flatMap((each) => membersOf(readPath(element, each)));
          for (const value of held.filter((member): member is string | number => wanted.has(member))) {
            holders.set(value, (holders.get(value) ?? new Set()).add(element.id));
          }
        }
      }
    }
  }
  return new Map([...holders].map(([value, ids]) => [value, [...ids].sort((a, b) => a - b)]));
}
