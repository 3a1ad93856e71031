import { z } from 'zod';
import { defaultFields } from '../../catalog/default-fields.ts';
import { requireAbility } from '../../catalog/withheld.ts';
import { ClassEditor } from '../../classes/class-editor.ts';
import { ClassEdited, Conversion, ConversionPreview, FieldEdit } from '../../protocol/class-edits.ts';
import { ClassDefinition, ClassLabels, ClassSummary, FieldDefinition, Folder } from '../../protocol/classes.ts';
import { AnyElementType } from '../../protocol/elements.ts';
import { listOf, PageQuery, pageOf } from '../../protocol/list.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { type Route, route } from '../route.ts';

const OfType = PageQuery.extend({ elementType: AnyElementType.default('object') });
const ClassParam = z.object({ className: z.string() });

function editorRoutes({ catalog, proposals }: ToolServices): Route[] {
  const editor = new ClassEditor(catalog, proposals);
  const guard = (): void => requireAbility(catalog, 'edit-classes');
  return [
    route({
      method: 'post',
      path: '/classes',
      summary: 'Add a class of data objects',
      right: 'admin',
      guard,
      mayWait: true,
      body: ClassLabels.extend({ name: z.string(), fields: ClassDefinition.shape.fields.default([]) }),
      status: 201,
      answer: ClassEdited,
      handle: ({ user, body }) => editor.addClass(user, body),
    }),
    route({
      method: 'put',
      path: '/classes/{className}/labels',
      summary: 'Set the labels and the title field of a class',
      right: 'admin',
      guard,
      mayWait: true,
      params: ClassParam,
      body: ClassLabels,
      answer: ClassEdited,
      handle: ({ user, params, body }) => editor.relabel(user, params.className, body),
    }),
    route({
      method: 'post',
      path: '/classes/{className}/fields',
      summary: 'Add a field to a class',
      right: 'admin',
      guard,
      mayWait: true,
      params: ClassParam,
      body: FieldDefinition,
      status: 201,
      answer: ClassEdited,
      handle: ({ user, params, body }) => editor.addField(user, params.className, body),
    }),
    route({
      method: 'post',
      path: '/classes/{className}/conversion-preview',
      summary: 'List the values that would not fit a new definition of their field',
      right: 'admin',
      guard,
      params: ClassParam,
      query: PageQuery,
      body: Conversion,
      answer: ConversionPreview,
      handle: ({ params, body, query }) => editor.preview(params.className, body, query),
    }),
    route({
      method: 'patch',
      path: '/classes/{className}/fields',
      summary: 'Give a field a new definition, and convert its values',
      right: 'admin',
      guard,
      mayWait: true,
      params: ClassParam,
      body: FieldEdit,
      answer: ClassEdited,
      handle: ({ user, params, body }) => editor.changeField(user, params.className, body),
    }),
  ];
}

export function classRoutes(services: ToolServices): Route[] {
  return [
    ...editorRoutes(services),
    route({
      method: 'get',
      path: '/classes',
      summary: 'List the classes of data objects, or of another type',
      right: 'read',
      query: OfType,
      answer: listOf(ClassSummary),
      async handle({ query }) {
        const catalog = services.catalog.of(query.elementType);
        const counts = await catalog.countElements();
        const classes = (await catalog.classes()).map((definition) => ({
          ...definition,
          objectCount: counts.get(definition.name) ?? 0,
          defaultFields: defaultFields(definition, catalog.languages),
        }));
        return pageOf(classes, query);
      },
    }),
    route({
      method: 'get',
      path: '/folders',
      summary: 'List the folders that hold objects, or elements of another type',
      right: 'read',
      query: OfType.extend({ className: z.string().optional() }),
      answer: listOf(Folder),
      handle: async ({ query }) => pageOf(await services.catalog.of(query.elementType).folders(query.className), query),
    }),
  ];
}
