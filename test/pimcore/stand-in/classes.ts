import { notFound } from './answers.ts';

export function classWhere(pim, property, value) {
  const found = [...pim.classes.values()].find((one) => one[property] === value);
  if (!found) throw notFound('class', value);
  return found;
}

/**
 * Every place in which an object of a class holds one value. `path` leads to it in the stored data, and `wire` in
 * `objectData`. `name` is its column key.
 */
export function slotsOf(pim, { fields, bricks }) {
  const within = (base, brick) => (field) => {
    const name = [...base, field.name].join('.');
    const slot = { field, brick, name, path: [...base, field.name], wire: [...base, field.name] };
    if (!field.localized) return [slot];
    return pim.languages.map((language) => ({
      ...slot,
      language,
      path: [...slot.path, language],
      wire: [...base, 'localizedfields', field.name, language],
    }));
  };
  return [
    ...fields.flatMap(within([])),
    ...bricks.flatMap((brick) => brick.fields.flatMap(within([brick.field, brick.key], brick))),
  ];
}

export function valueAt(data, path) {
  let value = data;
  for (const key of path) value = value?.[key];
  return value;
}

export function setAt(data, path, value) {
  let parent = data;
  for (const key of path.slice(0, -1)) parent = parent[key] ??= {};
  parent[path.at(-1)] = value;
}

const DEFAULTS = {
  input: { columnLength: 190 },
  numeric: { integer: false, unsigned: false, minValue: null, maxValue: null, decimalPrecision: null },
  date: { columnType: 'bigint(20)' },
  quantityValue: { validUnits: [], defaultUnit: null },
  manyToOneRelation: { objectsAllowed: true, assetsAllowed: false, documentsAllowed: false, classes: [] },
  manyToManyRelation: { objectsAllowed: true, assetsAllowed: false, documentsAllowed: false, classes: [] },
  manyToManyObjectRelation: { classes: [] },
};

/** A field as the server describes it. */
export function definitionOf({ localized, options, classes, ...field }) {
  return {
    title: field.name,
    tooltip: '',
    datatype: 'data',
    mandatory: false,
    unique: false,
    noteditable: false,
    invisible: false,
    ...DEFAULTS[field.fieldtype],
    ...field,
    ...(options && { options: options.map((one) => (typeof one === 'string' ? { key: one, value: one } : one)) }),
    ...(classes && { classes: classes.map((name) => ({ classes: name })) }),
  };
}

export const containersOf = (bricks) => [...new Set(bricks.map((brick) => brick.field))];

export function layoutOf({ fields, bricks = [] }) {
  const localized = fields.filter((field) => field.localized).map(definitionOf);
  const children = [
    ...(localized.length > 0 ? [{ name: 'localizedfields', fieldtype: 'localizedfields', children: localized }] : []),
    ...fields.filter((field) => !field.localized),
    ...containersOf(bricks).map((name) => ({
      name,
      fieldtype: 'objectbricks',
      allowedTypes: bricks.filter((brick) => brick.field === name).map((brick) => brick.key),
    })),
  ].map(definitionOf);
  const panel = (name, title, inner) => ({ name, title, datatype: 'layout', fieldtype: 'panel', children: inner });
  return panel('pimcore_root', null, [panel('Layout', 'Data', children)]);
}
