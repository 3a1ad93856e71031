import type { AnyElementType } from '../../../protocol/elements.ts';
import type { Member } from '../../elements.ts';
import type { Test } from '../../pql/bind-comparison.ts';
import { daysAfter } from '../schema/days.ts';
import { atMost, type Bounds, exactly, joinedBounds, opposite, UNKNOWN } from './bounds.ts';
import { allOf, compare } from './query.ts';
import { eachValue, integerBounds, textBounds } from './test-bounds.ts';

type Sign = Parameters<typeof textBounds>[1];

/** Pimcore's `path` is the folder with a slash after it. */
function folderBounds(operator: Sign, value: Member): Bounds {
  const atTop = compare('path', '=', '/');
  if (operator === '=' && value === '/') return exactly(atTop);
  const below = joinedBounds('and', [textBounds('path', operator, `${value}/`), opposite(exactly(atTop))]);
  return operator === '=' ? below : joinedBounds('or', [below, atMost(atTop)]);
}

/** A date with no time is compared with the day of the moment, in UTC. */
function momentBounds(name: string, operator: Sign, value: Member): Bounds {
  const text = String(value);
  if (operator === 'like' || !/^(19[89]|[2-9]\d\d)\d-/.test(text)) return UNKNOWN;
  if (text.includes('T')) return exactly(compare(name, operator, text));
  const next = daysAfter(text, 1);
  if (!next) return UNKNOWN;
  const [start, end] = [`${text}T00:00:00Z`, `${next}T00:00:00Z`];
  if (operator === '=') return exactly(allOf([compare(name, '>=', start), compare(name, '<', end)]));
  return exactly(compare(name, operator.startsWith('>') ? '>=' : '<', ['>=', '<'].includes(operator) ? start : end));
}

/** For every system field but `tags`. */
export function systemBounds(elementType: AnyElementType, path: string, test: Test): Bounds {
  if (test.operator === 'present') return exactly(true);
  return eachValue(test, (operator, value) => {
    switch (path) {
      case 'id':
        return integerBounds('id', operator, value);
      case 'key':
        return textBounds('key', operator, value);
      case 'path':
        return textBounds('fullPath', operator, value);
      case 'folder':
        return folderBounds(operator, value);
      case 'published':
        return exactly(elementType === 'asset' ? value === true : compare('published', '=', value));
      case 'deleted':
        return exactly(value === false);
      default:
        return momentBounds(path, operator, value);
    }
  });
}
