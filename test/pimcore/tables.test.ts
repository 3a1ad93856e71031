import { expect, it } from 'vitest';
import { toolCall } from '../scripted-model.ts';
import { showroom, stewardOn } from './connect.ts';
import { requestsFor } from './reading.ts';

const ROWS = 120;

/** Every lamp has a brand and a photo of its own, and everything has one of three tags. */
async function shop() {
  const { pim, tags } = await showroom({ settingsInGrid: true });
  for (let n = 0; n < ROWS; n++) {
    const tagged = { tags: [[tags.winter, tags.summer, tags.bestseller][n % 3]], folder: '/Many' };
    const image = pim.addAsset({ filename: `${n}.png`, metadata: [{ name: 'alt', data: `Lamp ${n}` }], ...tagged });
    const brand = pim.addObject({ className: 'Brand', key: `brand-${n}`, data: { name: `Brand ${n}` } });
    const data = { name: { en: `Lamp ${n}` }, price: 1_000 + n, colour: n % 4 ? 'white' : 'green', brand, image };
    pim.addObject({ className: 'Lamp', key: `lamp-${n}`, data, ...tagged });
    pim.addDocument({ key: `page-${n}`, settings: { title: `Page ${n}` }, ...tagged });
  }
  return { pim, steward: await stewardOn(pim, { model: true }) };
}

it('reads a page of any table in the same few requests, whatever its length', async () => {
  const { pim, steward } = await shop();
  const chat = await steward.newChat('data-management');
  const search = toolCall('search_data_objects', { className: 'Lamp', pqlFilter: 'price >= 1000' });
  const { resultId } = (await chat.say('Find the lamps.', search, 'Here.')).requests.at(-1).lastResult;
  const tables = [
    ['/objects', { className: 'Lamp', filter: 'price > 1000', sort: '-price' }, 12],
    ['/objects', { className: 'Lamp', folder: '/Many', sort: 'name.en' }, 11],
    ['/objects', { folder: '/Many' }, 12],
    [`/results/${resultId}`, {}, 11],
    [`/results/${resultId}`, { sort: 'price', search: 'lamp' }, 10],
    ['/assets', { filter: 'alt LIKE "lamp*"' }, 7],
    ['/documents', { folder: '/Many' }, 8],
  ];
  for (const [path, query, most] of tables) {
    const costOf = (limit) =>
      requestsFor(pim, async () => {
        const { items } = await steward.get(path, { ...query, limit });
        expect(items.filter(({ tags }) => tags.length === 1)).toHaveLength(limit);
      });
    await costOf(1);
    const [short, long] = [await costOf(20), await costOf(100)];
    expect([path, long]).toEqual([path, short]);
    expect(long, path).toBeLessThanOrEqual(most);
  }
  const { items, titles } = await steward.get('/objects', { className: 'Lamp', sort: '-price', limit: 1 });
  expect([titles[items[0].data.brand], titles[`asset:${items[0].data.image}`]]).toEqual(['Brand 119', '119.png']);
});

it('does not take a long text for an empty one in a bulk edit, as the index does', async () => {
  const { pim, objects } = await showroom();
  const notes = 'Long. '.repeat(200);
  pim.edit(objects.orbit, { notes, name: { de: notes } });
  const steward = await stewardOn(pim, { model: true });
  const chat = await steward.newChat('data-management');
  for (const field of ['notes', 'name.de']) {
    const search = toolCall('search_data_objects', { className: 'Lamp', pqlFilter: `${field} = EMPTY` });
    const { resultId } = (await chat.say('Find them.', search, 'Here.')).requests.at(-1).lastResult;
    const fill = toolCall('propose_data_object_update', { resultId, set: { [field]: 'To do' } });
    const [id] = (await chat.say('Fill them.', fill, 'Done.')).widgets['proposal-data-object'].proposalIds;
    const changed = (await steward.get(`/proposals/${id}/changes`)).items.map(({ elementId }) => elementId);
    expect([changed.includes(objects.tide), changed.includes(objects.orbit)]).toEqual([true, false]);
  }
});

it('counts the uses of tags by the tag, and passes over those that are not in use', async () => {
  const { pim, steward } = await shop();
  for (let n = 0; n < 200; n++) pim.addTag({ name: `Unused ${n}` });
  let found;
  const list = async () => {
    found = await steward.get('/tags', { limit: 1_000 });
  };
  expect(await requestsFor(pim, list)).toBeLessThan(found.total / 3);
  expect(found.items[0]).toMatchObject({ path: '/Bestseller', uses: { object: 41, asset: 40, document: 40 } });
  expect(await requestsFor(pim, list)).toBe(2);
});

it('aggregates a result, and describes a class by its values', async () => {
  const { pim, steward } = await shop();
  const chat = await steward.newChat('data-management');
  const call = async (name, input) =>
    (await chat.say('Go on.', toolCall(name, input), 'Done.')).requests.at(-1).lastResult;
  const { resultId } = await call('search_data_objects', { className: 'Lamp', pqlFilter: 'path LIKE "/Many/*"' });
  const answers = {};
  const cost = await requestsFor(pim, async () => {
    answers.groups = await call('aggregate_data_objects', { resultId, groupBy: ['colour'], metrics: ['max(price)'] });
    answers.described = await call('get_class_definition', { className: 'Lamp' });
  });
  expect(answers.groups.groups).toEqual([
    { values: { colour: 'white' }, count: 90, metrics: { 'max(price)': 1_119 } },
    { values: { colour: 'green' }, count: 30, metrics: { 'max(price)': 1_116 } },
  ]);
  expect(answers.described.fields.find(({ name }) => name === 'price')).toMatchObject({
    empty: 1,
    min: 59.5,
    max: 1_119,
  });
  expect(cost).toBeLessThanOrEqual(20);
  const { groups } = await call('aggregate_data_objects', { resultId, groupBy: ['tags'] });
  expect(groups.map(({ count }) => count)).toEqual([40, 40, 40]);
});
