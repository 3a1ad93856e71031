import type { CatalogReader } from '../catalog/catalog.ts';
import { type FieldTarget, findClass, findField } from '../catalog/fields.ts';
import { systemFieldOf } from '../exports/headers.ts';
import type { ClassDefinition } from '../protocol/classes.ts';
import { StewardError } from '../protocol/errors.ts';
import { SYSTEM_DEFINITIONS } from '../protocol/field-path.ts';
import type { ImportRequest } from '../protocol/imports.ts';
import { typeName } from '../protocol/labels.ts';
import { didYouMean } from '../protocol/nearest.ts';
import { cut } from '../protocol/text.ts';
import { squash } from '../sheets/sheet.ts';
import { inferClass } from './infer-class.ts';
import type { Binding, ChosenColumns, Mapping } from './mapping.ts';
import { matchClass } from './match-class.ts';
import { type Column, findColumn, quoted, type Survey } from './survey.ts';

export interface Schema {
  classes: readonly ClassDefinition[];
  languages: readonly string[];
  /** Why no class can be added, if none can. */
  whyFixed?: string | undefined;
}

export async function schemaOf(catalog: CatalogReader): Promise<Schema> {
  const { languages, abilities } = catalog;
  return { classes: await catalog.classes(), languages, whyFixed: abilities.withheld['edit-classes'] };
}

interface ColumnMapping extends Mapping {
  isNewClass: boolean;
  /** The key column, with the field by which it finds objects. */
  key: Binding;
}

function byColumn<Choice>(survey: Survey, choices: Record<string, Choice> = {}): Map<Column, Choice> {
  const found = new Map<Column, Choice>();
  for (const [name, choice] of Object.entries(choices)) {
    const column = findColumn(survey, name);
    if (found.has(column)) throw new StewardError('bad_request', `Column ${quoted(name)} is named twice.`);
    found.set(column, choice);
  }
  return found;
}

/** The path that an export's header of a system field stands for. It is blank for one that cannot be written. */
function exportedPath({ header }: Column): string | undefined {
  const field = SYSTEM_DEFINITIONS.find(({ name }) => name === systemFieldOf(header));
  return field && (field.readOnly ? '' : field.name);
}

function chooseColumns(
  survey: Survey,
  request: ImportRequest,
  key: Column,
  match: FieldTarget | undefined,
): ChosenColumns {
  const paths = byColumn(survey, request.mapping);
  const types = byColumn(survey, request.types);
  if (match && !paths.get(key)) paths.set(key, match.field.readOnly ? '' : match.path);
  return survey.columns
    .map((column) => ({ column, path: paths.get(column) ?? exportedPath(column), type: types.get(column) }))
    .filter(({ column, path }) => path !== '' && !(column === key && path === 'key'));
}

function findMatchField(definition: ClassDefinition, path: string, languages: readonly string[]): FieldTarget {
  const { field, language } = findField(definition, path, languages);
  if (!['text', 'number', 'select', 'date'].includes(field.type)) {
    const type = typeName(field.type).toLowerCase();
    throw new StewardError('bad_request', `Rows cannot be matched by \`${path}\`, a field of the type ${type}.`);
  }
  return findField(definition, field.localized && !language ? `${path}.${languages[0]}` : path, languages);
}

/** Finds or infers the class, and says which column fills which of its fields. */
export function mapColumns(
  survey: Survey,
  request: ImportRequest,
  { classes, languages, whyFixed }: Schema,
): ColumnMapping {
  const { className, mode } = request;
  const matchField = request.matchField === 'key' ? undefined : request.matchField;
  const key = findColumn(survey, request.keyColumn);
  const existing =
    classes.find(({ name }) => name === className) ??
    classes.find(({ name }) => squash(name) === squash(className)) ??
    (mode === 'update' || matchField ? findClass(classes, className) : undefined);
  if (!existing && whyFixed) {
    const names = classes.map(({ name }) => name);
    const message = `There is no class \`${cut(className, 100)}\`. ${didYouMean(className, names)} ${whyFixed}`;
    throw new StewardError('withheld', message);
  }
  if (existing && Object.keys(request.types ?? {}).length) {
    const message = `${existing.name} exists, so its fields have their types. Change one in the class editor.`;
    throw new StewardError('bad_request', message);
  }
  const match = existing && matchField ? findMatchField(existing, matchField, languages) : undefined;
  const chosen = chooseColumns(survey, request, key, match);
  const mapping = existing
    ? matchClass(existing, chosen, key, languages)
    : inferClass(className, chosen, key, languages);
  const target = match ?? findField(mapping.definition, 'key', languages);
  return { ...mapping, isNewClass: !existing, key: { column: key, target } };
}
