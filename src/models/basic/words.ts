import { cut, fold } from '../../protocol/text.ts';

interface Word {
  /** In lower case and without accents. Grammar is matched on this. */
  text: string;
  /** The same for a singular and its plural, and for British and American spelling. Names are matched on this. */
  stem: string;
  /** As it was written, without its quotes. */
  raw: string;
  start: number;
  end: number;
  quoted: boolean;
}

/** A request that basic mode will not act on. Its message is the whole reply, in Markdown. */
export class Refusal extends Error {}

const WORD = new RegExp(
  [
    String.raw`["“„](?<double>(?:[^"“”\\]|\\.)+)["“”]`,
    String.raw`(?<!\S)['‘](?<single>[^'‘’]+)['’](?![\p{L}\d])`,
    String.raw`\d{4}-\d\d-\d\d(?!\d)|(?:(?<![^\s=<>])-|(?<!\S)\.)?\d+(?:[.,]\d+)*|(?<=\d)[-–](?=\d)`,
    String.raw`n['’]t\b|\p{L}(?:(?!n['’]t\b)[\p{L}\p{M}\p{N}])*`,
    String.raw`[<>!]=|!(?=\p{L})|(?<!\S)-(?=\p{L})|[^\s.,;:!?()'‘’"“”„_/–—-]`,
  ].join('|'),
  'giu',
);

const SAME = new Map(
  Object.entries({
    '€': 'eur',
    euro: 'eur',
    $: 'usd',
    dollar: 'usd',
    '£': 'gbp',
    grey: 'gray',
    aluminium: 'aluminum',
    tyre: 'tire',
    priced: 'price',
    costing: 'cost',
    colored: 'color',
    coloured: 'color',
    percent: '%',
    kilometer: 'km',
  }),
);

function stemOf(text: string): string {
  const stem = text
    .replace(/(?<=..)ies?$/, 'y')
    .replace(/(?<=.(?:[sxzo]|[cs]h))es?$/, '')
    .replace(/(?<=.[^s])s$/, '')
    .replace(/(?<=...)our$/, 'or')
    .replace(/(?<=..[tb])re$/, 'er');
  return SAME.get(stem) ?? stem;
}

/** Punctuation is dropped. Any other sign is a word, so that it has to be understood. */
function wordsOf(source: string): Word[] {
  return [...source.matchAll(WORD)].map((match) => {
    const inner = match.groups?.double?.replace(/\\(["\\])/g, '$1') ?? match.groups?.single;
    const raw = inner ?? match[0];
    const text = fold(raw)
      .replace(/^n['’]t$/, 'not')
      .replace(/^&$/, 'and');
    const isRange = /^[-–]$/.test(raw) && /\d/.test(source.charAt(match.index - 1));
    const place = { start: match.index, end: match.index + match[0].length, quoted: inner !== undefined };
    return { text: isRange ? 'to' : text, stem: isRange ? 'to' : stemOf(text), raw, ...place };
  });
}

export function stemsOf(source: string): string[] {
  return wordsOf(source).map(({ stem }) => stem);
}

/** Words that ask for nothing by themselves. */
export const FILLERS = new Set(
  `a all an and any are be built by can could display do does find for from get give has have having hello hey hi i in is
  just kindly list look made me my need of on only our please produced search see show thank thanks that the there to
  want was we were what where which whose with would you`.split(/\s+/),
);

export const PRONOUNS = new Set(['them', 'they', 'those', 'these', 'their', 'its', 'ones']);

/** The words of a request, with ways to look at a place in them. */
export class Sentence {
  readonly words: Word[];

  constructor(readonly source: string) {
    this.words = wordsOf(source);
  }

  /** Empty past the end and for a quoted phrase, which is never grammar. */
  text(at: number): string {
    const word = this.words[at];
    return word && !word.quoted ? word.text : '';
  }

  /** Where the longest of the phrases, which `|` separates, ends if one begins here. */
  after(at: number, phrases: string): number | undefined {
    const found = phrases
      .split('|')
      .map((phrase) => phrase.split(' '))
      .filter((parts) => parts.every((part, index) => this.text(at + index) === part));
    return found.length ? at + Math.max(...found.map((parts) => parts.length)) : undefined;
  }

  skip(at: number, phrases: string): number {
    const end = this.after(at, phrases);
    return end === undefined ? at : this.skip(end, phrases);
  }

  /** Where the words end but for closing thanks, and no sooner than `least`. */
  endOfRequest(least: number): number {
    let end = this.words.length;
    while (end > least && /^(please|thanks|thank|you)$/.test(this.text(end - 1))) end -= 1;
    return end;
  }

  /** Every run of unquoted words that begins here, longest first. */
  runs(at: number): { key: string; end: number }[] {
    const runs: { key: string; end: number }[] = [];
    for (let end = at; end < at + 10 && this.text(end); end++) {
      const stem = this.words[end]?.stem ?? '';
      runs.unshift({ key: runs[0] ? `${runs[0].key} ${stem}` : stem, end: end + 1 });
    }
    return runs;
  }

  /** The words from `at` up to `end`, as they were written. */
  slice(at: number, end: number): string {
    return this.source.slice(this.words[at]?.start ?? this.source.length, this.words[end - 1]?.end);
  }

  number(at: number): number | undefined {
    const isNumber = /^-?(\d{1,15}|\d{1,3}(,\d{3}){1,4})(\.\d{1,6})?$/.test(this.text(at));
    return isNumber ? Number(this.text(at).replaceAll(',', '')) : undefined;
  }
}

/** Text that Markdown shows as it is, on one line. */
export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~&#]|:(?=\/\/)|(?<=www)\.|@/gi, '\\$&');
}

export function quoted(text: string): string {
  return `“${plain(cut(text, 80))}”`;
}

export function code(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

/** A label as it is written inside a sentence. An abbreviation keeps its capitals. */
export function inSentence(label: string): string {
  return label.replace(/(?<!\p{L})\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase());
}
