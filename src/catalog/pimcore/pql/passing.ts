import type { Member } from '../../elements.ts';
import type { Test } from '../../pql/bind-comparison.ts';

const DAY_LENGTH = 'YYYY-MM-DD'.length;
const ANY = Symbol('*');
const ONE = Symbol('?');

const lowered = (text: string): string => text.toLowerCase().replaceAll('ς', 'σ');

/** Numbers by size, and texts by code point. */
export function order(a: Member, b: Member): number {
  if (typeof a !== 'string' || typeof b !== 'string') return Number(a) - Number(b);
  let at = 0;
  while (at < a.length && a[at] === b[at]) at += 1;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** Goes back only to the latest `*`. A regular expression with many of them would take exponential time. */
function like(pattern: string): (value: Member) => boolean {
  const parts = [...lowered(pattern).matchAll(/\\(.)|./gsu)].map(
    ([part, escaped]) => escaped ?? (part === '*' ? ANY : part === '?' ? ONE : part),
  );
  return (value) => {
    const letters = [...lowered(String(value))];
    let [at, part, star, taken] = [0, 0, -1, 0];
    while (at < letters.length) {
      if (parts[part] === ANY) [star, taken] = [part++, at];
      else if (parts[part] === ONE || parts[part] === letters[at]) [at, part] = [at + 1, part + 1];
      else if (star < 0) return false;
      else [at, part] = [++taken, star + 1];
    }
    return parts.slice(part).every((rest) => rest === ANY);
  };
}

/** What a test means, for one value. A moment is compared with a date by its day. */
export function passing(test: Test, isMoment = false): (value: Member) => boolean {
  const dayOf = (value: Member): string => String(value).slice(0, DAY_LENGTH);
  if (test.operator === 'present') return () => true;
  if (test.operator === 'in') {
    const wanted = new Set(test.values);
    return (value) => wanted.has(value) || (isMoment && wanted.has(dayOf(value)));
  }
  const { operator, value: wanted } = test;
  const passes =
    operator === 'like'
      ? like(String(wanted))
      : (value: Member): boolean => {
          const side = order(value, wanted);
          return side === 0 ? operator.endsWith('=') : side < 0 === operator.startsWith('<');
        };
  return isMoment && String(wanted).length <= DAY_LENGTH ? (value) => passes(dayOf(value)) : passes;
}
