import type { AnyElementType, CatalogElement } from '../../../protocol/elements.ts';
import { readPath } from '../../../protocol/field-path.ts';
import { type Member, membersOf } from '../../elements.ts';
import { type FieldTarget, isAnyKey, pathsOf } from '../../fields.ts';
import type { Test } from '../../pql/bind-comparison.ts';
import type { StoredClass } from '../schema/stored-class.ts';
import { atMost, type Bounds, exactly, joinedBounds, opposite } from './bounds.ts';
import { passing } from './passing.ts';
import { isSet, MOST_COMPARISONS, oneOf } from './query.ts';
import { systemBounds } from './system-bounds.ts';
import { testBounds } from './test-bounds.ts';

/** A condition with its relations and tags looked up, so that it speaks of one element alone. */
export type Criterion =
  | { type: 'and' | 'or'; operands: Criterion[] }
  | { type: 'not'; operand: Criterion }
  | { type: 'tagged'; tagIds: number[] }
  | { type: 'some'; paths: string[]; isSystem: boolean; test: Test; passes(value: Member): boolean };

type Leaf = Extract<Criterion, { type: 'tagged' | 'some' }>;

/** The ids of the elements at hand that meet each `tagged` criterion. */
type Tagged = ReadonlyMap<Criterion, ReadonlySet<number>>;

export function someValue(target: FieldTarget, test: Test, languages: readonly string[]): Criterion {
  const { field, isSystem } = target;
  const paths = isAnyKey(target) ? pathsOf(field, languages) : [target.path];
  return { type: 'some', paths, isSystem, test, passes: passing(test, isSystem && field.type === 'date') };
}

export function leavesOf(criterion: Criterion): Leaf[] {
  if ('operands' in criterion) return criterion.operands.flatMap(leavesOf);
  return criterion.type === 'not' ? leavesOf(criterion.operand) : [criterion];
}

/** The field paths of the class that it reads. */
export function pathsIn(criterion: Criterion): string[] {
  return leavesOf(criterion).flatMap((leaf) => (leaf.type === 'some' && !leaf.isSystem ? leaf.paths : []));
}

export function meets(element: CatalogElement, criterion: Criterion, tagged?: Tagged): boolean {
  switch (criterion.type) {
    case 'and':
      return criterion.operands.every((operand) => meets(element, operand, tagged));
    case 'or':
      return criterion.operands.some((operand) => meets(element, operand, tagged));
    case 'not':
      return !meets(element, criterion.operand, tagged);
    case 'tagged':
      return tagged?.get(criterion)?.has(element.id) ?? false;
    case 'some':
      return criterion.paths.some((path) => membersOf(readPath(element, path)).some(criterion.passes));
  }
}

export function boundsOf(criterion: Criterion, elementType: AnyElementType, stored: StoredClass | undefined): Bounds {
  const inner = (operand: Criterion): Bounds => boundsOf(operand, elementType, stored);
  switch (criterion.type) {
    case 'and':
    case 'or':
      return joinedBounds(criterion.type, criterion.operands.map(inner));
    case 'not':
      return opposite(inner(criterion.operand));
    case 'tagged':
      return criterion.tagIds.length > MOST_COMPARISONS
        ? atMost(isSet('tags'))
        : exactly(oneOf('tags', criterion.tagIds));
    case 'some': {
      const { paths, isSystem, test } = criterion;
      const each = paths.map((path) => {
        if (isSystem) return systemBounds(elementType, path, test);
        const slot = stored?.slots.get(path);
        return slot ? testBounds(slot.index, test) : exactly(false);
      });
      return joinedBounds('or', each);
    }
  }
}
