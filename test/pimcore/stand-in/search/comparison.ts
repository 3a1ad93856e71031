import { searchFailed } from '../answers.ts';
import { isNumeric } from '../values.ts';

const DAY = /^\d{4}-\d\d-\d\d$/;
const MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:?\d\d)$/;

/** A longer text is not kept for comparing, so it counts as having no value. Full text still finds it. */
const LONGEST_TEXT = 1024;

const seconds = (pattern) => (text) => (pattern.test(text) ? Date.parse(text) / 1000 : Number.NaN);
const number = (text) => (isNumeric(text) ? Number(text) : Number.NaN);

/** How the search engine reads a value for each type of field. NaN is a refusal. */
const PARSERS = {
  integer: number,
  float: (text) => Math.fround(number(text)),
  boolean: (text) => ({ true: true, false: false, '': false })[text] ?? Number.NaN,
  day: seconds(DAY),
  moment: seconds(MOMENT),
  anyDate: (text) => (/^\d{5,}$/.test(text) ? Number(text) : Date.parse(text)) / 1000,
};

const ORDERS = {
  '=': (held, wanted) => held === wanted,
  '<': (held, wanted) => held < wanted,
  '<=': (held, wanted) => held <= wanted,
  '>': (held, wanted) => held > wanted,
  '>=': (held, wanted) => held >= wanted,
};

export function wildcard(pattern) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const source = pattern.replace(/\\(.)|(\*+)|(\?)|./gsu, (character, escaped, any, one) => {
    if (any || one) return any ? '.*' : '.';
    return literal(escaped ?? character);
  });
  return new RegExp(`^${source}$`, 'isu');
}

/** A test of one field. A list matches if any member does, and a negation matches what has no value at all. */
export function comparison(field, operator, { kind = 'string', value }) {
  if (operator === '!=' || operator === 'not like') {
    const test = comparison(field, operator === '!=' ? '=' : 'like', { kind, value });
    return (element) => !test(element);
  }
  const read =
    field.type === 'text' ? (element) => field.read(element).filter((text) => text.length <= LONGEST_TEXT) : field.read;
  const isAbsent = (element) => read(element).length === 0;
  if (kind === 'null') return isAbsent;
  if (kind === 'empty') {
    const isBlank = comparison(field, '=', { value: '' });
    return (element) => isAbsent(element) || isBlank(element);
  }
  if (field.type === 'group') return () => false;

  const parse = PARSERS[field.type];
  if (operator === 'like') {
    if (parse) throw searchFailed(`a wildcard cannot be used on a field of type ${field.type}`);
    const pattern = wildcard(value);
    return (element) => read(element).some((held) => pattern.test(held));
  }
  const wanted = parse ? parse(value) : value;
  if (Number.isNaN(wanted)) throw searchFailed(`[${value}] cannot be read for a field of type ${field.type}`);
  const holds = ORDERS[operator];
  return (element) => read(element).some((held) => holds(held, wanted));
}
