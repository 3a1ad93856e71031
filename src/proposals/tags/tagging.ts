import type { CatalogReader } from '../../catalog/catalog.ts';
import { type CatalogElement, ElementType } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { titleKey } from '../../protocol/links.ts';
import { withTags } from '../../protocol/tag-edits.ts';
import type { TagAssignment, TagEdit } from '../../protocol/tags.ts';
import { cut } from '../../protocol/text.ts';
import type { Entry } from '../draft.ts';
import type { TagTree } from './tag-tree.ts';

/** An edit whose tags are resolved paths. */
type Tagging = Omit<TagAssignment, keyof TagEdit> & TagEdit & { place?: string };

/** `mayBeNew` lets a refinement take back a tag that the refined proposal was to create. */
export function resolveEdit(tree: TagTree, { add = [], remove = [] }: Partial<TagEdit>, mayBeNew = false): TagEdit {
  const added = new Set(add.map((given) => tree.resolve(given)));
  const removed = new Set(remove.map((given) => (mayBeNew ? tree.resolve(given) : tree.existing(given))));
  const both = [...added].find((path) => removed.has(path));
  if (both) throw new StewardError('invalid_value', `The tag ${cut(both, 100)} is both added and removed.`);
  if (!added.size && !removed.size) throw new StewardError('bad_request', 'Name a tag in `add` or `remove`.');
  return { add: [...added], remove: [...removed] };
}

/**
 * The entries for one batch, after those of the new tags that it needs. An element starts from the tags that it has,
 * with its `earlier` edit, by `titleKey`, where there is one.
 */
export async function taggingEntries(
  catalog: CatalogReader,
  tree: TagTree,
  batch: readonly Tagging[],
  earlier?: ReadonlyMap<string, TagEdit>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const elementType of ElementType.options) {
    const own = batch.filter((tagging) => tagging.elementType === elementType);
    const elements = await catalog.of(elementType).getElements([...new Set(own.map(({ elementId }) => elementId))]);
    const wanted = new Map<CatalogElement, { tags: string[]; place: string | undefined }>();
    for (const { elementId: id, place, ...edit } of own) {
      const element = elements.get(id);
      if (!element) {
        const ref = `${elementType} ${id}`;
        entries.push({ op: 'invalid', elementType, id, place, ref, field: 'tags', reason: `There is no ${ref}.` });
        continue;
      }
      const held = wanted.get(element)?.tags ?? withTags(element.tags, earlier?.get(titleKey(elementType, id)));
      wanted.set(element, { tags: withTags(held, edit), place });
    }
    for (const [current, { tags, place }] of wanted) {
      for (const creation of tree.create(tags, place)) entries.push(creation);
      entries.push({ op: 'set', elementType, id: current.id, place, values: { tags }, current });
    }
  }
  return entries;
}
