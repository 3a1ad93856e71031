import { z } from 'zod';
import { listOf } from './list.ts';

/** What opens in the workspace, and can carry tags. */
export const ElementType = z.enum(['object', 'asset', 'document']);
export type ElementType = z.infer<typeof ElementType>;

/** All that the catalogue holds. An element can use only those of its own type or an earlier one. */
export const AnyElementType = z.enum(['tag', 'target-group', 'template', 'asset', 'object', 'document']);
export type AnyElementType = z.infer<typeof AnyElementType>;

/** Ids are unique within a type only. */
export const AnyElementRef = z.object({ elementType: AnyElementType, id: z.int() });
export type AnyElementRef = z.infer<typeof AnyElementRef>;

export const ElementRef = z.object({ elementType: ElementType, id: z.int() });
export type ElementRef = z.infer<typeof ElementRef>;

/** What one field path holds. A date is `YYYY-MM-DD`, a relation or image an id, and several an array. */
export const Value = z
  .union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.array(z.number())])
  .meta({ id: 'Value' });
export type Value = z.infer<typeof Value>;

export const ElementData = z.record(z.string(), z.union([Value, z.record(z.string(), Value)])).meta({
  id: 'ElementData',
  description:
    'A localized field is keyed by language, and a field with variants by their keys, its plain value then by the empty key. An empty value is left out.',
});
export type ElementData = z.infer<typeof ElementData>;

export const CatalogElement = z
  .object({
    elementType: AnyElementType,
    id: z.int(),
    key: z.string(),
    className: z.string(),
    folder: z.string(),
    path: z.string(),
    title: z.string(),
    published: z.boolean(),
    deleted: z.boolean(),
    tags: z.array(z.string()).describe('Their paths, sorted.'),
    creationDate: z.string(),
    modificationDate: z.string(),
    data: ElementData,
    inherited: z
      .record(z.string(), z.int())
      .optional()
      .describe('By field path, the ancestor whose value `data` holds there, since the element has none of its own.'),
  })
  .meta({ id: 'CatalogElement' });
export type CatalogElement = z.infer<typeof CatalogElement>;

export const Titles = z
  .record(z.string(), z.string())
  .describe('The titles of related objects by `ID`, and of assets by `asset:ID`.');
export type Titles = z.infer<typeof Titles>;

/** An element that uses another. */
export const Reference = AnyElementRef.extend({ title: z.string(), path: z.string() }).meta({ id: 'Reference' });
export type Reference = z.infer<typeof Reference>;

export const ElementList = listOf(CatalogElement).extend({ titles: Titles });
export type ElementList = z.infer<typeof ElementList>;

export const ElementDetail = CatalogElement.extend({ titles: Titles });
export type ElementDetail = z.infer<typeof ElementDetail>;

export const ElementLock = z.object({ reason: z.string().nullable().describe('Null if nothing is in the way.') });
export type ElementLock = z.infer<typeof ElementLock>;

export const EditedElement = ElementDetail.extend({
  proposalId: z.string().optional().describe('Undo it to take the edit back. Absent if nothing changed.'),
});
export type EditedElement = z.infer<typeof EditedElement>;

export const ElementEdit = z.object({
  data: z.record(z.string(), z.unknown()).describe('Field paths or the nested form. `null` clears a value.'),
  expected: z
    .record(z.string(), Value.nullable())
    .optional()
    .describe('The values that the editor showed, by field path. If one has changed since, the answer is 409.'),
});
export type ElementEdit = z.infer<typeof ElementEdit>;

export const ElementCreation = z.object({
  className: z.string().optional().describe('It can be left out where there is only one.'),
  data: z.record(z.string(), z.unknown()).describe('As for an edit. It holds `key`, and may hold `folder`.'),
});
export type ElementCreation = z.infer<typeof ElementCreation>;

/** What a result set was made from. */
export const ResultSet = z.object({
  id: z.string(),
  elementType: ElementType,
  total: z.int().describe('How many matched when the search ran.'),
  className: z.string().nullable().describe('Set when all members are of one class.'),
  filter: z.string().nullable(),
  query: z.string().nullable(),
  sort: z.string().nullable(),
});
export type ResultSet = z.infer<typeof ResultSet>;

export const ResultPage = ElementList.extend({
  resultSet: ResultSet,
  filterWords: z.string().optional().describe("The set's filter, for people."),
});
export type ResultPage = z.infer<typeof ResultPage>;
