import { badArgument, notFound } from '../answers.ts';
import { definitionOf, slotsOf } from '../classes.ts';
import { describe } from '../describe.ts';
import { classOf, effective, hasBrick, inherits } from '../object-data.ts';
import { mayViewIn } from '../rights.ts';
import { showValue } from '../values.ts';

const SHARED = { id: 'id', fullpath: 'string', type: 'string', creationDate: 'datetime', modificationDate: 'datetime' };
const SYSTEM = {
  'data-object': {
    ...SHARED,
    key: 'string',
    published: 'boolean',
    filename: 'string',
    classname: 'string',
    index: 'integer',
  },
  asset: { ...SHARED, preview: 'preview', filename: 'string', fileSize: 'fileSize', mimetype: 'string' },
};
const SORTABLE = ['input', 'textarea', 'wysiwyg', 'numeric', 'checkbox', 'date', 'datetime', 'select'];
const NO_PARENTS = new Set();

function column(key, type, more) {
  const abilities = { sortable: true, editable: false, exportable: true, filterable: true, localizable: false };
  const frontendType = type.split('.')[1];
  return { key, type, group: ['system'], ...abilities, locale: null, frontendType, config: {}, ...more };
}

const systemColumns = (elementType) =>
  Object.entries(SYSTEM[elementType]).map(([key, type]) => column(key, `system.${type}`));

export function objectColumns(pim, definition) {
  const slots = slotsOf(pim, definition).filter(({ language }) => !language || language === pim.languages[0]);
  const own = slots
    .filter(({ field }) => !field.invisible)
    .map(({ field, brick, name }) => {
      const type = brick ? 'objectbrick' : field.fieldtype === 'classificationstore' ? field.fieldtype : 'adapter';
      const place = brick && { field: brick.field, objectBrick: brick.key, attribute: field.name };
      return column(name, `dataobject.${type}`, {
        group: brick ? ['Data', brick.field, brick.key] : ['Data'],
        sortable: SORTABLE.includes(field.fieldtype),
        editable: !field.noteditable,
        localizable: Boolean(field.localized),
        frontendType: field.fieldtype,
        config: { fieldDefinition: definitionOf(field), ...place },
      });
    });
  return [...systemColumns('data-object'), ...own, column('advanced', 'dataobject.advanced', { group: ['advanced'] })];
}

export const assetColumns = (pim) => [
  ...systemColumns('asset'),
  ...pim.knownMetadata().map(({ name, type, id }) => {
    const group = [id ? 'predefined_metadata' : 'default_metadata'];
    return column(name, `metadata.${type}`, { group, editable: true, localizable: true });
  }),
];

function systemCell(pim, user, { key }) {
  const wanted = key.toLowerCase();
  return (element, facts) => {
    const { key: filename, fileSize, settings } = element;
    facts.all ??= {
      ...describe(pim, user, element, NO_PARENTS),
      filename,
      fileSize,
      ...(pim.settingsInGrid && settings),
    };
    if (wanted === 'preview')
      return { value: { thumbnail: facts.all.imageThumbnailPath ?? null, icon: facts.all.icon } };
    return { value: facts.all[Object.keys(facts.all).find((name) => name.toLowerCase() === wanted)] ?? null };
  };
}

function metadataCell(_pim, _user, { key, locale }) {
  const isWanted = ({ name, language }) => name === key && language === (locale ?? '');
  return ({ metadata }) => ({ value: metadata.find(isWanted)?.data ?? null });
}

/** Shows the live value, inherited if need be, and never a draft. */
function fieldCell(pim, user, { key, locale, type }) {
  const slotIn = (definition) => {
    const named = slotsOf(pim, definition).filter(({ name }) => name === key);
    if (named.length === 0) throw notFound('field', key);
    if (Boolean(named[0].brick) !== (type === 'dataobject.objectbrick')) throw badArgument(`${key} is not of ${type}`);
    return named.find(({ language }) => !language || language === (locale ?? pim.languages[0]));
  };
  const slots = new Map();
  return (object) => {
    const definition = classOf(pim, object);
    if (!slots.has(definition)) slots.set(definition, slotIn(definition));
    const slot = slots.get(definition);
    if (!slot || (locale && !mayViewIn(user, locale))) return { value: null };
    const fieldType = slot.field.fieldtype;
    const isMissed = slot.brick && (Boolean(locale) !== Boolean(slot.language) || !hasBrick(pim, object, slot.brick));
    if (isMissed) return { value: null, fieldType };
    const { value, objectId } = effective(pim, object, slot);
    const inheritance =
      pim.inheritanceInGrid && inherits(definition, slot.field)
        ? { objectId, inherited: objectId !== object.id }
        : null;
    return { value: showValue(pim, slot.field, value), fieldType, inheritance };
  };
}

function cellFor(elementType, type) {
  if (/^system\.(id|string|boolean|integer|datetime|fileSize|preview)$/.test(type)) return systemCell;
  if (elementType === 'asset' && type.startsWith('metadata.')) return metadataCell;
  if (elementType === 'data-object' && /^dataobject\.(adapter|objectbrick)$/.test(type)) return fieldCell;
}

/** Gives a function from an element to its cells. A column of a type that does not apply is left out. */
export function cellReader(pim, user, elementType, columns) {
  const readers = columns.flatMap((one) => {
    if (!one.key || !one.type || !one.config) throw badArgument('A column needs a key, a type and a config');
    const read = cellFor(elementType, one.type)?.(pim, user, one);
    const frame = { key: one.key, locale: one.locale ?? null, fieldType: one.type, inheritance: null };
    return read ? [(element, facts) => ({ ...frame, ...read(element, facts) })] : [];
  });
  return (element) => {
    const facts = {};
    return readers.map((read) => read(element, facts));
  };
}
