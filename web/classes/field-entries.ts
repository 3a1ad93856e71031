import type { FieldDefinition, FieldType } from '../../src/protocol/classes.ts';
import { fold } from '../../src/protocol/text.ts';
import { readNumber } from '../fields/editors/read-number.ts';

/** What the form holds: the settings of all types, so that trying another type loses none. */
export interface FieldEntries {
  name: string;
  label: string;
  type: FieldType;
  localized: boolean;
  mandatory: boolean;
  unique: boolean;
  maxLength: string;
  unit: string;
  integer: boolean;
  min: string;
  max: string;
  options: string[];
  className: string;
}

export const TEXT_TYPES: readonly FieldType[] = ['text', 'longText', 'richText'];
const UNIQUE_TYPES: readonly FieldType[] = ['text', 'number', 'date', 'select', 'relation'];

function wordsOf(label: string): string[] {
  return fold(label).match(/[a-z\d]+/g) ?? [];
}

/** "Top speed" is `top_speed`. */
export function fieldNameOf(label: string): string {
  return wordsOf(label).join('_').replace(/^\d/, 'field_$&');
}

/** "Spare part" is `SparePart`. */
export function classNameOf(label: string): string {
  const words = wordsOf(label).map((word) => word.replace(/^./, (letter) => letter.toUpperCase()));
  return words.join('').replace(/^\d/, 'Class$&');
}

export function entriesOf(field: FieldDefinition | undefined, className: string): FieldEntries {
  const flags = { localized: false, mandatory: false, unique: false, integer: false };
  const bounds: { maxLength?: number; min?: number; max?: number; name?: string } = field ?? {};
  return {
    ...{ name: '', label: '', type: 'text', unit: '', options: [], className, ...flags },
    ...field,
    maxLength: String(bounds.maxLength ?? ''),
    min: String(bounds.min ?? ''),
    max: String(bounds.max ?? ''),
  };
}

/** An existing field shows that it is unique whatever its type, so that saving it never drops that unseen. */
export function offersUnique(type: FieldType, saved: FieldDefinition | undefined): boolean {
  return UNIQUE_TYPES.includes(type) || saved?.unique === true;
}

/** The definition, or the entry that cannot be read. All other faults are the server's to find. */
export function definitionOf(
  entries: FieldEntries,
  saved: FieldDefinition | undefined,
): { field: FieldDefinition } | { setting: string; message: string } {
  const { name, label, type, localized, mandatory, unit, integer, options, className } = entries;
  const unique = entries.unique && offersUnique(type, saved);
  const field: Record<string, unknown> = { name: name.trim(), label, type, localized, mandatory, unique };
  const figures =
    type === 'number' ? (['min', 'max'] as const) : TEXT_TYPES.includes(type) ? (['maxLength'] as const) : [];
  for (const setting of figures.filter((each) => entries[each].trim())) {
    field[setting] = readNumber(entries[setting]);
    if (field[setting] === undefined) return { setting, message: 'Write a number, such as 1,250.' };
  }
  if (!Number.isInteger(field.maxLength ?? 0)) return { setting: 'maxLength', message: 'Write a whole number.' };
  if (type === 'number') Object.assign(field, { unit, integer });
  if (type === 'select' || (type === 'list' && options.length)) field.options = options;
  if (type === 'relation' || type === 'relations') field.className = className;
  return { field: field as FieldDefinition };
}
