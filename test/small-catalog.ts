import { createEmbeddedCatalog } from '../src/catalog/embedded/embedded-catalog.ts';
import { temporaryStorage } from './temporary.ts';

export const LANGUAGES = ['en', 'de'];

const field = (name, type, more = {}) => ({ name, label: name[0].toUpperCase() + name.slice(1), type, ...more });
const classOf = (name, fields) => ({ name, label: name, pluralLabel: `${name}s`, titleField: 'name', fields });

export const MAKER = classOf('Maker', [field('name', 'text'), field('country', 'text'), field('year', 'text')]);
export const CAR = classOf('Car', [
  field('name', 'text', { localized: true }),
  field('about', 'richText', { localized: true }),
  field('vin', 'text', { unique: true }),
  field('price', 'number', { unit: '€', min: 0 }),
  field('year', 'number', { integer: true }),
  field('colors', 'list'),
  field('condition', 'select', { options: ['new', 'used'] }),
  field('sold', 'checkbox'),
  field('registered', 'date'),
  field('maker', 'relation', { className: 'Maker' }),
  field('rivals', 'relations', { className: 'Maker' }),
]);

export function newObject(className, key, data = {}, more = {}) {
  return { className, key, folder: `/${className}`, published: true, data, ...more };
}

export async function embeddedCatalog() {
  return createEmbeddedCatalog((await temporaryStorage()).catalog, { languages: LANGUAGES, personalization: true });
}

/** Adds three makers and five cars, and gives their ids by key. */
export async function addObjects(writer, make = newObject) {
  const [skoda, alfa, tatra] = await writer.createElements([
    make('Maker', 'skoda', { name: 'Škoda', country: 'CZ', year: 'unknown' }),
    make('Maker', 'alfa', { name: 'Alfa Romeo', country: 'IT' }),
    make('Maker', 'tatra', { country: 'CZ' }),
  ]);
  const cars = {
    felicia: {
      name: { en: 'Felicia', de: 'Félicia Cabrio' },
      about: { en: '<p>An <strong>op</strong>en tourer</p><p>Caf&eacute; favourite</p>' },
      ...{ vin: '0017', price: 0.1, year: 1959, colors: ['red', 'white'], condition: 'used', sold: true },
      ...{ registered: '1960-03-01', maker: skoda, rivals: [alfa, tatra] },
    },
    giulia: { name: { en: 'giulia' }, vin: '17', price: 0.2, year: 1962, colors: ['red'], sold: false, maker: alfa },
    12: { name: { de: 'Élan 100%' }, price: 900, year: 1962, colors: ['blue'], condition: 'new', maker: alfa },
    crown: { name: { en: 'トヨタのクラウン高級車' }, year: 1975, maker: tatra },
    bare: {},
  };
  const keys = ['felicia', 'giulia', '12', 'crown', 'bare'];
  const place = (key) => (key === 'bare' ? { folder: '/Car/Drafts', published: false } : {});
  const ids = await writer.createElements(keys.map((key) => make('Car', key, cars[key], place(key))));
  return { skoda, alfa, tatra, ...Object.fromEntries(keys.map((key, index) => [key, ids[index]])) };
}

export async function addClasses(writer) {
  await writer.createClass(MAKER);
  await writer.createClass(CAR);
}

export function fillCatalog(catalog) {
  return catalog.apply((writer) => addClasses(writer).then(() => addObjects(writer)));
}
