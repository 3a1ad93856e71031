import { z } from 'zod';
import type { FieldDefinition } from '../../../protocol/classes.ts';
import { assetClass, metadataField } from '../../built-in/asset-class.ts';
import type { StudioClient } from '../client.ts';
import { OWN } from '../pql/query.ts';
import { getIfOffered, itemsOf } from '../read/answers.ts';
import * as codecs from './codecs.ts';
import { type Mapped, shownOnly } from './field-types.ts';
import { identifiersFor, isIdentifier } from './identifiers.ts';
import { type Indexed, type ServerSettings, type StoredClass, storedClass, type Template } from './stored-class.ts';

const Entry = z.object({ name: z.string(), type: z.string(), config: z.string().catch('') });
type Entry = z.infer<typeof Entry> & { isListed?: boolean };
const Predefined = itemsOf(Entry);
const Columns = z.object({ columns: z.array(z.object({ key: z.string(), type: z.string() })) });

/** By Steward's name: the column's key and type, and the place in the index. The checksum is made of the size. */
const FILE_FACTS: Record<string, [key: string, type: string, index?: Indexed]> = {
  mimeType: ['mimetype', 'system.string', { name: 'mimetype', kind: 'keyword' }],
  fileSize: ['fileSize', 'system.integer', { name: 'fileSize', kind: 'integer' }],
  width: ['width', 'system.integer', { name: 'width', kind: 'integer' }],
  height: ['height', 'system.integer', { name: 'height', kind: 'integer' }],
};

function mapEntry({ type, config }: Entry, { timeZone }: ServerSettings): Mapped {
  const options = [...new Set(config.split(',').filter(Boolean))];
  if (type === 'input') return { shape: { type: 'text' }, codec: codecs.TEXT, index: { name: '', kind: 'text' } };
  if (type === 'textarea')
    return { shape: { type: 'longText' }, codec: codecs.TEXT, index: { name: '', kind: 'prose' } };
  if (type === 'checkbox') return { shape: { type }, codec: codecs.FLAG };
  if (type === 'date') return { shape: { type }, codec: codecs.dateCodec(timeZone, 'seconds') };
  if (type === 'select' && options.length) return { shape: { type, options }, codec: codecs.TEXT };
  return shownOnly(`Steward cannot write metadata of Pimcore's type ${type} safely.`);
}

function fileTemplate(field: FieldDefinition): Template {
  const [key, type, index] = FILE_FACTS[field.name] ?? ['fileSize', 'system.integer'];
  const codec = { decode: (field.type === 'number' ? codecs.NUMBER : codecs.TEXT).decode };
  const column = { key, type, locale: null, config: [] };
  return { field, name: key, type, codec, column, index, sortable: field.name === 'fileSize' };
}

/** What every Pimcore has, and what this one predefines: the grid gives no other. Only newer versions list options. */
async function metadataEntries(client: StudioClient, usual: readonly FieldDefinition[]): Promise<Map<string, Entry>> {
  const [offered, predefined] = await Promise.all([
    getIfOffered(client, Columns, '/assets/grid/available-columns'),
    getIfOffered(client, Predefined, '/metadata/asset'),
  ]);
  const columns = offered?.columns.filter(({ type }) => type.startsWith('metadata.')) ?? [];
  const entries = new Map<string, Entry>(usual.map(({ name }) => [name, { name, type: 'input', config: '' }]));
  if (!columns.length) for (const entry of predefined?.items ?? []) entries.set(entry.name, entry);
  for (const { key: name, type } of columns) {
    const config = predefined?.items.find((entry) => entry.name === name)?.config ?? '';
    entries.set(name, { name, type: type.slice('metadata.'.length), config, isListed: true });
  }
  return entries;
}

export async function assetClasses(
  client: StudioClient,
  settings: ServerSettings,
  languages: readonly string[],
): Promise<StoredClass[]> {
  const { fields, ...labels } = assetClass([], languages);
  const [usual, ofFile] = [fields.filter(({ readOnly }) => !readOnly), fields.filter(({ readOnly }) => readOnly)];
  const entries = await metadataEntries(client, usual);
  const identifiers = identifiersFor(
    [...entries.keys()],
    ofFile.map(({ name }) => name),
  );
  const metadata = [...entries.values()].map((entry): Template => {
    const { name, type, isListed } = entry;
    const { shape, codec, index } = mapEntry(entry, settings);
    const label = usual.find((field) => field.name === name)?.label ?? name;
    return {
      field: metadataField({ name: identifiers.get(name) ?? name, label, ...shape }, languages),
      name,
      type,
      codec,
      column: { key: name, type: `metadata.${type}`, locale: null, config: [] },
      isUnlisted: !isListed,
      index: index && isListed && isIdentifier(name) ? { ...index, name: OWN + name } : undefined,
      sortable: false,
    };
  });
  const stored = storedClass(labels.name, labels, [...metadata, ...ofFile.map(fileTemplate)], settings);
  for (const { field, language, index } of stored.slots.values()) {
    if (index && field.variants && !language) index.name += '.default';
  }
  return [stored];
}
