import { allOf, anyOf, not, type Query } from './query.ts';

/**
 * What Pimcore can be asked about a condition that it may not share the meaning of. Every element that meets the
 * condition matches `may`, and every one that matches `must` meets it. Steward decides on those in between.
 */
export interface Bounds {
  may: Query;
  must: Query;
}

export const UNKNOWN: Bounds = { may: true, must: false };

export const exactly = (query: Query): Bounds => ({ may: query, must: query });
export const atMost = (may: Query): Bounds => ({ may, must: false });
export const opposite = ({ may, must }: Bounds): Bounds => ({ may: not(must), must: not(may) });

export function joinedBounds(type: 'and' | 'or', operands: readonly Bounds[]): Bounds {
  const join = type === 'and' ? allOf : anyOf;
  return { may: join(operands.map(({ may }) => may)), must: join(operands.map(({ must }) => must)) };
}

export function isExact({ may, must }: Bounds): boolean {
  return JSON.stringify(may) === JSON.stringify(must);
}
