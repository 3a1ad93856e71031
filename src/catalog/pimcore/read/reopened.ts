import type { CatalogElement } from '../../../protocol/elements.ts';
import { readDetail } from '../write/detail.ts';
import { objectContent } from '../write/object-content.ts';
import { unlessRefused } from './answers.ts';
import { elementsOf, slotsAt } from './rows.ts';
import { elementRoute, type Source } from './source.ts';
import { fullPathOf } from './tree.ts';

/**
 * Mends what the grid gave by the objects' own route. A new one that seemed not to exist would get no undo, and the undo
 * of a value that seemed the object's own would freeze the inherited one.
 */
export async function reopened(
  source: Source,
  wanted: ReadonlySet<number>,
  listed: CatalogElement[],
): Promise<CatalogElement[]> {
  if (source.elementType !== 'object') return listed;
  const found = new Map(listed.map((element) => [element.id, element]));
  for (const [id, { stored, is }] of [...source.memory.doubted]) {
    if (!wanted.has(id) || (is === 'new' && found.has(id))) continue;
    const detail = await unlessRefused(readDetail(source.client, elementRoute('object', id)));
    // Its values would be the draft's.
    if (!detail || detail.draftData) continue;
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
    const [element] = await elementsOf(source, [{ id, columns }], [stored], slotsAt);
    const known = found.get(id);
    if (element) found.set(id, known ? { ...known, inherited: element.inherited } : element);
  }
  return [...found.values()];
}
