import assert from 'node:assert/strict';
import type { ClassDefinition } from '../src/protocol/classes.ts';
import type { CatalogElement, Value } from '../src/protocol/elements.ts';
import type { TestSteward } from '../test/steward.ts';

const LISTS = ['objects', 'assets', 'documents', 'tags', 'templates', 'target-groups'];
const PAGE = 1_000;

/** An element with its values by field path, `key`, `folder`, `published` and `tags` among them. */
export interface Item extends CatalogElement {
  values: Record<string, Value | undefined>;
}

export async function readList<Entry>(steward: TestSteward, path: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (let offset = 0; ; offset += PAGE) {
    const { total, items } = await steward.get(path, { offset, limit: PAGE });
    entries.push(...items);
    if (offset + PAGE >= total) return entries;
  }
}

function withValues(element: CatalogElement): Item {
  const { key, folder, published, tags, data } = element;
  const paths = Object.entries(data).flatMap(([name, value]) =>
    typeof value === 'object' && !Array.isArray(value)
      ? Object.entries(value).map(([variant, own]) => [variant ? `${name}.${variant}` : name, own])
      : [[name, value]],
  );
  return { ...element, values: { ...Object.fromEntries(paths), key, folder, published, tags } };
}

/** The whole catalogue at one moment, as the API gives it. */
export class Snapshot {
  private constructor(
    readonly items: readonly Item[],
    readonly classes: readonly Pick<ClassDefinition, 'name' | 'fields'>[],
  ) {}

  static async take(steward: TestSteward): Promise<Snapshot> {
    const lists = await Promise.all(LISTS.map((list) => readList<CatalogElement>(steward, `/${list}`)));
    const classes = await readList<ClassDefinition>(steward, '/classes');
    return new Snapshot(
      lists.flat().map(withValues),
      classes.map(({ name, fields }) => ({ name, fields })),
    );
  }

  all(className: string, matches: (values: Item['values']) => unknown = () => true): Item[] {
    return this.items.filter((item) => item.className === className && matches(item.values));
  }

  one(className: string, field: string, value: Value): Item {
    const [found] = this.all(className, (values) => values[field] === value);
    return found ?? assert.fail(`The demo has no ${className} whose ${field} is ${value}.`);
  }

  car(stockNumber: string): Item {
    return this.one('Car', 'stock_number', stockNumber);
  }

  carsOf(manufacturer: string): Item[] {
    const { id } = this.one('Manufacturer', 'name', manufacturer);
    return this.all('Car', (car) => car.manufacturer === id);
  }
}
