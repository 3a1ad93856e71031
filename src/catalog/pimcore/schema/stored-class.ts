import type { ClassDefinition, FieldDefinition } from '../../../protocol/classes.ts';
import type { Value } from '../../../protocol/elements.ts';

/** Between a value of Steward's and the same as Pimcore sends and takes it. Empty is `null` on Steward's side. */
export interface Codec {
  decode(sent: unknown): Value | null;
  /** Absent for what is only shown. */
  encode?(value: Value | null): unknown;
  /** What Pimcore holds here beyond the decoded value, if anything. A write would destroy it, and no undo restore it. */
  wouldLose?(sent: unknown): string | undefined;
}

/** A column of Pimcore's grid, as a request names it. */
export interface Column {
  key: string;
  type: string;
  locale: string | null;
  config: unknown;
  group?: unknown;
}

/** How Pimcore's search index holds a value. */
export interface Indexed {
  name: string;
  kind: 'keyword' | 'text' | 'prose' | 'integer' | 'float' | 'flag' | 'day' | 'midnight';
  /** The index may hold a fallback language's value where the element has none. */
  fallsBack?: boolean;
  /** The value counts only while this other field of the index holds this. */
  onlyIf?: { name: string; value: string };
}

/** Where Pimcore keeps the value of one field path. */
export interface Slot {
  path: string;
  field: FieldDefinition;
  /** Pimcore's name for the field, metadata entry or setting. */
  name: string;
  /** Pimcore's field type, or metadata type. */
  type: string;
  /** As Pimcore spells it. */
  language?: string;
  brick?: { container: string; key: string };
  codec: Codec;
  column: Column;
  /** The grid does not offer that column. */
  isUnlisted?: boolean;
  /** Absent if the index cannot be asked. */
  index?: Indexed;
  sortable: boolean;
}

export interface StoredClass {
  /** Pimcore's id of an object class, or else the name. */
  id: string;
  definition: ClassDefinition;
  /** By field path. A language that Pimcore lacks has none. */
  slots: ReadonlyMap<string, Slot>;
  /** Those that the grid of an object class offers. */
  systemColumns?: readonly Column[];
}

export interface ServerSettings {
  /** Pimcore's spelling of each of Steward's languages that it has. */
  languages: ReadonlyMap<string, string>;
  /** Those, as Pimcore spells them, that show another's value where they have none. */
  fallingBack: ReadonlySet<string>;
  timeZone: string;
}

/** A slot that has yet to be given its language. */
export type Template = Omit<Slot, 'path' | 'language'>;

export function storedClass(
  id: string,
  labels: Omit<ClassDefinition, 'fields'>,
  templates: readonly Template[],
  settings: ServerSettings,
): StoredClass {
  const slots = templates.flatMap((template) => slotsOf(template, settings));
  const definition = { ...labels, fields: templates.map(({ field }) => field) };
  return { id, definition, slots: new Map(slots.map((slot) => [slot.path, slot])) };
}

function slotsOf(template: Template, { languages, fallingBack }: ServerSettings): Slot[] {
  const { field, column, index } = template;
  const plain = field.localized ? [] : [{ ...template, path: field.name }];
  if (!field.localized && !field.variants) return plain;
  const translated = [...languages].map(([ours, language]) => ({
    ...template,
    path: `${field.name}.${ours}`,
    language,
    column: { ...column, locale: language },
    index: index && {
      ...index,
      name: `${index.name}.${language}`,
      fallsBack: field.localized && fallingBack.has(language),
    },
  }));
  return [...plain, ...translated];
}
