const QUARTER_HOUR = 15 * 60;
const DAY = 24 * 60 * 60;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** Seconds ahead of UTC, at that moment. */
function offsetIn(timeZone: string, seconds: number): number {
  const clock = clocks.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  clocks.set(timeZone, clock);
  const [, sign, hours = 0, minutes = 0, rest = 0] =
    /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(clock.format(seconds * 1000)) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(rest));
}

/**
 * Pimcore keeps a date as a moment: midnight at the server, or in the browser of whoever typed it. So a moment on a
 * full quarter of an hour stands for the day that begins nearest to it. Any other is an actual time, and keeps its day.
 */
export function dayOf(seconds: number, timeZone: string): string {
  const local = seconds + offsetIn(timeZone, seconds);
  const meant = seconds % QUARTER_HOUR === 0 ? local + DAY / 2 - 1 : local;
  return new Date(meant * 1000).toISOString().slice(0, 10);
}

export function startOfDay(day: string, timeZone: string): number {
  const inUtc = Date.parse(day) / 1000;
  return inUtc - offsetIn(timeZone, inUtc - offsetIn(timeZone, inUtc));
}

/** Undefined past the years that have four digits. */
export function daysAfter(day: string, days: number): string | undefined {
  const moment = new Date(Date.parse(day) + days * DAY * 1000).toISOString();
  return /^\d{4}-/.test(moment) ? moment.slice(0, 10) : undefined;
}
