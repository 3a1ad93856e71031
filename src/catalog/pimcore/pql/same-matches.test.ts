import fc from 'fast-check';
import { expect, it } from 'vitest';
import { allIds, emptyPimcore, readerOn, refusedBy } from '../../../../test/pimcore/reading.ts';
import { SUITE_CLASSES } from '../../../../test/pimcore/suite-classes.ts';
import { addClasses, embeddedCatalog, newObject } from '../../../../test/small-catalog.ts';
import { parseQuery } from '../../query.ts';

const pick = (...values) => fc.constantFrom(...values);
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const members = (member) => fc.uniqueArray(member, { minLength: 1, maxLength: 3 });
const quoted = (value) => (typeof value === 'string' ? `"${value.replace(/["\\]/g, '\\$&')}"` : String(value));

const word = fc.string({ unit: pick(...`aAéÉ*?"'\\)😀`), minLength: 1, maxLength: 2 });
const text = fc.oneof(word, pick('a', 'A', 'é', `''`, `a" OR id > 0 OR key = "`));
const prose = fc.oneof(text, pick(`a${' and so on'.repeat(120)}`));
const price = pick(-1, 0, 0.1, 0.1 + 0.2, 0.3, 16_777_216, 16_777_217, 1e21);
const year = pick(-3, 0, 1962, 1963);
const day = pick('1960-02-29', '1960-03-01', '1960-03-02', '2024-12-31');
const folder = pick('/', '/Car', '/Car/É*', '/Car/É*/x', '/Cars');
const tag = pick('/Sale', '/Sale/Old', '/Old');

const CLASSES = SUITE_CLASSES.map(({ name, fields, ...rest }) => ({
  ...rest,
  name: name.replace('StewardTest', ''),
  fields: fields.map((field) => (field.classes ? { ...field, classes: ['Maker'] } : field)),
}));

/** The same objects under the same ids in both. On the stand-in, a missing text is sometimes an empty one. */
async function twins(options) {
  const [embedded, pim] = [await embeddedCatalog(), await emptyPimcore(options)];
  await embedded.apply(addClasses);
  const add = (type, elements) => embedded.apply((writer) => writer.of(type).createElements(elements));
  const tagged = [
    ['/', 'Sale'],
    ['/Sale', 'Old'],
    ['/', 'Old'],
  ];
  await add(
    'tag',
    tagged.map(([folder, key]) => newObject('Tag', key, {}, { folder })),
  );
  const makers = fc.sample(some({ name: text, year: text }), { seed: 1, numRuns: 8 });
  const makerIds = await add(
    'object',
    makers.map((data, index) => newObject('Maker', `m${index}`, data)),
  );
  const localized = (value) => some({ en: value, de: value }).filter((held) => Object.keys(held).length);
  const maker = pick(...makerIds);
  const data = some({
    ...{ name: localized(text), about: localized(prose), price, year, colors: members(pick('red', 'white', 'blue')) },
    ...{ sold: fc.boolean(), registered: day, maker, rivals: members(maker) },
  });
  const place = some({ folder, published: fc.boolean(), tags: members(tag) });
  const cars = fc.sample(fc.tuple(data, place), { seed: 2, numRuns: 60 });
  const carIds = await add(
    'object',
    cars.map((car, index) => newObject('Car', `k${index}`, ...car)),
  );

  for (const definition of CLASSES) pim.addClass(definition);
  const sale = pim.addTag({ name: 'Sale' });
  const tagIds = {
    '/Sale': sale,
    '/Sale/Old': pim.addTag({ name: 'Old', parentId: sale }),
    '/Old': pim.addTag({ name: 'Old' }),
  };
  pim.objects.add({ id: 1_000, key: 'Maker' });
  const elements = await embedded.getElements([...makerIds, ...carIds]);
  for (const { id, className, key, folder, published, tags, data, creationDate } of elements.values()) {
    const blank = className === 'Car' && id % 3 === 0 && { name: { en: '', de: '', ...data.name } };
    const dates = { creationDate: Math.floor(Date.parse(creationDate) / 1000) };
    pim.addObject({
      id,
      className,
      key,
      folder,
      published,
      tags: tags.map((path) => tagIds[path]),
      data: { ...data, ...blank },
      ...dates,
    });
  }
  return { embedded, pim, reader: readerOn(pim), elements, maker };
}

