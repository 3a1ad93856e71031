import { z } from 'zod';
import type { Abilities } from '../../protocol/abilities.ts';
import type { FieldDefinition } from '../../protocol/classes.ts';
import type { DocumentContent } from '../../protocol/documents.ts';
import { editableAt, editablePath } from '../../protocol/editable-paths.ts';
import type { CatalogElement } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { PLACE_FIELDS, readData } from '../../protocol/field-path.ts';
import { didYouMean } from '../../protocol/nearest.ts';
import { cut } from '../../protocol/text.ts';
import type { CatalogReader } from '../catalog.ts';
import { requireAbility } from '../withheld.ts';
import { type DocumentSchemas, documentSchemas, noSuchEditable, noSuchTemplate } from './schemas.ts';

type Stored = Pick<CatalogElement, 'className' | 'data'>;

const Given = z.record(z.string(), z.unknown());

/** Settings and editables by name, as they are written. */
export const ContentEdit = z.strictObject({ editables: Given.optional(), settings: Given.optional() });
export type ContentEdit = z.infer<typeof ContentEdit>;

/** What documents can hold. */
interface DocumentShapes {
  schemas: DocumentSchemas;
  /** By type of document. */
  settings: ReadonlyMap<string, FieldDefinition[]>;
  abilities: Abilities;
}

export async function documentShapes(catalog: CatalogReader): Promise<DocumentShapes> {
  const classes = await catalog.of('document').classes();
  return {
    schemas: await documentSchemas(catalog),
    settings: new Map(classes.map(({ name, fields }) => [name, fields.filter((field) => !editableAt(field.name))])),
    abilities: catalog.abilities,
  };
}

/** What a target group gets: its variant of each editable, or else the default. */
export function contentOf(
  { className, data }: Stored,
  { schemas, settings }: DocumentShapes,
  targetGroupId?: number,
): DocumentContent {
  const content: DocumentContent = { settings: {}, editables: {} };
  for (const { name } of settings.get(className) ?? []) {
    const value = readData(data, name);
    if (value !== null) content.settings[name] = value;
  }
  for (const editable of schemas.get(String(data.template))?.editables ?? []) {
    const own = readData(data, editablePath(editable, targetGroupId));
    content.editables[editable.name] = {
      type: editable.type,
      data: own ?? readData(data, editablePath(editable)),
      ...(targetGroupId !== undefined && { inherited: own === null }),
    };
  }
  return content;
}

function refuse(reason: string): never {
  throw new StewardError('invalid_value', reason);
}

/** Turns names into field paths, and leaves the values for the engine to check. */
export function valuesOfEdit(
  { className, data }: Stored,
  { editables = {}, settings = {} }: ContentEdit,
  shapes: DocumentShapes,
  targetGroupId?: number,
): Record<string, unknown> {
  if (targetGroupId !== undefined) requireAbility(shapes, 'variants');
  if (Object.keys(editables).length) requireAbility(shapes, 'editables');
  const { schemas } = shapes;
  const slug = String(settings.template ?? data.template);
  const schema = schemas.get(slug);
  const names = [...(shapes.settings.get(className) ?? []).map(({ name }) => name), ...PLACE_FIELDS, 'deleted'];
  for (const name of Object.keys(settings)) {
    if (!names.includes(name)) {
      const isEditable = schema?.editables.some((editable) => editable.name === name);
      const advice = isEditable ? 'It is an editable: give it under `editables`.' : didYouMean(name, names);
      refuse(`This ${className} has no setting \`${cut(name, 100)}\`. ${advice}`);
    }
    if (targetGroupId !== undefined) {
      refuse(`Only editables have variants. Change the setting \`${name}\` with no target group, for everyone.`);
    }
  }

  const values = { ...settings };
  for (const [name, given] of Object.entries(editables)) {
    if (!schema) refuse(noSuchTemplate(schemas, slug));
    const editable = schema.editables.find((candidate) => candidate.name === name);
    if (!editable) {
      refuse(
        names.includes(name) ? `\`${name}\` is a setting: give it under \`settings\`.` : noSuchEditable(schema, name),
      );
    }
    // What was read as `{type, data}` can be written back as it is.
    const value = given instanceof Object && 'data' in given ? given.data : given;
    values[editablePath(editable, targetGroupId)] = value;
  }
  return values;
}
