import { z } from 'zod';
import { CatalogElement, ElementEdit, Titles, Value } from './elements.ts';

export const MetadataType = z.enum(['input', 'textarea', 'number', 'date', 'checkbox']);
export type MetadataType = z.infer<typeof MetadataType>;

const Metadata = z
  .object({ name: z.string(), language: z.string().nullable(), type: z.string(), data: Value })
  .meta({ id: 'Metadata' });

export const MetadataEdit = z.object({
  name: z.string().describe('Such as "title", "alt" or "copyright". A new name is added.'),
  language: z.string().nullish().describe('Omit it for a value that holds in every language.'),
  type: MetadataType.optional().describe('Only for a new name.'),
  data: z.union([z.string(), z.number(), z.boolean(), z.null()]).describe('null clears the value.'),
});
export type MetadataEdit = z.infer<typeof MetadataEdit>;

export const Asset = CatalogElement.extend({ mimeType: z.string(), metadata: z.array(Metadata) }).meta({ id: 'Asset' });
export type Asset = z.infer<typeof Asset>;

export const AssetEdit = ElementEdit.extend({
  data: ElementEdit.shape.data.default({}),
  metadata: z.array(MetadataEdit).default([]).describe('Merged into the metadata that the asset has.'),
});
export type AssetEdit = z.input<typeof AssetEdit>;

export const FileOutcome = z
  .enum(['added', 'renamed', 'unchanged'])
  .describe('`renamed`: another file had the name, so this one got a number. `unchanged`: it was there already.');
export type FileOutcome = z.infer<typeof FileOutcome>;

export const UploadedAsset = Asset.extend({ titles: Titles, outcome: FileOutcome });
export type UploadedAsset = z.infer<typeof UploadedAsset>;
