/** The search engine refuses about a thousand comparisons, and some versions twenty levels. */
export const MOST_COMPARISONS = 400;
const MOST_LEVELS = 16;

/** Stands before a field of a class or of metadata. Any other is a system field, and both can be called `tags`. */
export const OWN = 'standard_fields.';

const OPPOSITES = { '=': '!=', LIKE: 'NOT LIKE', '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;
export type Operator = keyof typeof OPPOSITES;

/** A query in Pimcore's grammar, or all or nothing, which that cannot say. A `literal` is written already. */
export type Query =
  | boolean
  | { field: string; operator: Operator; literal: string; negated?: boolean }
  | { joint: 'AND' | 'OR'; operands: Query[] };

function joined(joint: 'AND' | 'OR', given: readonly Query[]): Query {
  const neutral = joint === 'AND';
  if (given.includes(!neutral)) return !neutral;
  const operands = given.flatMap((operand) => {
    if (typeof operand === 'boolean') return [];
    return 'joint' in operand && operand.joint === joint ? operand.operands : operand;
  });
  return operands.length > 1 ? { joint, operands } : (operands[0] ?? neutral);
}

export const allOf = (operands: readonly Query[]): Query => joined('AND', operands);
export const anyOf = (operands: readonly Query[]): Query => joined('OR', operands);

export function not(query: Query): Query {
  if (typeof query === 'boolean') return !query;
  if ('joint' in query) return joined(query.joint === 'AND' ? 'OR' : 'AND', query.operands.map(not));
  return { ...query, negated: !query.negated };
}

/** Versions differ on how a quote is escaped, so no text is written that would need it. */
export function isQuotable(text: string): boolean {
  return text.isWellFormed() && !/\p{Cc}|\\|''|""|'.*"|".*'/su.test(text);
}

function literalOf(value: string | number | boolean | null): string {
  if (value === null) return 'NULL';
  const text = String(value);
  // The grammar has no signs and no flags. The search engine reads them from text.
  if (typeof value === 'number' && /^\d+(\.\d+)?$/.test(text)) return text;
  if (!isQuotable(text)) throw new Error('A text that Pimcore would misread was about to be written into a query.');
  return text.includes('"') ? `'${text}'` : `"${text}"`;
}

export function compare(field: string, operator: Operator, value: string | number | boolean | null): Query {
  return { field, operator, literal: literalOf(value) };
}

export const isSet = (field: string): Query => not(compare(field, '=', null));
/** For texts only: the engine refuses to compare any other field with "". */
export const isFilled = (field: string): Query => ({ field, operator: '=', literal: 'EMPTY', negated: true });
export const oneOf = (field: string, values: readonly (string | number)[]): Query =>
  anyOf(values.map((value) => compare(field, '=', value)));

/** The ids, ascending, as ranges. One goes on over a gap of up to `step`. */
export function rangesOf(ids: readonly number[], step = 1): Query[] {
  const ranges: [first: number, last: number][] = [];
  for (const id of ids.toSorted((a, b) => a - b)) {
    const range = ranges.at(-1);
    if (range && id - range[1] <= step) range[1] = id;
    else ranges.push([id, id]);
  }
  return ranges.map(([first, last]) =>
    first === last ? compare('id', '=', first) : allOf([compare('id', '>=', first), compare('id', '<=', last)]),
  );
}

function sizeOf(query: Query): { comparisons: number; levels: number } {
  if (typeof query === 'boolean' || !('joint' in query)) return { comparisons: 1, levels: 1 };
  const sizes = query.operands.map(sizeOf);
  return {
    comparisons: sizes.reduce((sum, { comparisons }) => sum + comparisons, 0),
    levels: sizes.reduce((most, { levels }) => Math.max(most, levels), 0) + Math.ceil(Math.log2(sizes.length)),
  };
}

export function isSendable(query: Query): boolean {
  const { comparisons, levels } = sizeOf(query);
  return comparisons <= MOST_COMPARISONS && levels <= MOST_LEVELS;
}

/** Pimcore's AND binds no tighter than its OR, so every pair has its own parentheses. */
export function written(query: Query, hasFullNames: boolean): string {
  if (typeof query === 'boolean') return query ? 'id > 0' : 'id = 0';
  if ('joint' in query) {
    const { joint, operands } = query;
    const halves = [operands.slice(0, operands.length >> 1), operands.slice(operands.length >> 1)];
    return `(${halves.map((half) => written(joined(joint, half), hasFullNames)).join(` ${joint} `)})`;
  }
  const { operator, literal, negated } = query;
  const fullName = query.field.startsWith(OWN) ? query.field : `system_fields.${query.field}`;
  const field = hasFullNames ? fullName : query.field.replace(OWN, '');
  if (!negated) return `${field} ${operator} ${literal}`;
  const opposite = `${field} ${OPPOSITES[operator]} ${literal}`;
  return operator === '=' || operator === 'LIKE' ? opposite : `(${opposite} OR ${field} = NULL)`;
}
