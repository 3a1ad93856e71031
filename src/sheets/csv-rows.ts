import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { StewardError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import { unguard } from './formula-guard.ts';
import { type Row, tidyCell } from './sheet.ts';

const MOST_ROW_MEGABYTES = 10;

interface Dialect {
  separator: string;
  /** How many cells most rows have. Any number reads the same, but the right one is faster. */
  width: number;
}

function unclosedQuote(row: number): StewardError {
  return new StewardError(
    'bad_file',
    `Row ${row} opens a quote (") that is not closed. Close it; a quote inside a quoted cell is written twice ("").`,
  );
}

function tooLong(row: number): StewardError {
  const cause = `Row ${row} is past the limit of ${MOST_ROW_MEGABYTES} MB. Is a quote (") in it not closed?`;
  return new StewardError('too_large', cause);
}

/** `raw` is the row as the file has it, which shows whether a leading quote is content or a fault of quoting. */
function tidy(cell: string, raw: string, row: number): string {
  let text = cell.trim();
  if (text.startsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`)) {
    // Spaces followed the closing quote, or the quote ran on into later rows until another cell's quote ended it.
    if (text !== cell && text.endsWith('"')) text = text.slice(1, -1).trim();
    else if (/[\r\n]/.test(text)) throw unclosedQuote(row);
  }
  // `="0017"` is how exports keep a spreadsheet from dropping zeros.
  if (text.startsWith('="')) text = text.match(/^="([^"]*)"$/)?.[1]?.trim() ?? text;
  return tidyCell(unguard(text));
}

/** The rows of delimited text that hold anything. */
export async function* csvRows(text: AsyncIterable<string> | Iterable<string>, dialect: Dialect): AsyncGenerator<Row> {
  const parser = parse({
    delimiter: dialect.separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    raw: true,
    skip_records_with_error: true,
    max_record_size: MOST_ROW_MEGABYTES * 1024 * 1024,
    ignore_last_delimiters: LIMITS.sheetColumns + 1,
  });
  // A fault goes in line with the rows, since a stream that fails drops those that it still holds.
  parser.on('skip', (fault) => parser.push(fault));
  // csv-parse builds an error for each row that is not as wide as its first, so a blank row 0 sets the width.
  parser.write(`${dialect.separator.repeat(dialect.width - 1)}\n`);
  const records: AsyncIterable<{ record: string[]; raw: string } | CsvError> = pipeline(text, parser, () => {});
  let number = -1;
  for await (const parsed of records) {
    number++;
    if (parsed instanceof CsvError)
      throw parsed.code === 'CSV_MAX_RECORD_SIZE' ? tooLong(number) : unclosedQuote(number);
    const cells = parsed.record.map((cell) => tidy(cell, parsed.raw, number));
    // All that lies past the limit of columns comes as one cell.
    if (cells[LIMITS.sheetColumns]?.replaceAll(dialect.separator, '').trim() === '') cells.pop();
    while (cells.at(-1) === '') cells.pop();
    if (cells.length) yield { number, cells };
  }
}
