import { z } from 'zod';
import { contentOf, documentShapes } from '../../catalog/documents/content.ts';
import { noSuchTemplate, wholeSchemas } from '../../catalog/documents/schemas.ts';
import { findTargetGroup, targetGroups } from '../../catalog/documents/target-groups.ts';
import { requireAbility } from '../../catalog/withheld.ts';
import { DocumentType } from '../../protocol/documents.ts';
import { editableField, editablePath } from '../../protocol/editable-paths.ts';
import type { Value } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { readData } from '../../protocol/field-path.ts';
import { count, cut } from '../../protocol/text.ts';
import { MOST_READ, READ_INPUT, readElements } from '../reading/read.ts';
import { SEARCH_INPUT, searchElements } from '../reading/search.ts';
import { shownValue } from '../reading/shown-values.ts';
import { defineTool, type Tool } from '../tool.ts';
import { EditableNames } from './editable-names.ts';

export const TargetGroupId = z.union([z.int(), z.string()]).optional();

const searchDocuments = defineTool({
  name: 'search_documents',
  description:
    'Finds pages, snippets and emails. With no arguments it lists all. Gives a resultId for ALL matches, their ' +
    'total and a sample. pqlFilter takes path, folder, published, tags, settings and editables by name: ' +
    'folder = "/news" AND description = EMPTY, or headline LIKE "*sale*".',
  input: z.object({
    type: DocumentType.optional(),
    ...SEARCH_INPUT.shape,
    sort: z.string().optional().describe('With - before it to descend: "-modificationDate".'),
    fields: z.array(z.string()).optional().describe('Settings or editables for the sample.'),
  }),
  activity: 'Searching documents',
  run: ({ type, pqlFilter, sort, fields = [], ...input }, context) =>
    EditableNames.during(context.catalog, async (names) => {
      const usual = ['title', 'template', 'published'].filter((name) => names.has(name));
      const search = {
        ...input,
        className: type,
        pqlFilter: pqlFilter && names.expression(pqlFilter),
        sort: sort && names.expression(sort),
        fields: [...usual, ...fields.map((name) => names.path(name))],
      };
      const found = await searchElements('document', search, context);
      const near = Object.entries(found.model.nearestValues ?? {}).map(([path, values]) => [
        names.spoken(path),
        values,
      ]);
      if (near.length) found.model.nearestValues = Object.fromEntries(near);
      return found;
    }),
});

const getDocument = defineTool({
  name: 'get_document',
  description:
    `Reads up to ${MOST_READ} documents, by ids or a resultId: their settings and every editable, with its type, ` +
    'its default value as `data`, and its `variants` by target group id. With history, it adds who changed what.',
  input: READ_INPUT.pick({ ids: true, resultId: true, history: true }).extend({
    targetGroupId: TargetGroupId.describe('Gives the values that this group gets instead.'),
  }),
  activity: 'Reading documents',
  async run({ targetGroupId, ...input }, context) {
    const { catalog } = context;
    const group = await findTargetGroup(catalog, targetGroupId);
    if (group !== undefined) requireAbility(catalog, 'variants');
    const listed = group === undefined ? await targetGroups(catalog) : [];
    const shapes = await documentShapes(catalog);
    const { withheld } = catalog.abilities;
    return readElements('document', input, context, (document, manner) => {
      const { settings, editables } = contentOf(document, shapes, group);
      if (withheld.editables) return { settings };
      const declared = shapes.schemas.get(String(settings.template))?.editables ?? [];
      const shown = declared.map((editable) => {
        const show = (value: Value | null) =>
          value === null ? null : shownValue(value, editableField(editable, {}), manner);
        const variants = listed.flatMap(({ id }) => {
          const value = readData(document.data, editablePath(editable, id));
          return value === null ? [] : [[id, show(value)]];
        });
        const held = editables[editable.name];
        const about = { ...held, data: show(held?.data ?? null) };
        return [editable.name, { ...about, ...(variants.length > 0 && { variants: Object.fromEntries(variants) }) }];
      });
      return { settings, editables: Object.fromEntries(shown) };
    });
  },
});

const getDocumentSchema = defineTool({
  name: 'get_document_schema',
  description:
    'Tells which settings and editables a document can have: give its id, or the slug of a template. With neither, ' +
    'it lists every template that a new document can use.',
  input: z.object({ id: z.int().optional(), template: z.string().optional() }),
  activity: 'Reading what a document can hold',
  async run({ id, template }, { catalog }) {
    const document = id ? (await catalog.of('document').getElements([id])).get(id) : undefined;
    if (id && !document) {
      throw new StewardError('not_found', `There is no document with the id ${id}. Use an id that a search gave.`);
    }
    const { schemas, settings } = await documentShapes(catalog);
    const types = [...settings].filter(([type]) => !document || type === document.className);
    const locked = types.flatMap(([, fields]) =>
      fields.flatMap(({ name, locked }) => (locked ? [[name, locked]] : [])),
    );
    const common = {
      settings: Object.fromEntries(types.map(([type, fields]) => [type, fields.map(({ name }) => name)])),
      ...(locked.length > 0 && { locked: Object.fromEntries(locked) }),
      languages: catalog.languages,
    };
    const note = catalog.abilities.withheld.editables;
    if (note) return { model: { ...common, note }, activity: 'Read the settings of documents' };
    const slug = template || (document && String(document.data.template));
    const schema = slug ? schemas.get(slug) : undefined;
    if (slug && !schema) throw new StewardError('not_found', noSuchTemplate(schemas, slug));
    return {
      model: { ...common, templates: schema ? [schema] : wholeSchemas(schemas) },
      activity: schema ? `Read the editables of ${cut(schema.label, 60)}` : 'Read the editables of all templates',
    };
  },
});

const listTargetGroups = defineTool({
  name: 'list_target_groups',
  description: 'Lists the audiences for which an editable of a document can have its own variant.',
  input: z.object({}),
  activity: 'Listing target groups',
  async run(_, { catalog }) {
    const items = (await targetGroups(catalog)).map(({ id, key, data }) => ({
      id,
      name: key,
      ...(data.description && { description: cut(String(data.description), 300) }),
    }));
    const note = 'Personalization is turned off, so everyone gets the same content.';
    return {
      model: { total: items.length, items, ...(!catalog.personalization && { note }) },
      activity: `Listed ${count(items.length, 'target group')}`,
    };
  },
});

export const DOCUMENTS_READ: Tool[] = [searchDocuments, getDocument, getDocumentSchema, listTargetGroups];
