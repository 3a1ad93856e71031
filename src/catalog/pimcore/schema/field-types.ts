import { z } from 'zod';
import type { FieldDefinition } from '../../../protocol/classes.ts';
import * as codecs from './codecs.ts';
import type { Codec, Indexed } from './stored-class.ts';

/** The index keeps no exact copy of a text that is much longer. */
const LONGEST_KEYWORD = 256;

const flag = z.coerce.boolean().catch(false);
const number = z
  .union([z.number(), z.string().min(1).pipe(z.coerce.number())])
  .optional()
  .catch(undefined);
const text = z.union([z.string(), z.number()]).transform(String);

/** A field as Pimcore describes it. Which settings it has, and of what type, varies with its type and age. */
export const Described = z.object({
  fieldtype: z.string().optional(),
  fieldType: z.string().optional(),
  title: z.string().catch(''),
  mandatory: flag,
  unique: flag,
  noteditable: flag,
  integer: flag,
  unsigned: flag,
  minValue: number,
  maxValue: number,
  columnLength: number,
  maxLength: number,
  columnType: z.string().catch(''),
  options: z.array(z.union([text.transform((value) => ({ value })), z.object({ value: text.catch('') })])).catch([]),
  validUnits: z.array(text).catch([]),
  classes: z
    .array(z.union([z.string().transform((classes) => ({ classes })), z.object({ classes: z.string() })]))
    .catch([]),
  assetsAllowed: flag,
  documentsAllowed: flag,
});
export type Described = z.infer<typeof Described>;

export interface Surroundings {
  classNames: readonly string[];
  /** Abbreviations by id. */
  units: ReadonlyMap<string, string>;
  timeZone: string;
}

type Unnamed<Field> = Field extends unknown ? Omit<Field, 'name' | 'label'> : never;

export interface Mapped {
  shape: Unnamed<FieldDefinition>;
  codec: Codec;
  /** Its `name` is what follows the field's own in the index. */
  index?: Indexed;
}

export function shownOnly(locked: string, type: 'text' | 'longText' | 'list' = 'text'): Mapped {
  return { shape: { type, locked }, codec: type === 'list' ? codecs.WORD_LIST : codecs.WORDS };
}

function numberShape({ integer, unsigned, minValue, maxValue }: Described): Unnamed<FieldDefinition> {
  const min = unsigned ? Math.max(0, minValue ?? 0) : minValue;
  return { type: 'number', integer: integer || undefined, min, max: maxValue };
}

function choice(described: Described, type: 'select' | 'list'): Mapped {
  const options = [...new Set(described.options.flatMap(({ value }) => value || []))];
  const index: Indexed = { name: '', kind: 'keyword' };
  if (options.length) return { shape: { type, options }, codec: type === 'list' ? codecs.TEXTS : codecs.TEXT, index };
  return { ...shownOnly('Pimcore does not list its options.', type === 'list' ? type : 'text'), index };
}

function quantity(described: Described, { units }: Surroundings): Mapped {
  const [unitId, other] = described.validUnits;
  if (unitId === undefined || other !== undefined) {
    const reason = 'Its unit can differ from object to object, and a number in Steward has one unit.';
    return { ...shownOnly(reason), codec: codecs.quantityWords(units) };
  }
  return {
    shape: { ...numberShape(described), type: 'number', unit: units.get(unitId) ?? unitId },
    codec: codecs.quantityCodec(unitId),
    index: { name: '.value', kind: 'float', onlyIf: { name: '.unitId', value: unitId } },
  };
}

function relation(described: Described, type: 'relation' | 'relations', { classNames }: Surroundings): Mapped {
  const { classes, assetsAllowed, documentsAllowed } = described;
  const className = classes.length === 1 && classNames.find((name) => name === classes[0]?.classes);
  if (!className || assetsAllowed || documentsAllowed) {
    const reason = 'It can lead to more than the objects of one class that Steward can see.';
    return shownOnly(reason, type === 'relation' ? 'text' : 'list');
  }
  const codec = type === 'relation' ? codecs.linkCodec('object') : codecs.OBJECT_LINKS;
  return { shape: { type, className }, codec, index: { name: '.object', kind: 'integer' } };
}

/** Undefined for a field that is left out: a secret, or one whose values the grid does not give. */
export function mapField(type: string, described: Described, around: Surroundings): Mapped | undefined {
  const unsafe = `Steward cannot write a field of Pimcore's type ${type} safely.`;
  switch (type) {
    case 'input':
    case 'email':
    case 'firstname':
    case 'lastname': {
      const maxLength = described.columnLength || undefined;
      const kind = (maxLength ?? 0) > LONGEST_KEYWORD ? 'prose' : 'text';
      return { shape: { type: 'text', maxLength }, codec: codecs.TEXT, index: { name: '', kind } };
    }
    case 'textarea':
    case 'wysiwyg': {
      const shape = {
        type: type === 'wysiwyg' ? 'richText' : 'longText',
        maxLength: described.maxLength || undefined,
      } as const;
      return { shape, codec: codecs.TEXT, index: { name: '', kind: 'prose' } };
    }
    case 'numeric':
    case 'slider': {
      const kind = described.integer ? 'integer' : 'float';
      return { shape: numberShape(described), codec: codecs.NUMBER, index: { name: '', kind } };
    }
    case 'quantityValue':
      return quantity(described, around);
    case 'checkbox':
      return { shape: { type: 'checkbox' }, codec: codecs.FLAG, index: { name: '', kind: 'flag' } };
    case 'date': {
      const kind = described.columnType === 'bigint(20)' ? 'midnight' : 'day';
      return { shape: { type: 'date' }, codec: codecs.dateCodec(around.timeZone, 'text'), index: { name: '', kind } };
    }
    case 'datetime':
      return { ...shownOnly('It has a time of day, and a date in Steward has none.'), codec: codecs.MOMENT };
    case 'select':
    case 'country':
    case 'language':
    case 'gender':
      return choice(described, 'select');
    case 'multiselect':
    case 'countrymultiselect':
    case 'languagemultiselect':
      return choice(described, 'list');
    case 'manyToOneRelation':
      return relation(described, 'relation', around);
    case 'manyToManyRelation':
    case 'manyToManyObjectRelation':
      return relation(described, 'relations', around);
    case 'image':
      return { shape: { type: 'image' }, codec: codecs.linkCodec('asset'), index: { name: '.id', kind: 'integer' } };
    case 'imageGallery':
      return { shape: { type: 'gallery' }, codec: codecs.GALLERY, index: { name: '.assets', kind: 'integer' } };
    case 'calculatedValue':
      return shownOnly('Pimcore calculates it.');
    case 'advancedManyToManyRelation':
    case 'advancedManyToManyObjectRelation':
    case 'reverseObjectRelation':
      return shownOnly(unsafe, 'list');
    case 'fieldcollections':
    case 'block':
    case 'table':
    case 'structuredTable':
      return shownOnly(unsafe, 'longText');
    case 'password':
    case 'encryptedField':
    case 'classificationstore':
    case 'objectbricks':
    case 'localizedfields':
      return undefined;
    default:
      return shownOnly(unsafe);
  }
}
