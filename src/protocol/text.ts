/** Shortens text to at most `length` UTF-16 units, the mark included, and never inside a surrogate pair. */
export function cut(text: string, length: number, mark = '…'): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, Math.max(0, length - mark.length));
  return kept.replace(/[\ud800-\udbff]$/, '') + mark;
}

export function oneLine(text: string, length: number): string {
  return cut(text.replace(/\s+/g, ' ').trim(), length);
}

const UNDECOMPOSED: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

/** The form in which text is compared when case and accents must not matter. */
export function fold(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter] ?? letter);
}

/** `count(1200, 'car')` is "1,200 cars". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? singular : plural}`;
}

const LIST = new Intl.ListFormat('en-GB');

/** "a, b and c". */
export function listInWords(items: readonly string[]): string {
  return LIST.format(items);
}

/** "Stock age" for `stockAge`, `stock_age` or `stock-age`. */
export function nameInWords(name: string): string {
  const words = name.replace(/(?<=\p{Ll})\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`).replace(/[-_.]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
