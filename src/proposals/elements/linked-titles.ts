import { type CatalogReader, inBatches } from '../../catalog/catalog.ts';
import { membersOf } from '../../catalog/elements.ts';
import type { FieldTarget } from '../../catalog/fields.ts';
import type { CatalogElement } from '../../protocol/elements.ts';
import { readPath } from '../../protocol/field-path.ts';
import { targetTypeOf } from '../../protocol/links.ts';

/** The titles of what one batch of elements links to, for the fields that formulas read as text. */
export class LinkedTitles {
  readonly #wanted = new Map<string, { type: 'object' | 'asset'; titles: Map<number, string> }>();

  constructor(private readonly catalog: CatalogReader) {}

  want({ path, field }: FieldTarget): (id: number) => string | undefined {
    const wanted = this.#wanted.get(path) ?? { type: targetTypeOf(field) ?? 'object', titles: new Map() };
    this.#wanted.set(path, wanted);
    return (id) => wanted.titles.get(id);
  }

  async load(elements: readonly CatalogElement[]): Promise<void> {
    for (const [path, { type, titles }] of this.#wanted) {
      titles.clear();
      const linked = new Set(elements.flatMap((element) => membersOf(readPath(element, path)) as number[]));
      for (const ids of inBatches([...linked])) {
        for (const [id, { title }] of await this.catalog.of(type).getElements(ids, { withoutTags: true }))
          titles.set(id, title);
      }
    }
  }
}
