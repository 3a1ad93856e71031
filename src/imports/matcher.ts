import { elementsInOrder } from '../catalog/elements.ts';
import { joinPath, readPath, tidyPath } from '../protocol/field-path.ts';
import type { Row } from '../sheets/sheet.ts';
import { composed } from './cell-reader.ts';
import { cellOf, columnReader } from './column-reader.ts';
import type { ImportPlan } from './plan.ts';
import type { Finder } from './relation-reader.ts';
import { quoted } from './survey.ts';

/** The object that a row is, if any. A problem is a phrase that follows the label of the key column's field. */
type Match = { id: number | undefined } | { problem: string };

type Holders = ReadonlyMap<string | number, number[]>;

/** Finds the object of each row, batch by batch, and notices a row that repeats an earlier one. */
export class Matcher {
  /** The first row that names each object, be it good or bad. */
  readonly rowsById = new Map<number, number>();
  readonly #rowsByNewKey = new Map<string, number>();
  #index: Holders | undefined;

  constructor(
    private readonly catalog: Finder,
    private readonly plan: ImportPlan,
  ) {}

  async match(rows: readonly Row[]): Promise<Match[]> {
    const { key } = this.plan;
    const readKey = await columnReader(this.catalog, key, rows);
    const isByKey = key.target.path === 'key';
    const cells = rows.map((row) => cellOf(row, key));
    const holders = isByKey
      ? await this.#lookUp('key', [...cells, ...cells.map(composed)])
      : await this.#indexOfField();
    const paths = rows.map((row) => (isByKey ? this.#pathOf(row) : undefined));
    const shared = paths.flatMap((path, index) => (path && holders.get(cells[index] ?? '')?.[1] ? path : []));
    const byPath = await this.#lookUp('path', shared);

    return rows.map((row, index) => {
      const cell = cellOf(row, key);
      if (!cell) return { problem: 'is blank, and each row needs one' };
      const read = isByKey && holders.has(cell) ? { value: cell } : readKey(row);
      if ('problem' in read) return read;
      const path = paths[index];
      const ids = byPath.get(path ?? '') ?? holders.get(String(read.value)) ?? [];
      return this.#claim(row, ids, path ?? String(read.value));
    });
  }

  #claim(row: Row, ids: readonly number[], newKey: string): Match {
    const { key, definition } = this.plan;
    const shown = quoted(cellOf(row, key));
    const [id, another] = ids;
    if (another !== undefined) {
      for (const each of ids) if (!this.rowsById.has(each)) this.rowsById.set(each, 0);
      return key.target.path === 'key'
        ? { problem: `${shown} is in several folders. Map a column to folder, to say which` }
        : { problem: `${shown} belongs to ${ids.length} objects of ${definition.name}` };
    }
    const earlier = id === undefined ? this.#rowsByNewKey.get(newKey) : this.rowsById.get(id);
    if (earlier) return { problem: `${shown} is in row ${earlier} too` };
    if (id === undefined) this.#rowsByNewKey.set(newKey, row.number);
    else this.rowsById.set(id, row.number);
    return { id };
  }

  /** Folders can share a key, and then the row's folder decides. */
  #pathOf(row: Row): string | undefined {
    const { key, columns, definition } = this.plan;
    const column = columns.find(({ target }) => target.path === 'folder');
    return column && joinPath(tidyPath(cellOf(row, column) || definition.name), cellOf(row, key));
  }

  async #lookUp(path: string, values: string[]): Promise<Holders> {
    const { isNewClass, definition } = this.plan;
    return isNewClass || !values.length ? new Map() : this.catalog.lookUp(definition.name, path, values);
  }

  /** Made in one pass, since the catalogue would scan the class again for each batch. */
  async #indexOfField(): Promise<Holders> {
    if (this.#index) return this.#index;
    const index = new Map<string, number[]>();
    for await (const ids of this.catalog.findIds({ className: this.plan.definition.name })) {
      for (const object of await elementsInOrder(this.catalog, ids)) {
        const value = composed(String(readPath(object, this.plan.key.target.path) ?? '').trim());
        if (value && !index.get(value)?.push(object.id)) index.set(value, [object.id]);
      }
    }
    this.#index = index;
    return index;
  }
}
