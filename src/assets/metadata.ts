import { assetClass, metadataField } from '../catalog/built-in/asset-class.ts';
import type { CatalogReader } from '../catalog/catalog.ts';
import { findClass, findField, pathsOf } from '../catalog/fields.ts';
import { identifierOf, labelOf } from '../imports/names.ts';
import type { Values } from '../proposals/draft.ts';
import { typeOfFormula } from '../proposals/formulas/compile-formulas.ts';
import type { SchemaChange } from '../proposals/schema-changes.ts';
import { METADATA_FIELD_TYPES } from '../protocol/asset-rules.ts';
import type { Asset, MetadataEdit, MetadataType } from '../protocol/assets.ts';
import type { FieldDefinition } from '../protocol/classes.ts';
import type { CatalogElement } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import { readData, SYSTEM_DEFINITIONS, splitPath } from '../protocol/field-path.ts';
import { LIMITS } from '../protocol/limits.ts';
import { didYouMean } from '../protocol/nearest.ts';
import { cut } from '../protocol/text.ts';
import { squash } from '../sheets/sheet.ts';

async function assetFields(catalog: CatalogReader): Promise<FieldDefinition[]> {
  return findClass(await catalog.of('asset').classes(), 'Asset').fields;
}

/** Assets as the API gives them, with their metadata as a list. */
export async function withMetadata(catalog: CatalogReader, elements: CatalogElement[]): Promise<Asset[]> {
  const slots = (await assetFields(catalog))
    .filter(({ readOnly }) => !readOnly)
    .flatMap((field) => {
      const type = Object.entries(METADATA_FIELD_TYPES).find(([, own]) => own === field.type)?.[0] ?? field.type;
      return pathsOf(field, catalog.languages).map((path) => ({ path, type, ...splitPath(path) }));
    });
  return elements.map((element) => ({
    ...element,
    mimeType: String(element.data.mimeType),
    metadata: slots.flatMap(({ path, name, language = null, type }) => {
      const data = readData(element.data, path);
      return data === null ? [] : { name, language, type, data };
    }),
  }));
}

function typeFor(data: unknown): MetadataType {
  if (typeof data === 'number') return 'number';
  if (typeof data === 'boolean') return 'checkbox';
  return String(data).includes('\n') ? 'textarea' : 'input';
}

/** Turns metadata into field paths, and collects the names that assets do not have yet. */
export class MetadataNames {
  readonly #added: FieldDefinition[] = [];

  private constructor(
    private readonly stored: readonly FieldDefinition[],
    private readonly languages: readonly string[],
    private readonly whyFixed: string | undefined,
  ) {}

  static async read(catalog: CatalogReader): Promise<MetadataNames> {
    return new MetadataNames(await assetFields(catalog), catalog.languages, catalog.abilities.withheld['edit-classes']);
  }

  get writable(): string[] {
    return [...this.stored, ...this.#added]
      .filter(({ readOnly, locked }) => !readOnly && !locked)
      .map(({ name }) => name);
  }

  /** For the draft, once all values have been through here. */
  get schema(): SchemaChange[] {
    const fields = this.#added;
    return fields.length ? [{ op: 'add-fields', elementType: 'asset', className: 'Asset', fields }] : [];
  }

  valuesOf(metadata: readonly MetadataEdit[]): Values {
    const values: Values = {};
    for (const { name: given, language, type, data } of metadata) {
      const { name, language: suffix } = this.#split(given);
      const field = this.#field(name, data, type);
      if (field.readOnly || SYSTEM_DEFINITIONS.includes(field)) {
        throw new StewardError('invalid_value', `“${field.label}” is no metadata: Steward uses that name itself.`);
      }
      const path = [field.name, language || suffix].filter(Boolean).join('.');
      if (Object.hasOwn(values, path) && values[path] !== data) {
        throw new StewardError('invalid_value', `\`${cut(path, 100)}\` is given two different values.`);
      }
      values[path] = data;
    }
    return values;
  }

  /** The same values, with each field path spelled as the class spells it. */
  byPath<Given>(
    values: Record<string, Given>,
    typeOf: (value: Given, path: string) => MetadataType = typeFor,
  ): Record<string, Given> {
    const entries = Object.entries(values).map(([path, value]) => {
      const { name } = splitPath(path);
      return [this.#field(name, value, typeOf(value, path)).name + path.slice(name.length), value];
    });
    return Object.fromEntries(entries);
  }

  /** As `byPath`. A new name gets the type of what its formula gives. */
  formulasByPath(formulas: Record<string, string>): Record<string, string> {
    return this.byPath(formulas, (source, written) => {
      const definition = { ...assetClass([], this.languages), fields: [...this.stored, ...this.#added] };
      const type = typeOfFormula(written, source, (path) => findField(definition, path, this.languages));
      if (type === 'number' || type === 'date') return type;
      return type === 'truth' ? 'checkbox' : 'input';
    });
  }

  /** Models write `alt.de` for a name, and people "Lot no. (old)". */
  #split(given: string): { name: string; language?: string | undefined } {
    return /^\w+\.[\w-]+$/.test(given) ? splitPath(given) : { name: given };
  }

  /** "Copyright" and "alt text" mean the fields that are there, and make no second one. */
  #field(given: string, data: unknown, type = typeFor(data)): FieldDefinition {
    const all = [...this.stored, ...this.#added, ...SYSTEM_DEFINITIONS];
    const name = identifierOf(given.trim());
    const wanted = squash(given);
    const known =
      all.find((field) => field.name === name) ??
      all.find((field) => wanted && [field.name, field.label].some((each) => squash(each) === wanted));
    if (known) return known;

    const shown = `\`${cut(given, 100)}\``;
    const { writable } = this;
    if (data === null || data === '') {
      throw new StewardError(
        'unknown_field',
        `Assets have no metadata ${shown} to clear. ${didYouMean(given, writable)}`,
      );
    }
    if (this.whyFixed) {
      const message = `Assets have no metadata ${shown}. ${didYouMean(given, writable)} ${this.whyFixed}`;
      throw new StewardError('withheld', message);
    }
    if (!name) throw new StewardError('invalid_value', `The metadata name ${shown} needs a Latin letter or a digit.`);
    if (writable.length >= LIMITS.metadataNames) {
      const message = `Assets have at most ${LIMITS.metadataNames} metadata names, so ${shown} cannot be added.`;
      throw new StewardError('too_large', message);
    }
    const label = name === given ? labelOf(name) : cut(given.trim(), 100);
    const field = metadataField({ name, label, type: METADATA_FIELD_TYPES[type] }, this.languages);
    this.#added.push(field);
    return field;
  }
}
