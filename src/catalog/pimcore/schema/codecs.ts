import type { Value } from '../../../protocol/elements.ts';
import { dayOf, startOfDay } from './days.ts';
import type { Codec } from './stored-class.ts';

const LAST_SECOND = Date.parse('9999-12-31') / 1000;

function partOf(sent: unknown, name: string): unknown {
  return sent instanceof Object ? (sent as Record<string, unknown>)[name] : undefined;
}

/** PHP sends a list with gaps as a map. */
function membersIn(sent: unknown): unknown[] {
  return sent instanceof Object ? Object.values(sent) : [];
}

function listOf<Member extends string | number>(members: (Member | null)[]): Value | null {
  const held = members.filter((member) => member !== null);
  return held.length ? (held as Value) : null;
}

function textIn(sent: unknown): string | null {
  return (typeof sent === 'string' || typeof sent === 'number') && sent !== '' ? String(sent) : null;
}

/** A decimal comes as text. */
function numberIn(sent: unknown): number | null {
  const number = Number(textIn(sent) ?? Number.NaN);
  return Number.isFinite(number) ? number : null;
}

function idIn(sent: unknown): number | null {
  return numberIn(partOf(sent, 'id')) || null;
}

function secondsIn(sent: unknown): number | null {
  const seconds = numberIn(sent) ?? Date.parse(textIn(sent) ?? '') / 1000;
  return Math.abs(seconds) <= LAST_SECOND ? seconds : null;
}

/** Any value on one line. An element stands for itself by its path. */
function wordsFor(sent: unknown): string | null {
  if (!(sent instanceof Object)) return typeof sent === 'boolean' ? String(sent) : textIn(sent);
  const path = textIn(partOf(sent, 'fullPath'));
  if (path) return path;
  const isList = Array.isArray(sent);
  const parts = Object.entries(sent).flatMap(([name, part]) => {
    const words = wordsFor(part);
    return words === null ? [] : isList ? words : `${name}: ${words}`;
  });
  return parts.join(isList ? '; ' : ', ') || null;
}

const same = (value: Value | null): unknown => value;
const each = (value: Value | null, encode: (id: unknown) => unknown): unknown[] => membersIn(value).map(encode);

export const TEXT: Codec = { decode: textIn, encode: same };
export const NUMBER: Codec = { decode: numberIn, encode: same };
export const WORDS: Codec = { decode: wordsFor };
export const WORD_LIST: Codec = { decode: (sent) => listOf(membersIn(sent).map(wordsFor)) };

export const FLAG: Codec = {
  decode: (sent) => (typeof sent === 'boolean' ? sent : numberIn(sent) === null ? null : numberIn(sent) !== 0),
  encode: same,
};

export const TEXTS: Codec = { decode: (sent) => listOf(membersIn(sent).map(textIn)), encode: (value) => value ?? [] };

export const MOMENT: Codec = {
  decode(sent: unknown): Value | null {
    const seconds = secondsIn(sent);
    return seconds === null ? null : new Date(seconds * 1000).toISOString();
  },
};

/** Versions differ on whether a number is seconds, so an object's date is sent as text. Metadata takes only seconds. */
export function dateCodec(timeZone: string, sentAs: 'text' | 'seconds'): Codec {
  return {
    decode(sent: unknown): Value | null {
      if (typeof sent === 'string' && /^\d{4}-\d\d-\d\d$/.test(sent)) return sent;
      const seconds = secondsIn(sent);
      return seconds === null ? null : dayOf(seconds, timeZone);
    },
    encode: (value) => (value === null || sentAs === 'text' ? value : startOfDay(String(value), timeZone)),
  };
}

/** A quantity in another unit than the field's one is no number of that unit, and reads as empty. */
export function quantityCodec(unitId: string): Codec {
  const fits = (sent: unknown): boolean => textIn(partOf(sent, 'unitId')) === unitId;
  const amount = (sent: unknown): number | null => numberIn(partOf(sent, 'value'));
  return {
    decode: (sent) => (fits(sent) ? amount(sent) : null),
    encode: (value) => (value === null ? null : { value, unitId }),
    wouldLose: (sent) => (amount(sent) === null || fits(sent) ? undefined : `${amount(sent)} in another unit`),
  };
}

/** `units` has the abbreviations by id. */
export function quantityWords(units: ReadonlyMap<string, string>): Codec {
  return {
    decode(sent: unknown): Value | null {
      const [amount, unit] = [textIn(partOf(sent, 'value')), textIn(partOf(sent, 'unitId')) ?? ''];
      return amount && `${amount} ${units.get(unit) ?? unit}`.trim();
    },
  };
}

export function linkCodec(type: 'object' | 'asset'): Codec {
  return { decode: idIn, encode: (id) => (id === null ? null : { id, type }) };
}

export const OBJECT_LINKS: Codec = {
  decode: (sent) => listOf(membersIn(sent).map(idIn)),
  encode: (ids) => each(ids, (id) => ({ id, type: 'object' })),
};

export const GALLERY: Codec = {
  decode: (sent) => listOf(membersIn(sent).map((item) => idIn(partOf(item, 'image')))),
  encode: (ids) => each(ids, (id) => ({ image: { id, type: 'asset' }, hotspots: [], marker: [], crop: [] })),
  wouldLose(sent: unknown): string | undefined {
    const marks = membersIn(sent).flatMap((item) => ['hotspots', 'marker', 'crop'].map((name) => partOf(item, name)));
    return marks.some((mark) => membersIn(mark).length) ? 'hotspots, markers or crops' : undefined;
  },
};
