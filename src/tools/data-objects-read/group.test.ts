import { beforeEach, expect, it, vi } from 'vitest';
import { fillCatalog, LANGUAGES, newObject } from '../../../test/small-catalog.ts';
import { temporaryStorage } from '../../../test/temporary.ts';
import { LOCAL_USER as user } from '../../access/user.ts';
import { createEmbeddedCatalog } from '../../catalog/embedded/embedded-catalog.ts';
import { createProposals } from '../../proposals/engine.ts';
import { ResultSets } from '../../results/result-sets.ts';
import { DATA_OBJECTS_READ } from './group.ts';

let context;
let ids;
beforeEach(async () => {
  const storage = await temporaryStorage();
  const catalog = createEmbeddedCatalog(storage.catalog, { languages: LANGUAGES, personalization: true });
  const proposals = createProposals(catalog, storage.catalog);
  context = { catalog, proposals, results: new ResultSets(storage.chats), user, signal: new AbortController().signal };
  ids = await fillCatalog(catalog);
});

function run(name, input) {
  const tool = DATA_OBJECTS_READ.find((candidate) => candidate.name === name);
  return tool.run(tool.input.parse(input), context);
}
const call = async (name, input = {}) => (await run(name, input)).model;
const search = (input) => call('search_data_objects', { className: 'Car', ...input });
const aggregate = async (input, of = {}) =>
  call('aggregate_data_objects', { resultId: (await search(of)).resultId, ...input });
const idsIn = async (resultId) => context.results.ids(await context.results.get(user, resultId));
const addCars = (amount, dataOf) =>
  context.catalog.apply((writer) =>
    writer.createElements(Array.from({ length: amount }, (_, n) => newObject('Car', `n${n}`, dataOf(n)))),
  );
const carFields = async () =>
  Object.fromEntries(
    (await call('get_class_definition', { className: 'Car' })).fields.map((field) => [field.name, field]),
  );

it('describes classes, and what their fields hold', async () => {
  expect(await call('list_classes')).toMatchObject({
    languages: LANGUAGES,
    classes: [{ name: 'Car', objects: 5 }, { objects: 3 }],
  });
  const { colors, maker, price, about } = await carFields();
  expect(colors).toMatchObject({
    empty: 2,
    distinct: 3,
    commonest: [
      ['red', 2],
      ['blue', 1],
      ['white', 1],
    ],
  });
  expect([maker.commonest[0], maker.target.filterPath]).toEqual([['Alfa Romeo', 2], 'maker:Maker.name']);
  expect(price).toMatchObject({ min: 0.1, max: 900, unit: '€', bounds: { min: 0 } });
  expect(about.languages).toEqual({ en: { empty: 4 }, de: { empty: 5 } });
  await expect(call('get_class_definition', { className: 'Cars' })).rejects.toThrow(/Did you mean `Car`/);
});

it('gives only the commonest and rarest of many values', async () => {
  await addCars(110, (n) => ({ colors: [`shade ${n}`, 'grey'] }));
  const { colors } = await carFields();
  expect([colors.distinct, colors.commonest[0], colors.commonest.length, colors.rarest.length]).toEqual([
    114,
    ['grey', 110],
    5,
    5,
  ]);
});

it('lists fewer titles than other values', async () => {
  await addCars(40, (n) => ({ name: { en: `Model ${n}` }, colors: [`shade ${n}`] }));
  const { name, colors } = await carFields();
  expect([name.languages.en.commonest.length, colors.commonest.length]).toEqual([5, 43]);
});

it('samples the default fields and those searched, with relations by title and rich text as plain text', async () => {
  const { model, activity } = await run('search_data_objects', {
    className: 'Car',
    pqlFilter: 'about.en != EMPTY',
    sort: 'vin',
  });
  expect(activity).toBe('Searched cars: 1 found');
  expect(model.items[0].data).toMatchObject({
    'name.en': 'Felicia',
    'about.en': 'An open tourer Café favourite',
    maker: { id: ids.skoda, title: 'Škoda' },
    price: 0.1,
    vin: '0017',
  });
  await expect(search({ fields: ['prise'] })).rejects.toThrow(/Did you mean `price`/);
});

it('keeps every match in the result set, and gives the model a short sample', async () => {
  await addCars(1200, (n) => ({ year: 2000, price: n, about: { en: '😀'.repeat(500) } }));
  const found = await search({ pqlFilter: 'year = 2000', fields: ['about'] });
  expect([found.total, found.items.length, (await idsIn(found.resultId)).length]).toEqual([1200, 20, 1200]);
  expect(found.items[0].data['about.en']).toMatch(/^😀{1,80}…$/u);
  const dearest = await search({ sort: '-price', limit: 2 });
  expect([dearest.total, dearest.items.map(({ data }) => data.price)]).toEqual([2, [1199, 1198]]);
});

