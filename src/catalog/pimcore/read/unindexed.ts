import type { CatalogElement } from '../../../protocol/elements.ts';
import { readDetail } from '../write/detail.ts';
import { objectContent } from '../write/object-content.ts';
import { unlessRefused } from './answers.ts';
import { elementsOf, slotsAt } from './rows.ts';
import type { Source } from './source.ts';
import { fullPathOf } from './tree.ts';

/** Those among `ids` that Steward has just made. If the index lags, they would seem not to exist, and get no undo. */
export async function justMade(source: Source, ids: readonly number[]): Promise<CatalogElement[]> {
  const found: CatalogElement[] = [];
  for (const id of ids) {
    const stored = source.memory.created.get(id);
    const detail = stored && (await unlessRefused(readDetail(source.client, `/data-objects/${id}`)));
    if (!stored || !detail) continue;
    const { held, ancestor } = objectContent(detail, stored);
    const { published, creationDate, modificationDate } = detail;
    const facts = {
      fullpath: fullPathOf(detail),
      classname: stored.definition.name,
      published,
      creationDate,
      modificationDate,
    };
    const cells = slotsAt(stored).map((slot) => {
      const objectId = ancestor?.(slot);
      return { ...slot.column, value: held(slot), inheritance: objectId ? { objectId, inherited: true } : null };
    });
    const columns = [...Object.entries(facts).map(([key, value]) => ({ key, value })), ...cells];
    found.push(...(await elementsOf(source, [{ id, columns }], [stored], slotsAt)));
  }
  return found;
}
