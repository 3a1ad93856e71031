import type { Readings } from './readings.ts';
import { unitNamed } from './units.ts';

export type DecimalMark = 'point' | 'comma';

type NumberReadings = Readings<DecimalMark, number> & {
  /** What stands before or after the figure, such as `€` or `kg`. */
  unit: string | undefined;
};

const LONGEST = 60;
const PARTS =
  /^([-+]?)([\p{L}\p{Sc}]{0,4}) ?([-+]?)([\d.,][\d.,' ]*?(?:e[-+]?\d{1,3})?)(-?) ?([\p{L}\p{Sc}%°][\p{L}\p{Sc}²³/]{0,5})?$/iu;

/** Digits in groups of three, or in the Indian manner, or not grouped; then decimals and an exponent. */
function figurePattern(mark: string, grouping: string): RegExp {
  const whole = `\\d*|[1-9]\\d{0,2}([${grouping}' ])\\d{3}(?:\\2\\d{3})*|[1-9]\\d?(?:,\\d{2})+,\\d{3}`;
  return new RegExp(`^(${whole})(?:[${mark}](\\d+))?(e[-+]?\\d+)?$`, 'i');
}

const FIGURES = { point: figurePattern('.', ','), comma: figurePattern(',', '.') };

function readFigure(figure: string, mark: DecimalMark, sign: number): number | undefined {
  const [, whole, , decimals = '', exponent = ''] = figure.match(FIGURES[mark]) ?? [];
  if (whole === undefined || (mark === 'comma' && whole.includes(','))) return undefined;
  const value = sign * Number(`0${whole.replace(/\D/g, '')}.${decimals}${exponent}`);
  // Past this, a double would change the digits.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER || (exponent && Number.isFinite(value)) ? value : undefined;
}

/** Reads `1.355,90`, `1 200`, `-5`, `(5)`, `€ 12.50`, `12,- €` and the like, with either decimal mark. */
export function readNumber(cell: string): NumberReadings | undefined {
  if (cell.length > LONGEST || !/[\d０-９]/.test(cell)) return undefined;
  if (/^\d{1,15}$/.test(cell)) return { point: Number(cell), comma: Number(cell), unit: undefined };
  const plain = cell
    .replace(/[＄-９￥]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .replace(/(\d)[.,]--?(?![\d-])/, '$1')
    .replace(/^\((.*)\)$/, '-$1');
  const [, first, before, second, figure, last, after] = plain.match(PARTS) ?? [];
  const signs = `${first}${second}${last}`;
  if (!figure || signs.length > 1 || (before && after)) return undefined;
  const sign = signs === '-' ? -1 : 1;
  const point = readFigure(figure.trimEnd(), 'point', sign);
  const comma = readFigure(figure.trimEnd(), 'comma', sign);
  if (point === undefined && comma === undefined) return undefined;
  const written = before || after;
  return { point, comma, unit: written ? (unitNamed(written) ?? written) : undefined };
}
