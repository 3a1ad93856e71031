import { BATCH_SIZE } from '../src/catalog/catalog.ts';

// Every proposal adds one amount to the stock of a whole shelf. All stocks begin at 0, so the products of a shelf
// differ only after half a write, and their stock is the sum of the amounts that were applied and not taken back.

export const SHELVES = [0, 1, 2, 3];
/** More than the engine writes at a time, so that a kill can fall between two writes of one approval. */
export const SHELF_SIZE = 3 * BATCH_SIZE;

interface Raise {
  shelf: number;
  amount: number;
}

export function shelvesAsCsv(): string {
  const rows = SHELVES.flatMap((shelf) => Array.from({ length: SHELF_SIZE }, (_, at) => `P${shelf}-${at},${shelf},0`));
  return ['sku,shelf,stock', ...rows].join('\n');
}

export function summaryOf({ shelf, amount }: Raise): string {
  return `Shelf ${shelf} gains ${amount}`;
}

export function raiseIn(summary: string): Raise {
  const [shelf, amount] = summary.match(/\d+/g)?.map(Number) ?? [];
  return { shelf: shelf ?? Number.NaN, amount: amount ?? Number.NaN };
}
