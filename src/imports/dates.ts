import { fold } from '../protocol/text.ts';
import { momentOf } from '../sheets/xlsx/serial-dates.ts';
import type { Readings } from './readings.ts';

export type DateOrder = 'dmy' | 'mdy';

/** Each reading is `YYYY-MM-DD`. */
type DateReadings = Readings<DateOrder, string> & {
  /** It has a time of day other than midnight, which a date cannot hold. */
  timed: boolean;
};

const LONGEST = 50;
const TIME = /(?:t|,? )(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?) ?(?:z|utc|[-+]\d\d:?\d\d)?$/;
const MIDNIGHT = /^(?:[0:.]+|12[0:.]+ ?am)$/;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
/** Stricter, since `1.2.10` and `10-12-14` are more often a version and sizes. */
const SHORT_YEAR_LAST = /^(\d\d?(?=\/)|\d\d(?=\.\d\d))([/.])(\d\d?)\2(\d\d)$/;
const DAY_THEN_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|er)?[-./ ]*(?:de )?(?<month>[a-z]+)[-.,/ ]*(?:de )?(?<year>\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^(?<month>[a-z]+)[-./ ]+(?<day>\d\d?)(?:st|nd|rd|th)?[-,/ ]+(?<year>\d{4}|\d\d)$/;
const WEEKDAY = /^[a-z]+\.?, /;

let monthNames: [string, number][] | undefined;

/** A month's name or its beginning, in one of the common Western languages. */
function monthNamed(word: string): number {
  monthNames ??= ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'].flatMap((language) => {
    const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month): [string, number] => [
      fold(format.format(Date.UTC(2000, month))),
      month + 1,
    ]);
  });
  if (word === 'mrz' || word === 'mrt') return 3;
  const months = new Set(monthNames.flatMap(([name, month]) => (name.startsWith(word) ? month : [])));
  return word.length >= 3 && months.size === 1 ? Math.min(...months) : 0;
}

function isoDate(yearText: string, month: number, day: number): string | undefined {
  const short = Number(yearText);
  const year = yearText.length === 4 ? short : short + (short < 50 ? 2000 : 1900);
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

function readDay(text: string): Readings<DateOrder, string> | undefined {
  const [, firstYear, , month, day] = text.match(YEAR_FIRST) ?? [];
  if (firstYear) {
    const date = isoDate(firstYear, Number(month), Number(day));
    return { dmy: date, mdy: date };
  }
  const [, one, , other, year] = text.match(YEAR_LAST) ?? text.match(SHORT_YEAR_LAST) ?? [];
  if (year) return { dmy: isoDate(year, Number(other), Number(one)), mdy: isoDate(year, Number(one), Number(other)) };
  const named = (text.match(DAY_THEN_NAME) ?? text.match(NAME_THEN_DAY))?.groups;
  if (!named?.year || !named.month) return undefined;
  const date = isoDate(named.year, monthNamed(named.month), Number(named.day));
  return { dmy: date, mdy: date };
}

/** Reads `2024-02-01`, `1/2/24`, `01.02.2024`, `1 Feb 2024`, `February 1, 2024` and the like, in either order. */
export function readDate(cell: string): DateReadings | undefined {
  if (cell.length > LONGEST || cell.length < 6 || !/\d\d/.test(cell)) return undefined;
  const text = fold(cell).replace(WEEKDAY, '');
  const time = text.match(TIME);
  const readings = readDay(text.slice(0, time?.index));
  if (!readings?.dmy && !readings?.mdy) return undefined;
  return { ...readings, timed: time?.[1] !== undefined && !MIDNIGHT.test(time[1]) };
}

/** A date that has lost its format in a spreadsheet shows as a count of days. These are the years 1954 to 2119. */
export function readDayCount(cell: string): string | undefined {
  return /^[2-7]\d{4}$/.test(cell) ? momentOf(Number(cell), false)?.slice(0, 10) : undefined;
}
