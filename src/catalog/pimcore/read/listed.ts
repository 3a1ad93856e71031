import { z } from 'zod';
import type { AnyElementType, CatalogElement, ElementData } from '../../../protocol/elements.ts';
import { joinPath } from '../../../protocol/field-path.ts';
import { TAG_CLASS, TARGET_GROUP_CLASS } from '../../built-in/fixed-classes.ts';
import { getChecked, getIfOffered, itemsOf, unlessRefused } from './answers.ts';
import type { Source } from './source.ts';

/** Pimcore keeps no dates for these. */
const NO_DATE = new Date(0).toISOString();
const ALL = { page: 1, pageSize: 10_000 };

const TagNode = z.object({
  id: z.int(),
  text: z.string(),
  get children() {
    return z.array(TagNode).nullish();
  },
});
const TagTree = itemsOf(TagNode);
const TargetGroups = itemsOf(z.object({ id: z.int(), name: z.string(), description: z.string().nullish() }));

function listed(
  elementType: 'tag' | 'target-group',
  id: number,
  folder: string,
  key: string,
  data: ElementData = {},
): CatalogElement {
  const className = (elementType === 'tag' ? TAG_CLASS : TARGET_GROUP_CLASS).name;
  const fixed = { published: true, deleted: false, tags: [], creationDate: NO_DATE, modificationDate: NO_DATE };
  return { elementType, id, key, className, folder, path: joinPath(folder, key), title: key, ...fixed, data };
}

/** In one request. A user who may not see tags has none. */
export async function allTags({ client }: Source<AnyElementType>): Promise<CatalogElement[]> {
  const below = (nodes: readonly z.infer<typeof TagNode>[], folder: string): CatalogElement[] =>
    nodes.flatMap(({ id, text, children }) => {
      const tag = listed('tag', id, folder, text);
      return [tag, ...below(children ?? [], tag.path)];
    });
  return below((await unlessRefused(getChecked(client, TagTree, '/tags', ALL)))?.items ?? [], '/');
}

/** The types that have few elements and no search, by id. Target groups need Pimcore's personalization bundle. */
export async function allListed(source: Source<AnyElementType>): Promise<CatalogElement[]> {
  const all = source.elementType === 'tag' ? await allTags(source) : [];
  if (source.elementType === 'target-group') {
    const answer = await getIfOffered(source.client, TargetGroups, '/bundle/personalization/target-groups');
    for (const { id, name, description } of answer?.items ?? []) {
      all.push(listed('target-group', id, '/', name, description ? { description } : {}));
    }
  }
  return all.sort((a, b) => a.id - b.id);
}
