import { z } from 'zod';

const common = {
  name: z.string().describe('An identifier: letters, digits and underscores, not starting with a digit.'),
  label: z.string(),
  localized: z.boolean().optional(),
  mandatory: z.boolean().optional().describe('A localized field needs a value in the first language only.'),
  code: z.boolean().optional().describe('A long text that is edited as source code.'),
  unique: z.boolean().optional().describe('No two objects of the class share a value, in any one language.'),
  readOnly: z.boolean().optional().describe('It is set when the element is created, and never written after.'),
  locked: z.string().optional().describe('Why it is only shown, and never written, not even to a new element.'),
  variants: z
    .record(z.string(), z.string())
    .optional()
    .describe('Labels by key. Beside its plain value at `NAME`, the field can hold one at each `NAME.KEY`.'),
};

export const FieldDefinition = z
  .discriminatedUnion('type', [
    z.object({ ...common, type: z.enum(['text', 'longText', 'richText']), maxLength: z.int().optional() }),
    z.object({
      ...common,
      type: z.literal('number'),
      unit: z.string().optional().describe('Shown after the value, such as "€" or "km".'),
      integer: z.boolean().optional(),
      min: z.number().optional(),
      max: z.number().optional(),
    }),
    z.object({ ...common, type: z.literal('checkbox') }),
    z.object({ ...common, type: z.literal('date') }),
    z.object({ ...common, type: z.literal('select'), options: z.array(z.string()) }),
    z.object({ ...common, type: z.literal('list'), options: z.array(z.string()).optional() }),
    z.object({ ...common, type: z.enum(['relation', 'relations']), className: z.string() }),
    z.object({ ...common, type: z.enum(['image', 'gallery']) }),
  ])
  .meta({ id: 'FieldDefinition' });
export type FieldDefinition = z.infer<typeof FieldDefinition>;
export type FieldType = FieldDefinition['type'];

export const ClassDefinition = z
  .object({
    name: z.string(),
    label: z.string(),
    pluralLabel: z.string(),
    titleField: z.string().optional().describe('The field that names an object to people. Without it, the key does.'),
    tableFields: z.array(z.string()).optional().describe('The field paths that a table shows. Else they are guessed.'),
    fields: z.array(FieldDefinition),
  })
  .meta({ id: 'ClassDefinition' });
export type ClassDefinition = z.infer<typeof ClassDefinition>;

export const ClassLabels = z.object(ClassDefinition.shape).omit({ name: true, fields: true });
export type ClassLabels = z.infer<typeof ClassLabels>;

export const ClassSummary = ClassDefinition.extend({
  objectCount: z.int(),
  defaultFields: z.array(z.string()).describe('The field paths that a table shows when none are chosen.'),
});
export type ClassSummary = z.infer<typeof ClassSummary>;

export const Folder = z.object({ path: z.string(), objectCount: z.int().describe('Directly in this folder.') });
export type Folder = z.infer<typeof Folder>;
