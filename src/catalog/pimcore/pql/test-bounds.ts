import type { Member } from '../../elements.ts';
import type { Test } from '../../pql/bind-comparison.ts';
import { daysAfter } from '../schema/days.ts';
import type { Indexed } from '../schema/stored-class.ts';
import { atMost, type Bounds, exactly, joinedBounds, UNKNOWN } from './bounds.ts';
import { allOf, anyOf, compare, isFilled, isQuotable, isSet, MOST_COMPARISONS, not, type Operator } from './query.ts';

const LONGEST_TEXT = 256;
/** No time zone moves a date further. */
const DAYS_OF_DOUBT = 2;

type Sign = '=' | '<' | '<=' | '>' | '>=';
type Single = (operator: Sign | 'like', value: Member) => Bounds;

const UNSAYABLE = /[\p{Cc}\p{Cs}\\'"]/gu;
const upward = (operator: Sign): boolean => operator.startsWith('>');

/** The engine ignores the case of ASCII letters only. A character that cannot be said is asked for as any one. */
function likeBounds(name: string, pattern: string): Bounds {
  const vague = pattern
    .replace(/\\(.)/gsu, '?')
    .replace(/\P{ASCII}/gu, (letter) => (letter.toLowerCase() === letter.toUpperCase() ? letter : '?'));
  const may = compare(name, 'LIKE', isQuotable(vague) ? vague : vague.replace(UNSAYABLE, '?'));
  return { may, must: isQuotable(pattern) && compare(name, 'LIKE', pattern) };
}

export function textBounds(name: string, operator: Sign | 'like', value: Member): Bounds {
  const text = String(value);
  if (text.length > LONGEST_TEXT || text === '') return UNKNOWN;
  // A cleared text is often stored as "", which only this matches.
  if (operator === 'like' && /^\*+$/.test(text)) return exactly(isFilled(name));
  if (operator === 'like') return likeBounds(name, text);
  if (operator !== '=') return UNKNOWN;
  if (isQuotable(text)) return exactly(compare(name, '=', text));
  return atMost(compare(name, 'LIKE', text.replace(UNSAYABLE, '?')));
}

export function integerBounds(name: string, operator: Sign | 'like', value: Member): Bounds {
  const number = Number(value);
  if (operator === 'like' || Math.abs(number) >= 2 ** 31 - 1) return UNKNOWN;
  if (Number.isInteger(number)) return exactly(compare(name, operator, number));
  if (operator === '=') return exactly(false);
  return exactly(upward(operator) ? compare(name, '>=', Math.ceil(number)) : compare(name, '<=', Math.floor(number)));
}

/** The index keeps seven digits, so it cannot tell a number from its closest neighbours. */
function floatBounds(name: string, operator: Sign | 'like', value: Member): Bounds {
  const size = Math.abs(Number(value));
  if (operator === 'like' || size > 1e30 || (size !== 0 && size < 1e-30)) return UNKNOWN;
  if (operator === '=') return atMost(compare(name, '=', value));
  const [strict, loose]: [Operator, Operator] = upward(operator) ? ['>', '>='] : ['<', '<='];
  return { may: compare(name, loose, value), must: compare(name, strict, value) };
}

function dateBounds({ name, kind }: Indexed, operator: Sign | 'like', value: Member): Bounds {
  if (operator === 'like') return UNKNOWN;
  const [early, late] = [-DAYS_OF_DOUBT, DAYS_OF_DOUBT].map((days) => daysAfter(String(value), days));
  if (!early || !late) return UNKNOWN;
  const at = (sign: Sign, day: string): Bounds['may'] =>
    compare(name, sign, kind === 'day' ? day : `${day}T00:00:00+00:00`);
  if (operator === '=') return atMost(allOf([at('>=', early), at('<=', late)]));
  return upward(operator)
    ? { may: at('>=', early), must: at('>', late) }
    : { may: at('<=', late), must: at('<', early) };
}

/** A test of several values is one of each. Past what can be sent, `otherwise` is all that is known. */
export function eachValue(test: Exclude<Test, { operator: 'present' }>, single: Single, otherwise = UNKNOWN): Bounds {
  if (test.operator !== 'in') return single(test.operator, test.value);
  if (test.values.length > MOST_COMPARISONS) return otherwise;
  return joinedBounds(
    'or',
    test.values.map((value) => single('=', value)),
  );
}

function ownBounds(index: Indexed, test: Test): Bounds {
  const { name, kind } = index;
  if (test.operator === 'present') {
    if (kind === 'flag') return UNKNOWN;
    // A long text counts as none.
    if (kind === 'prose') return { may: true, must: isFilled(name) };
    return exactly(kind === 'text' || kind === 'keyword' ? isFilled(name) : isSet(name));
  }
  const single: Single = (operator, value) => {
    switch (kind) {
      case 'text':
      case 'keyword':
        return textBounds(name, operator, value);
      case 'prose': {
        const short = textBounds(name, operator, value);
        return operator === '=' ? short : { ...short, may: anyOf([short.may, not(isFilled(name))]) };
      }
      case 'integer':
        return integerBounds(name, operator, value);
      case 'float':
        return floatBounds(name, operator, value);
      case 'flag':
        // The index may hold false where nothing is set.
        return (value ? exactly : atMost)(compare(name, '=', value));
      default:
        return dateBounds(index, operator, value);
    }
  };
  return eachValue(test, single, atMost(ownBounds(index, { operator: 'present' }).may));
}

/** Of the elements that have a value here which passes the test. */
export function testBounds(index: Indexed | undefined, test: Test): Bounds {
  if (!index) return UNKNOWN;
  const own = ownBounds(index, test);
  const { onlyIf, fallsBack } = index;
  const bounds = onlyIf ? joinedBounds('and', [own, textBounds(onlyIf.name, '=', onlyIf.value)]) : own;
  return fallsBack ? atMost(bounds.may) : bounds;
}