it('names the class of a result only when all members share it', async () => {
  expect((await search({ className: undefined, query: 'red' })).className).toBe('Car');
  const mixed = await search({ className: undefined, query: 'skoda' });
  expect([mixed.className, mixed.items.map(({ className }) => className)]).toEqual([undefined, ['Maker', 'Car']]);
});

it('offers the nearest values when nothing matches', async () => {
  const { nearestValues } = await search({ pqlFilter: 'colors = "Red" OR maker:Maker.name = "Skoda" OR year > 1980' });
  expect(nearestValues).toEqual({ colors: ['red'], 'maker:Maker.name': ['Škoda'], year: ['1975', '1962', '1959'] });
});

it('reads objects in the chosen languages, with their history, and says which do not exist', async () => {
  const entries = [[{ op: 'set', id: ids.felicia, values: { maker: ids.alfa } }]];
  await context.proposals.applyAtOnce({
    kind: 'data-object',
    origin: { user, source: 'editor' },
    entries,
    onInvalid: 'fail',
  });
  const read = await call('get_data_object', {
    ids: [ids.felicia, 999],
    fields: ['name', 'maker'],
    languages: ['de'],
    history: true,
  });
  expect(read.missing).toEqual([999]);
  expect(read.items[0].data).toEqual({ 'name.de': 'Félicia Cabrio', maker: { id: ids.alfa, title: 'Alfa Romeo' } });
  expect(read.items[0].history).toMatchObject([{ user: user.name, field: 'maker', before: { title: 'Škoda' } }]);
  await expect(call('get_data_object', { ids: [999] })).rejects.toMatchObject({ code: 'not_found' });
});

it('adds in decimal, skips empty values, and groups lists by member and relations by title', async () => {
  const { groups } = await aggregate({ groupBy: ['colors'], metrics: ['sum(price)', 'avg(price)', 'min(registered)'] });
  const metrics = { 'sum(price)': 0.3, 'avg(price)': 0.15, 'min(registered)': '1960-03-01' };
  expect(groups[0]).toEqual({ values: { colors: 'red' }, count: 2, metrics, empty: { registered: 1 } });
  expect(await aggregate({ groupBy: ['colors'], limit: 1 })).toMatchObject({ total: 2, groups: [{ count: 2 }] });
  expect(groups[1]).toMatchObject({ values: { colors: null }, count: 2, metrics: { 'sum(price)': null } });
  const newest = await aggregate({ groupBy: ['maker'], metrics: ['max(year)'], sort: '-max(year)' });
  expect(newest.groups.map(({ values }) => values.maker)).toEqual(['tatra', 'Alfa Romeo', 'Škoda', null]);
  expect((await aggregate({}, { pqlFilter: 'year = 1' })).groups).toEqual([{ count: 0 }]);
});

it('finds duplicates, and does not take empty values for them', async () => {
  const twins = await aggregate({ groupBy: ['year'], minCount: 2 });
  expect([twins.groups, await idsIn(twins.resultId)]).toEqual([
    [{ values: { year: 1962 }, count: 2 }],
    [ids.giulia, ids[12]],
  ]);
  expect(await aggregate({ groupBy: ['vin'], minCount: 2 })).toMatchObject({
    total: 0,
    note: expect.stringMatching(/3 objects/),
  });
});

it("refuses a bad metric, and someone else's result set", async () => {
  await expect(aggregate({ metrics: ['median(price)'] })).rejects.toThrow(/not a metric/);
  await expect(aggregate({ metrics: ['sum(colors)'] })).rejects.toThrow(/needs a number/);
  const { resultId } = await search({});
  context.user = { id: 'other', name: 'other' };
  await expect(call('aggregate_data_objects', { resultId })).rejects.toMatchObject({ code: 'not_found' });
});

it('counts a large class once, and again after an edit or a deletion', async () => {
  const [first, second] = await addCars(2000, () => ({ price: 7 }));
  const before = await carFields();
  const reading = vi.spyOn(context.catalog, 'findIds');
  expect(await carFields()).toEqual(before);
  expect(reading).not.toHaveBeenCalled();

  const write = (id, values) =>
    context.catalog.apply(async (writer) =>
      writer.updateElements([{ object: (await writer.getElements([id])).get(id), values }]),
    );
  await write(first, { price: 9e9 });
  await write(second, { price: 8e9 });
  expect((await carFields()).price.max).toBe(9e9);
  await write(first, { deleted: true });
  expect((await carFields()).price.max).toBe(8e9);
});
