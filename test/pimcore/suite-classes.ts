export const PREFIX = 'StewardTest';
export const COLORS = ['red', 'white', 'blue', 'green'];

const input = (name, more) => ({ name, fieldtype: 'input', ...more });
const toMaker = (name, fieldtype) => ({ name, fieldtype, classes: [`${PREFIX}Maker`] });

/** The classes of the catalogue suite, as they are defined in Pimcore. */
export const SUITE_CLASSES = [
  { id: 'STM', name: `${PREFIX}Maker`, fields: [input('name'), input('country'), input('year')] },
  {
    id: 'STC',
    name: `${PREFIX}Car`,
    fields: [
      input('name', { localized: true }),
      { name: 'about', fieldtype: 'wysiwyg', localized: true },
      input('vin', { unique: true }),
      { name: 'price', fieldtype: 'numeric' },
      { name: 'year', fieldtype: 'numeric', integer: true },
      { name: 'colors', fieldtype: 'multiselect', options: COLORS },
      { name: 'condition', fieldtype: 'select', options: ['new', 'used'] },
      { name: 'sold', fieldtype: 'checkbox' },
      { name: 'registered', fieldtype: 'date' },
      toMaker('maker', 'manyToOneRelation'),
      toMaker('rivals', 'manyToManyObjectRelation'),
    ],
  },
];