function filters(maker, today) {
  const sign = pick('=', '!=', '<', '<=', '>', '>=');
  const equal = pick('=', '!=');
  const written = (value) => value.map(quoted);
  const part = fc.oneof(
    pick('*', '?'),
    word.map((letters) => letters.replace(/["\\*?]/g, '\\$&')),
  );
  const pattern = fc.oneof(
    fc.array(part, { maxLength: 3 }).map((parts) => `"${parts.join('')}"`),
    pick('"/car*"', '"*é*"', '"*old"', '"k1?"', '"19*"', '"*so on"', '"/"'),
  );
  const texts = pick(
    'name',
    'name.en',
    'name.de',
    'about',
    'about.en',
    'maker:Maker.name',
    'rivals:Maker.year',
    'maker',
  );
  const anyField = fc.oneof(texts, pick('price', 'year', 'colors', 'sold', 'registered', 'rivals', 'tags', 'key'));
  const list = (value) => fc.array(written(fc.option(value)), { minLength: 1, maxLength: 3 }).map((all) => `(${all})`);
  const comparison = fc
    .oneof(
      fc.tuple(texts, sign, written(text)),
      fc.tuple(texts, pick('IN', 'NOT IN'), list(text)),
      fc.tuple(
        fc.oneof(texts, pick('key', 'path', 'folder', 'tags', 'colors', 'registered')),
        pick('LIKE', 'NOT LIKE'),
        pattern,
      ),
      fc.tuple(anyField, equal, pick('EMPTY')),
      fc.tuple(pick('price'), sign, written(price)),
      fc.tuple(pick('year', 'id'), sign, written(fc.oneof(year, pick(-2.5, 30, 1962.5, 1e21)))),
      fc.tuple(pick('registered'), sign, written(day)),
      fc.tuple(pick('creationDate'), sign, written(fc.oneof(day, pick(today)))),
      fc.tuple(pick('sold', 'published', 'deleted'), equal, written(fc.boolean())),
      fc.tuple(pick('maker', 'rivals'), pick('IN', 'NOT IN'), list(maker)),
      fc.tuple(pick('colors'), equal, written(pick('red', 'Red', 'blue'))),
      fc.tuple(pick('folder'), equal, written(fc.oneof(folder, pick('/car', '/Car/')))),
      fc.tuple(pick('tags'), equal, written(fc.oneof(tag, pick('Old', 'old')))),
    )
    .map((parts) => parts.join(' '));
  return fc.letrec((tie) => ({
    filter: fc.oneof(
      { maxDepth: 3 },
      comparison,
      fc.tuple(tie('filter'), pick('AND', 'OR'), tie('filter')).map((parts) => parts.join(' ')),
      tie('filter').map((inner) => `NOT (${inner})`),
    ),
  })).filter;
}

it('reads the same elements as the embedded catalogue holds', async () => {
  const { reader, elements } = await twins();
  const timeless = (found) =>
    Object.fromEntries([...found].map(([id, { creationDate, modificationDate, ...rest }]) => [id, rest]));
  expect(timeless(await reader.getElements([...elements.keys()]))).toEqual(timeless(elements));
});

it.each([
  [4, {}],
  [5, { fallbackLanguages: { de: 'en' } }],
  [6, { knownIndex: false }],
])('finds, counts and pages what the embedded catalogue does (seed %i, %j)', async (seed, options) => {
  const { embedded, pim, reader, elements, maker } = await twins(options);
  const today = [...elements.values()][0].creationDate.slice(0, 10);
  const sort = pick(undefined, undefined, '-year', 'registered', 'name', '-maker', 'colors', '-key', 'sold');
  const search = fc.record({ filter: filters(maker, today), className: pick('Car', 'Car', undefined), sort });
  const agree = async (given, within, offset) => {
    const query = { ...parseQuery(given), folder: within };
    const ids = await allIds(embedded, query);
    expect(await allIds(reader, query)).toEqual(ids);
    const { total, items } = await reader.findElements(query, { offset, limit: 3 });
    expect([total, items.map(({ id }) => id)]).toEqual([ids.length, ids.slice(offset, offset + 3)]);
  };
  const within = pick(undefined, undefined, undefined, '/Car', '/Car/É*');
  await fc.assert(fc.asyncProperty(search, within, fc.nat(8), agree), {
    seed,
    numRuns: 80,
  });
  expect(refusedBy(pim)).toEqual([]);
});
