import { definitionOf, slotsOf } from '../classes.ts';
import { effective } from '../object-data.ts';
import { ROOT } from '../tree.ts';
import { isEmpty } from '../values.ts';

function members(value) {
  if (value === null || value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** A field of the search index. It reads as a list, which is empty when there is no value. */
const indexed = (type, read) => ({ type, read: (element) => members(read(element)) });
const property = (type, name) => [name, indexed(type, (element) => element[name])];
const floats = (value) => members(value).map(Math.fround);

function systemFields(pim, tree) {
  const shared = [
    ...['id', 'parentId'].map((name) => property('integer', name)),
    ...(pim.knownIndex ? [['pathLevel', indexed('integer', (one) => tree.path(one).split('/').length - 2)]] : []),
    ['tags', indexed('integer', pim.indexedTags)],
    [
      'parentTags',
      indexed('integer', (element) => pim.indexedTags(element).flatMap((id) => pim.tags.lineage(id).slice(1))),
    ],
    ...['creationDate', 'modificationDate'].map((name) => property('anyDate', name)),
    property('keyword', 'type'),
    property('text', 'key'),
    ['path', indexed('keyword', (element) => tree.path(element))],
    ['fullPath', indexed('keyword', (element) => tree.fullPath(element))],
  ];
  if (tree === pim.objects) return [...shared, property('boolean', 'published'), property('keyword', 'className')];
  if (tree === pim.documents) {
    const setting = (name) => [name, indexed('keyword', (element) => element.settings?.[name])];
    return [...shared, property('boolean', 'published'), ...['title', 'description', 'prettyUrl'].map(setting)];
  }
  return [
    ...shared,
    ...['width', 'height'].map((name) => property('integer', name)),
    ['mimetype', indexed('keyword', (asset) => asset.mimeType)],
    ['fileSize', indexed('integer', (asset) => asset.fileSize)],
  ];
}

/** The index fields of one slot of a class, by what follows its name. */
function partsOf(definition, value) {
  const list = (element) => members(value(element));
  const group = (parts) => ({ '': indexed('group', list), ...parts });
  const ids = (type) => indexed('integer', (one) => list(one).flatMap((link) => (link.type === type ? link.id : [])));
  switch (definition.fieldtype) {
    case 'numeric':
      return { '': definition.integer ? indexed('integer', value) : indexed('float', (one) => floats(value(one))) };
    case 'checkbox':
      return { '': indexed('boolean', value) };
    case 'date':
      return { '': indexed(definition.columnType === 'bigint(20)' ? 'moment' : 'day', value) };
    case 'datetime':
      return { '': indexed('moment', value) };
    case 'select':
    case 'multiselect':
      return { '': indexed('keyword', value) };
    case 'quantityValue':
      return group({
        '.value': indexed('float', (one) => floats(value(one)?.value)),
        '.unitId': indexed('keyword', (one) => value(one)?.unitId),
      });
    case 'manyToOneRelation':
    case 'manyToManyRelation':
    case 'manyToManyObjectRelation':
      return group({ '.object': ids('object'), '.asset': ids('asset'), '.document': ids('document') });
    case 'image':
      return { '': ids('asset'), '.id': ids('asset') };
    case 'imageGallery': {
      const assets = indexed('integer', (one) => list(one).map((item) => item.image.id));
      return { '': assets, '.assets': assets };
    }
    case 'geopoint':
    case 'fieldcollections':
    case 'classificationstore':
      return group({});
    default:
      return { '': indexed('text', (one) => members(value(one)).map(String)) };
  }
}

function indexedValue(pim, slot) {
  const reader = (path) => (object) => effective(pim, object, { ...slot, path }).value;
  const [own, fallback] = [reader(slot.path), pim.fallbackLanguages[slot.language]];
  return fallback ? (object) => (isEmpty(own(object)) ? reader(slot.path.with(-1, fallback)) : own)(object) : own;
}

const classFields = (pim, definition) =>
  slotsOf(pim, definition).flatMap((slot) => {
    const parts = partsOf(definitionOf(slot.field), indexedValue(pim, slot));
    return Object.entries(parts).map(([suffix, field]) => [slot.path.join('.') + suffix, field]);
  });

/** Only metadata that is built in or predefined has a place in the index. */
const metadataFields = (pim) =>
  pim.knownMetadata().flatMap(({ name, type }) => {
    const inLanguage = (language) =>
      indexed({ checkbox: 'boolean', date: 'anyDate' }[type] ?? 'text', ({ metadata }) => {
        return metadata?.find((entry) => entry.name === name && entry.language === language)?.data;
      });
    const localized = pim.languages.map((language) => [`${name}.${language}`, inLanguage(language)]);
    return [[name, inLanguage('')], [`${name}.default`, inLanguage('')], ...localized];
  });

/** What can be searched for elements of one type. Objects have their class's fields only once it is named. */
export function indexOf(pim, elementType, definition) {
  const tree = pim.tree(elementType);
  const own = tree === pim.assets ? metadataFields(pim) : definition ? classFields(pim, definition) : [];
  const isMember = (element) => (definition ? element.classId === definition.id : element.id !== ROOT);
  const elements = () => [...tree.values()].filter(isMember);
  return { tree, definition, own: new Map(own), fields: new Map([...own, ...systemFields(pim, tree)]), elements };
}

export function indexNamed(pim, entity) {
  if (/^(asset|document)$/i.test(entity)) return indexOf(pim, entity.toLowerCase());
  const definition = [...pim.classes.values()].find(({ name }) => name.toLowerCase() === entity.toLowerCase());
  return definition && indexOf(pim, 'data-object', definition);
}

export function fieldIn({ own, fields }, name) {
  const short = name.replace(/^(system|standard)_fields\./, '').replace(/\.keyword$/, '');
  if (name.startsWith('standard_fields.') && own.has(short)) return own.get(short);
  return fields.get(short) ?? fields.get({ fullpath: 'fullPath', filename: 'key', classname: 'className' }[short]);
}

export function relationIn(index, name, targets) {
  const type = targets.tree.elementType.replace('data-', '');
  const suffixes = type === 'asset' ? [type, 'assets', 'id'] : [type];
  return suffixes.map((suffix) => fieldIn(index, `${name}.${suffix}`)).find(Boolean);
}
