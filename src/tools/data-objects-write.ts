import { z } from 'zod';
import { usualFolder } from '../catalog/usual-folder.ts';
import { proposeImport } from './propose-import.ts';
import { PROPOSE_INPUT, propose, WHOLE_INPUT } from './proposing/propose.ts';
import { RULE_INPUT, refuseTags, Values, wantedChanges } from './proposing/wanted-changes.ts';
import { defineTool, type Tool } from './tool.ts';

export const proposeDataObjectUpdate = defineTool({
  name: 'propose_data_object_update',
  description:
    'Propose changes to objects, for the user to review. Prefer resultId with set, formulas or generate: it covers every ' +
    'object of a search, and you calculate and translate nothing. Make one call for the whole request. Field paths are like ' +
    '`price` or `name.de`, and also `key`, `folder` and `published`. To delete, set `deleted` to true. null clears a value. richText is HTML, a ' +
    'relation or image is one id, relations or a gallery an array of ids, and a list is replaced whole.',
  activity: 'Preparing a proposal',
  input: z.object({
    ...PROPOSE_INPUT.shape,
    ...RULE_INPUT.shape,
    proposals: z
      .array(z.object({ id: z.int(), data: Values }))
      .optional()
      .describe('Instead of resultId, for values that differ: [{"id": 7, "data": {"name.de": "Katze"}}].'),
  }),
  async run(input, context) {
    const listed = input.proposals?.map(({ id, data }) => ({ op: 'set' as const, id, values: data }));
    refuseTags(input.set, input.formulas, ...(listed ?? []).map(({ values }) => values));
    return propose(
      { kind: 'data-object', ...(await wantedChanges('object', { ...input, listed }, context)) },
      input,
      context,
    );
  },
});

const createDataObject = defineTool({
  name: 'create_data_object',
  description:
    'Propose new objects of one class, for the user to review. They start unpublished. get_class_definition tells ' +
    'the fields, and which are mandatory. Put all the objects of a request in one call.',
  activity: 'Preparing a proposal',
  input: z.object({
    ...WHOLE_INPUT.shape,
    className: z.string(),
    objects: z
      .array(
        z.object({
          key: z.string().describe('Its name within its folder.'),
          folder: z.string().optional().describe('By default, where the class has its objects.'),
          data: Values.optional().describe('By field path: {"name.en": "Spider", "price": 100}.'),
        }),
      )
      .min(1),
  }),
  async run({ className, objects, ...input }, context) {
    const usual = await usualFolder(context.catalog, className);
    const entries = objects.map(({ data, ...place }, index) => {
      refuseTags(data);
      return {
        op: 'create' as const,
        place: `objects[${index}]`,
        className,
        values: { folder: usual, ...data, ...place },
      };
    });
    return propose({ kind: 'data-object', entries: [entries], onInvalid: 'fail' }, input, context);
  },
});

export const DATA_OBJECTS_WRITE: Tool[] = [proposeDataObjectUpdate, proposeImport, createDataObject];
