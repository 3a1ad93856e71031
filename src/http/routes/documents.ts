import { z } from 'zod';
import type { CatalogReader } from '../../catalog/catalog.ts';
import { ContentEdit, contentOf, documentShapes, valuesOfEdit } from '../../catalog/documents/content.ts';
import { documentSchemas } from '../../catalog/documents/schemas.ts';
import { findTargetGroup } from '../../catalog/documents/target-groups.ts';
import type { Entry } from '../../proposals/draft.ts';
import { Document, DocumentSchema } from '../../protocol/documents.ts';
import { ElementEdit, Titles } from '../../protocol/elements.ts';
import { listOf, PageQuery, pageOf } from '../../protocol/list.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { editEntries, existing } from '../elements/edit-entries.ts';
import { applyEdit, detailOf, elementRoutes } from '../elements/element-routes.ts';
import type { Resource } from '../elements/resource.ts';
import { ElementIdParam, type Route, route } from '../route.ts';

const ForGroup = z.object({
  targetGroupId: z.string().optional().describe('The editables are then those of this target group.'),
});

const DocumentEdit = ElementEdit.extend({
  data: z.looseObject(ContentEdit.shape).describe('`editables` and `settings` by name, or field paths. `null` clears.'),
});

function documentsFor(targetGroupId?: number): Resource {
  return {
    elementType: 'document',
    path: '/documents',
    item: Document,
    async present(catalog, documents) {
      const shapes = await documentShapes(catalog);
      return documents.map((each) => ({ ...each, type: each.className, ...contentOf(each, shapes, targetGroupId) }));
    },
  };
}

export const DOCUMENTS = documentsFor();

async function* contentEntries(
  catalog: CatalogReader,
  id: number,
  { data: { editables, settings, ...paths }, expected }: z.output<typeof DocumentEdit>,
  targetGroupId: number | undefined,
): AsyncIterable<Entry[]> {
  const document = await existing(catalog, id, true);
  const named = valuesOfEdit(document, { editables, settings }, await documentShapes(catalog), targetGroupId);
  yield* editEntries(catalog, id, { data: { ...paths, ...named }, expected });
}

export function documentRoutes(services: ToolServices): Route[] {
  const catalog = services.catalog.of('document');
  const { list, create, remove } = elementRoutes(services, DOCUMENTS);
  const answer = DOCUMENTS.item.extend({ titles: Titles });
  const one = { path: '/documents/{id}', params: ElementIdParam, query: ForGroup, answer };
  return [
    list,
    create,
    remove,
    route({
      ...one,
      method: 'get',
      summary: 'Read one document, as everyone or one target group gets it',
      right: 'read',
      handle: async ({ params, query }) =>
        detailOf(services, documentsFor(await findTargetGroup(catalog, query.targetGroupId)), params.id),
    }),
    route({
      ...one,
      method: 'patch',
      summary: 'Edit one document, or its variants for one target group',
      right: 'write',
      mayWait: true,
      body: DocumentEdit,
      async handle({ params, query, body, user }) {
        const group = await findTargetGroup(catalog, query.targetGroupId);
        await applyEdit(services, user, 'document', { entries: contentEntries(catalog, params.id, body, group) });
        return detailOf(services, documentsFor(group), params.id, true);
      },
    }),
    route({
      method: 'get',
      path: '/document-schemas',
      summary: 'List the editables that each template gives a document',
      right: 'read',
      query: PageQuery,
      answer: listOf(DocumentSchema),
      handle: async ({ query }) => pageOf([...(await documentSchemas(catalog)).values()], query),
    }),
  ];
}
