import { createHash } from 'node:crypto';
import type { CatalogReader } from '../catalog/catalog.ts';
import { type FieldTarget, findField, findWritableField } from '../catalog/fields.ts';
import { requireUnlocked } from '../catalog/withheld.ts';
import type { ClassDefinition, FieldType } from '../protocol/classes.ts';
import { StewardError } from '../protocol/errors.ts';
import { SYSTEM_DEFINITIONS } from '../protocol/field-path.ts';
import { typeName } from '../protocol/labels.ts';
import type { Generate } from '../protocol/proposals.ts';
import { cut } from '../protocol/text.ts';

/** Numbers, dates and references are facts, which a model must not make up. */
const WRITTEN_TYPES: FieldType[] = ['text', 'longText', 'richText', 'select', 'list'];

/** In `from`, an asset's own picture. */
export const OWN_IMAGE: FieldTarget = {
  path: 'image',
  field: { name: 'image', label: 'Image', type: 'image' },
  language: undefined,
  isSystem: true,
  required: false,
};

/** One field to write, bound to one class. */
export interface Task {
  /** The same for the same wish under the same house rules, so that a later call finds what an earlier one finished. */
  key: string;
  definition: ClassDefinition;
  target: FieldTarget;
  sources: FieldTarget[];
  instruction: string;
  houseRules: string;
  overwrite: boolean;
  /** The source whose markup the answer has to keep. */
  markupFrom: FieldTarget | undefined;
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** Throws for a wish that cannot work for any element of the class. */
export function bindTask(
  catalog: CatalogReader,
  definition: ClassDefinition,
  path: string,
  wish: Generate,
  houseRules: string,
): Task {
  try {
    const target = findTarget(catalog, definition, path);
    const sources = [...new Set(wish.from)].map((source) => findSource(catalog, definition, source));
    if (!sources.length) throw new StewardError('bad_request', '`from` must name at least one field to write from.');
    const { instruction, overwrite = false, keepMarkup } = wish;
    if (!overwrite && sources.length === 1 && sources[0]?.path === path) {
      throw new StewardError('bad_request', 'To rewrite a field from itself, set `overwrite` to true.');
    }
    const original = sources.find(({ field }) => field === target.field) ?? (keepMarkup ? sources[0] : undefined);
    const markupFrom = keepMarkup === false ? undefined : original;
    const key = digest([
      definition.name,
      path,
      instruction,
      houseRules,
      sources.map((source) => source.path),
      markupFrom?.path,
    ]);
    return { key, definition, target, sources, instruction, houseRules, overwrite, markupFrom };
  } catch (error) {
    if (!(error instanceof StewardError)) throw error;
    throw new StewardError(error.code, `generate, ${cut(path, 100)}: ${error.message}`);
  }
}

function findTarget({ languages }: CatalogReader, definition: ClassDefinition, path: string): FieldTarget {
  const target = requireUnlocked(findWritableField(definition, path, languages));
  if (!target.isSystem && WRITTEN_TYPES.includes(target.field.type)) return target;
  const what = target.isSystem ? 'a system field' : `of the type ${typeName(target.field.type)}`;
  const message = `Only a text, select or list of the class can be generated, and this is ${what}. Use \`set\` or \`formulas\`.`;
  throw new StewardError('bad_request', message);
}

function findSource({ elementType, languages }: CatalogReader, definition: ClassDefinition, path: string): FieldTarget {
  const isField = [...definition.fields, ...SYSTEM_DEFINITIONS].some(({ name }) => path.split('.')[0] === name);
  if (elementType === 'asset' && !isField) {
    if (path === OWN_IMAGE.path) return OWN_IMAGE;
    throw new StewardError(
      'unknown_field',
      `Assets have no metadata \`${cut(path, 100)}\`. Their picture is \`image\`.`,
    );
  }
  return findField(definition, path, languages);
}
