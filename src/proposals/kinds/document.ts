import {
  type DocumentSchemas,
  documentSchemas,
  noSuchEditable,
  noSuchTemplate,
} from '../../catalog/documents/schemas.ts';
import type { DocumentSchema, Editable } from '../../protocol/documents.ts';
import { editableAt } from '../../protocol/editable-paths.ts';
import type { CatalogElement } from '../../protocol/elements.ts';
import { catalogKind } from '../elements/catalog-kind.ts';
import { checkName } from '../elements/names.ts';
import { pathClaim } from '../elements/uniqueness.ts';
import type { Fault, Write } from '../kind.ts';

function checkTemplate({ values }: Write, schemas: DocumentSchemas): Fault[] {
  const slug = values.get('template');
  if (typeof slug !== 'string') return [];
  const type = schemas.get(slug)?.type;
  if (!type)
    return [{ field: 'template', reason: noSuchTemplate(schemas, slug), needs: pathClaim('template', `/${slug}`) }];
  const reason = `The template \`${slug}\` is a partial, which only other templates can include.`;
  return type === 'partial' ? [{ field: 'template', reason }] : [];
}

function misfit(schema: DocumentSchema, { name, type }: Pick<Editable, 'name' | 'type'>): string | undefined {
  const declared = schema.editables.find((editable) => editable.name === name);
  if (!declared) return noSuchEditable(schema, name);
  if (declared.type === type) return undefined;
  return `In the template \`${schema.template}\`, \`${name}\` is of the type ${declared.type}, not ${type}.`;
}

/**
 * A class knows the editables of all templates, so each is checked here against the document's own. What an earlier
 * template left behind stays stored, and can be cleared.
 */
function checkEditables({ element, values }: Write<CatalogElement>, schemas: DocumentSchemas): Fault[] {
  const slug = String(values.get('template') ?? element?.data.template);
  const schema = schemas.get(slug);
  if (!schema && values.has('template')) return [];
  return [...values].flatMap(([field, value]) => {
    const editable = value === null ? undefined : editableAt(field);
    if (!editable) return [];
    const reason = schema ? misfit(schema, editable) : `Its template \`${slug}\` was deleted. Give it another first.`;
    return reason ? { field, reason } : [];
  });
}

export const documentKind = catalogKind({
  elementType: 'document',
  starting: () => ({ folder: '/', published: false }),

  async verify(catalog, writes, { isUndo }) {
    if (catalog.abilities.withheld.templates) return writes.map(checkName);
    const schemas = await documentSchemas(catalog);
    return writes.map((write) => [
      ...checkName(write),
      ...checkTemplate(write, schemas),
      ...(isUndo ? [] : checkEditables(write, schemas)),
    ]);
  },
});
