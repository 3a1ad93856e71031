import type { Bounds } from './bounds.ts';
import { allOf, anyOf, OWN, type Query } from './query.ts';

const SYSTEM_NAMES = ['id', 'key', 'fullPath', 'type'];
/** A field or one of its languages, and not a part of a relation, a quantity or a brick. */
const OWN_NAME = /^\w+(\.(?!id$)[a-z]{2}(_\w+)?)?$/;
/** Flags, signed numbers and dates, which are sent as text. */
const DISGUISED = /^"(true"|false"|-|\d{4}-\d\d-|[\d.]+e)/;

function reduced(query: Query, otherwise: boolean, hasOwnFields: boolean): Query {
  if (typeof query === 'boolean') return query;
  if ('joint' in query) {
    const join = query.joint === 'AND' ? allOf : anyOf;
    return join(query.operands.map((operand) => reduced(operand, otherwise, hasOwnFields)));
  }
  const { field, literal, negated } = query;
  const isNamed = field.startsWith(OWN)
    ? hasOwnFields && OWN_NAME.test(field.slice(OWN.length))
    : SYSTEM_NAMES.includes(field);
  // Whether a negation matches what has no value is not told.
  const isClear = !negated || literal === 'NULL' || literal === 'EMPTY';
  return isNamed && isClear && !DISGUISED.test(literal) ? query : otherwise;
}

/** With only the comparisons whose meaning Pimcore's manual gives. The others are left to Steward. */
export function documented({ may, must }: Bounds, hasOwnFields: boolean): Bounds {
  return { may: reduced(may, true, hasOwnFields), must: reduced(must, false, hasOwnFields) };
}
