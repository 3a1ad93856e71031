import { z } from 'zod';
import type { CatalogReader } from '../../catalog/catalog.ts';
import { allElements, withUses } from '../../catalog/elements.ts';
import { parseQuery } from '../../catalog/query.ts';
import { requireAbility } from '../../catalog/withheld.ts';
import type { Entry } from '../../proposals/draft.ts';
import { TagTree } from '../../proposals/tags/tag-tree.ts';
import { resolveEdit, taggingEntries } from '../../proposals/tags/tagging.ts';
import { ElementType } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { listOf } from '../../protocol/list.ts';
import { Proposal } from '../../protocol/proposals.ts';
import { Tag, TagAssignment } from '../../protocol/tags.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { existing } from '../elements/edit-entries.ts';
import { applyEdit, elementRoutes } from '../elements/element-routes.ts';
import { ListQuery } from '../elements/queries.ts';
import type { Resource } from '../elements/resource.ts';
import { ElementIdParam, type Route, route } from '../route.ts';

const TAGS: Resource = { elementType: 'tag', path: '/tags', item: Tag, present: withUses };

const TagQuery = ListQuery.omit({ className: true, fields: true, ids: true }).extend({
  elementType: ElementType.optional(),
  elementId: z.coerce.number().int().optional().describe('With `elementType`: only the tags of this element.'),
});

async function heldIds(
  tags: CatalogReader,
  { elementType, elementId }: z.output<typeof TagQuery>,
): Promise<number[] | undefined> {
  if (!elementType && elementId === undefined) return undefined;
  if (!elementType || elementId === undefined) {
    throw new StewardError('bad_request', 'Give both `elementType` and `elementId`, or neither.');
  }
  const element = await existing(tags.of(elementType), elementId);
  return [...(await tags.lookUp(null, 'path', element.tags)).values()].flat();
}

/** Parents come first, since an undo restores in the same order. */
async function* deletions(tags: CatalogReader, id: number): AsyncIterable<Entry[]> {
  const tag = await existing(tags, id);
  const below = await allElements(tags, { folder: tag.path });
  const all = [tag, ...below.sort((a, b) => a.path.length - b.path.length)];
  yield all.map((current) => ({ op: 'set', id: current.id, values: { deleted: true }, current }));
}

async function* assignments(catalog: CatalogReader, wanted: TagAssignment): AsyncIterable<Entry[]> {
  await existing(catalog.of(wanted.elementType), wanted.elementId);
  const tree = await TagTree.read(catalog);
  yield await taggingEntries(catalog, tree, [{ ...wanted, ...resolveEdit(tree, wanted) }]);
}

export function tagRoutes(services: ToolServices): Route[] {
  const tags = services.catalog.of('tag');
  const { read, create, edit } = elementRoutes(services, TAGS);
  return [
    route({
      method: 'get',
      path: '/tags',
      summary: 'List all tags, or those of one element',
      right: 'read',
      query: TagQuery,
      answer: listOf(Tag),
      async handle({ query }) {
        const wanted = {
          ...parseQuery({ sort: 'path', ...query }),
          folder: query.folder,
          ids: await heldIds(tags, query),
        };
        const { total, items } = await tags.findElements(wanted, query);
        return { total, items: await withUses(tags, items) };
      },
    }),
    read,
    create,
    edit,
    route({
      method: 'delete',
      path: '/tags/{id}',
      summary: 'Delete a tag and those below it. Undoing the answered proposal puts them back on their elements',
      right: 'write',
      mayWait: true,
      params: ElementIdParam,
      guard: () => requireAbility(tags, 'delete'),
      answer: Proposal,
      handle: async ({ params, user }) =>
        (await applyEdit(services, user, 'tag', { entries: deletions(tags, params.id) })) as Proposal,
    }),
    route({
      method: 'post',
      path: '/tags/assignments',
      summary: 'Add and remove tags of one element. New tags are created',
      right: 'write',
      mayWait: true,
      body: TagAssignment,
      answer: z.object({ proposal: Proposal.nullable().describe('Null if nothing changed.') }),
      handle: async ({ body, user }) => ({
        proposal: await applyEdit(services, user, 'tag', { entries: assignments(tags, body) }),
      }),
    }),
  ];
}
