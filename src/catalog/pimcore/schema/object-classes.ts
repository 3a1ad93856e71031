import { z } from 'zod';
import type { FieldDefinition } from '../../../protocol/classes.ts';
import { pluralOf } from '../../../protocol/labels.ts';
import type { StudioClient } from '../client.ts';
import { OWN } from '../pql/query.ts';
import { getChecked, getIfOffered, itemsOf } from '../read/answers.ts';
import { Described, mapField, type Surroundings } from './field-types.ts';
import { identifiersFor } from './identifiers.ts';
import { type ServerSettings, type StoredClass, storedClass, type Template } from './stored-class.ts';

const TITLE_NAMES = [/^name$/i, /^title$/i, /^(product|display|full)_?(name|title)$/i, /^(label|headline)$/i];

const Classes = itemsOf(z.object({ id: z.coerce.string(), name: z.string(), title: z.string().nullish() }));
const Units = itemsOf(z.object({ id: z.coerce.string(), abbreviation: z.string().nullish() }));
const Offered = z.object({
  key: z.string(),
  type: z.string(),
  group: z.unknown().optional(),
  localizable: z.boolean().catch(false),
  sortable: z.boolean().catch(false),
  editable: z.boolean().catch(true),
  frontendType: z.string().optional().catch(undefined),
  config: z.unknown().default([]),
});
type Offered = z.infer<typeof Offered>;
const Columns = z.object({ columns: z.array(Offered) });
const Config = z.object({ fieldDefinition: Described });

function templateOf(offered: Offered, identifier: string, around: Surroundings): Template | undefined {
  const { key, type: columnType, group, config, localizable, sortable } = offered;
  const described = Config.safeParse(config).data?.fieldDefinition ?? Described.parse({});
  const type = described.fieldtype ?? described.fieldType ?? offered.frontendType;
  const mapped = type && mapField(type, described, around);
  if (!mapped) return undefined;
  const [container = '', brickKey = '', inBrick] = key.split('.');
  const brick = inBrick === undefined ? undefined : { container, key: brickKey };
  const name = inBrick ?? key;
  const label = described.title.trim() || name;
  const locked =
    ((described.noteditable || !offered.editable) && 'Pimcore marks it as not editable.') ||
    (brick && localizable && 'Steward cannot write a localized field of an object brick safely.') ||
    mapped.shape.locked;
  const field = {
    name: identifier,
    label: brick ? `${brick.key}: ${label}` : label,
    ...mapped.shape,
    localized: localizable || undefined,
    // An object need not have the brick, and Steward cannot fill what is locked.
    mandatory: (described.mandatory && !brick && !locked) || undefined,
    unique: described.unique || undefined,
    locked,
  };
  const { index } = mapped;
  // Where the index puts the language of these is not known.
  const isPlaced = !localizable || (!brick && !index?.name);
  const onlyIf = index?.onlyIf && { ...index.onlyIf, name: OWN + key + index.onlyIf.name };
  return {
    field: Object.fromEntries(Object.entries(field).filter(([, value]) => value !== undefined)) as FieldDefinition,
    name,
    type,
    brick,
    codec: mapped.codec,
    column: { key, type: columnType, locale: null, group, config },
    index: index && isPlaced ? { ...index, name: OWN + key + index.name, onlyIf } : undefined,
    sortable: sortable && identifier === key && index?.name === '',
  };
}

function titleFieldOf(templates: readonly Template[]): string | undefined {
  const texts = templates.filter(({ field, brick }) => field.type === 'text' && !brick);
  return TITLE_NAMES.flatMap((pattern) => texts.filter(({ name }) => pattern.test(name)))[0]?.field.name;
}

/** The classes that this user may see, by name. */
export async function objectClasses(client: StudioClient, settings: ServerSettings): Promise<StoredClass[]> {
  const [{ items: classes }, listed] = await Promise.all([
    getChecked(client, Classes, '/class/collection'),
    getIfOffered(client, Units, '/unit/quantity-value/unit-list'),
  ]);
  const units = new Map(listed?.items.map(({ id, abbreviation }) => [id, abbreviation || id]));
  const around = { classNames: classes.map(({ name }) => name), units, timeZone: settings.timeZone };
  const loading = classes
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(async ({ id, name, title }) => {
      const route = '/data-object/grid/available-columns';
      const { columns } = await getChecked(client, Columns, route, { classId: id, folderId: 1 });
      const own = columns.filter(({ type }) => type === 'dataobject.adapter' || type === 'dataobject.objectbrick');
      const byKey = new Map(own.map((column) => [column.key, column]));
      const identifiers = identifiersFor([...byKey.keys()]);
      const templates = [...byKey].flatMap(
        ([key, column]) => templateOf(column, identifiers.get(key) ?? key, around) ?? [],
      );
      const label = title?.trim() || name;
      const labels = { name, label, pluralLabel: pluralOf(label), titleField: titleFieldOf(templates) };
      const systemColumns = columns.flatMap(({ key, type, config }) =>
        type.startsWith('system.') ? { key, type, locale: null, config } : [],
      );
      return { ...storedClass(id, labels, templates, settings), systemColumns };
    });
  return Promise.all(loading);
}
