import { z } from 'zod';
import { ContentEdit, documentShapes, valuesOfEdit } from '../../catalog/documents/content.ts';
import { findTargetGroup } from '../../catalog/documents/target-groups.ts';
import { requireAbility } from '../../catalog/withheld.ts';
import type { Entry } from '../../proposals/draft.ts';
import { DocumentType } from '../../protocol/documents.ts';
import { editableAt } from '../../protocol/editable-paths.ts';
import { StewardError } from '../../protocol/errors.ts';
import { describeFormulas } from '../proposing/describe-formulas.ts';
import { PROPOSE_INPUT, propose, WHOLE_INPUT } from '../proposing/propose.ts';
import { RULE_INPUT, refuseTags, Values, wantedChanges } from '../proposing/wanted-changes.ts';
import { defineTool, type Tool, type ToolContext } from '../tool.ts';
import { EditableNames } from './editable-names.ts';
import { TargetGroupId } from './read.ts';

const VALUES =
  'wysiwyg is HTML, a date YYYY-MM-DD, an image an asset id, a relation an object id, and relations an array of ids.';

const Listed = z.object({
  id: z.int(),
  data: ContentEdit,
  targetGroupId: TargetGroupId.describe('Writes the variant for this group, and leaves the default. Editables only.'),
});

/** What is wrong with one entry is reported beside what is wrong with the others. */
async function orInvalid(ref: string, make: () => Promise<Entry>): Promise<Entry> {
  try {
    return await make();
  } catch (error) {
    if (!(error instanceof StewardError)) throw error;
    return { op: 'invalid', ref, reason: error.message };
  }
}

async function listedEntries(
  listed: z.output<typeof Listed>[],
  commonGroup: number | undefined,
  { catalog }: ToolContext,
): Promise<Entry[]> {
  const shapes = await documentShapes(catalog);
  const documents = await catalog.of('document').getElements(
    listed.map(({ id }) => id),
    { withDeleted: true },
  );
  // One entry may give a document the template whose editables another fills.
  const slugs = new Map(
    listed.flatMap(({ id, data }) => (data.settings?.template ? [[id, data.settings.template]] : [])),
  );
  const entries: Entry[] = [];
  for (const { id, data, targetGroupId } of listed) {
    const make = async (): Promise<Entry> => {
      const document = documents.get(id);
      if (!document) return { op: 'set', id, values: {} };
      const template = String(slugs.get(id) ?? document.data.template);
      const group = (await findTargetGroup(catalog, targetGroupId)) ?? commonGroup;
      return { op: 'set', id, values: valuesOfEdit({ ...document, data: { template } }, data, shapes, group) };
    };
    entries.push(await orInvalid(documents.get(id)?.path ?? '', make));
  }
  return entries;
}

export const proposeDocumentUpdate = defineTool({
  name: 'propose_document_update',
  description:
    'Propose changes to documents, for the user to review. Read the document first, for the names of its ' +
    `editables. ${VALUES} null clears a value or removes a variant. Settings also include key, folder, published ` +
    'and deleted. Make one call for the whole request.',
  activity: 'Preparing a proposal',
  input: z.object({
    ...PROPOSE_INPUT.shape,
    proposals: z
      .array(Listed)
      .optional()
      .describe('[{"id": 7, "data": {"editables": {"headline": "Welcome"}, "settings": {"title": "Home"}}}]'),
    resultId: RULE_INPUT.shape.resultId.describe('From a search. `set` and `formulas` apply to all of its matches.'),
    set: Values.optional().describe('One value for all, by the name of a setting or editable: {"published": true}.'),
    formulas: describeFormulas(`{"title": "headline & ' | Acme'"}`, { keys: 'the name of a setting or editable' }),
    targetGroupId: TargetGroupId.describe('With resultId: writes the variants for this group.'),
  }),
  run: (input, context) =>
    EditableNames.during(context.catalog, async (names) => {
      refuseTags(input.set, input.formulas);
      const group = await findTargetGroup(context.catalog, input.targetGroupId);
      if (group !== undefined) requireAbility(context.catalog, 'variants');
      const pathOf = (name: string): string => {
        const path = names.path(name, group);
        if (group === undefined || editableAt(path)) return path;
        throw new StewardError('bad_request', `Only editables have variants, and \`${name}\` is none.`);
      };
      const set = Object.entries(input.set ?? {}).map(([name, value]) => [pathOf(name), value]);
      const formulas = Object.entries(input.formulas ?? {}).map(([name, source]) => [
        pathOf(name),
        names.expression(source, 'bad_formula'),
      ]);
      const wanted = {
        resultId: input.resultId,
        set: Object.fromEntries(set),
        formulas: Object.fromEntries(formulas),
        listed: await listedEntries(input.proposals ?? [], group, context),
      };
      return propose({ kind: 'document', ...(await wantedChanges('document', wanted, context)) }, input, context);
    }),
});

const createDocument = defineTool({
  name: 'create_document',
  needs: 'create-documents',
  description:
    'Propose new pages, snippets or emails, for the user to review. They start unpublished. get_document_schema ' +
    `lists the templates, with their editables, and the settings. A new template must be approved before a document can use it. ${VALUES}`,
  activity: 'Preparing a proposal',
  input: z.object({
    ...WHOLE_INPUT.shape,
    documents: z
      .array(
        z.strictObject({
          type: DocumentType,
          key: z.string().describe('The last step of its path, such as "summer-sale".'),
          folder: z.string().optional().describe('Such as "/news". By default "/".'),
          template: z.string().describe('The slug of a template.'),
          settings: Values.optional().describe('{"title": "Summer sale"}'),
          editables: Values.optional().describe('{"headline": "Roof down"}'),
        }),
      )
      .min(1),
  }),
  run: ({ documents, ...input }, context) =>
    EditableNames.during(context.catalog, async () => {
      const shapes = await documentShapes(context.catalog);
      const entries: Entry[] = [];
      for (const [index, { type: className, settings, editables, ...own }] of documents.entries()) {
        const edit = { editables, settings: { ...settings, ...own } };
        const make = async (): Promise<Entry> => {
          return { op: 'create', className, values: valuesOfEdit({ className, data: {} }, edit, shapes) };
        };
        entries.push({ place: `documents[${index}]`, ...(await orInvalid(own.key, make)) });
      }
      return propose({ kind: 'document', entries: [entries], onInvalid: 'fail' }, input, context);
    }),
});

export const DOCUMENTS_WRITE: Tool[] = [proposeDocumentUpdate, createDocument];
