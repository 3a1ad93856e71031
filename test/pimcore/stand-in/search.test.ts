import { expect, test } from 'vitest';
import { openShowroom } from './raw-client.ts';

const KEY = { key: 'key', type: 'system.string', config: [] };

async function openGrid(options) {
  const showroom = await openShowroom(options);
  const grid = (filters, columns = [KEY]) =>
    showroom.call('POST', '/data-objects/grid/LMP', { folderId: 1, columns, filters });
  const filter = (type, filterValue, more) => grid({ columnFilters: [{ type, filterValue }], ...more });
  const keys = ({ body }) => body.items.map((row) => row.columns[0].value).join(' ');
  return { ...showroom, grid, filter, keys };
}

test('PQL finds inherited, localized, related and brick values', async () => {
  const { filter, keys, objects } = await openGrid();
  const cases = {
    'price = 149': 'heron heron-black',
    'price > "-1" and price < 59.6': 'pebble',
    'name.de = EMPTY': 'pebble tide',
    'name.en = "pebble"': '',
    'name.en LIKE "p?b*"': 'pebble',
    'colour != "black"': 'heron heron-brass pebble tide',
    'rooms = "office" AND colour = NULL': 'heron',
    'published = "false"': 'tide',
    'brand:Brand.country = "PT"': 'orbit tide',
    [`brand.object = ${objects.faro}`]: 'orbit tide',
    [`brand = ${objects.faro}`]: '',
    'image:Asset.fullPath LIKE "*.png"': 'orbit',
    'extras.Bulb.watts >= 12': 'orbit',
    'weight.value = 2.4 AND released < "2025-01-01T00:00:00Z" AND sku = "HER"': 'heron',
    'sku = "PEB" OR sku = "ORB" AND price > 100': 'orbit',
    'sku = "PEB" OR (sku = "ORB" AND price > 100)': 'pebble orbit',
  };
  for (const [query, found] of Object.entries(cases))
    expect(keys(await filter('system.pql', query)), query).toBe(found);
});

test('PQL refuses what its grammar or its index lacks', async () => {
  const { filter } = await openGrid();
  const faulty = ['sku IN ("A")', 'NOT sku = "A"', 'dimmable = true', 'sku CONTAINS "A"', 'price > -1', 'price < NULL'];
  for (const query of [...faulty, 'name = "A"', 'nonsense = 1', '(price = 1', 'price = 1 2', 'sku = "a\\"b"']) {
    const shape = { query, position: expect.any(Number), expected: expect.any(String), found: expect.any(String) };
    expect(await filter('system.pql', query), query).toMatchObject({ status: 422, body: shape });
  }
  for (const query of ['price = EMPTY', 'price LIKE "1*"', 'released = "2024-03-01"']) {
    expect((await filter('system.pql', query)).status, query).toBe(500);
  }
});

test('a very long text counts as empty in PQL', async () => {
  const { pim, filter, keys, objects } = await openGrid();
  pim.edit(objects.tide, { notes: 'salt '.repeat(300) });
  expect(keys(await filter('system.pql', 'notes != EMPTY OR notes LIKE "*salt*"'))).toBe('');
  expect(keys(await filter('system.fulltext', 'salt'))).toBe('tide');
});

test('the index can hold fallback values, and lag behind tags', async () => {
  const { pim, call, filter, keys, objects, tags } = await openGrid({ fallbackLanguages: { de: 'en' }, tagsLag: true });
  expect(keys(await filter('system.pql', 'name.de = EMPTY OR name.de = "Tide"'))).toBe('tide');
  await call('POST', `/tags/assign/data-object/${objects.tide}/${tags.summer}`);
  const tagged = async () => keys(await filter('system.tag', { tags: [tags.summer] }));
  expect(await tagged()).toBe('');
  pim.catchUp();
  expect(await tagged()).toBe('tide');
});

test('full text, tags and sorting', async () => {
  const { filter, grid, keys, tags } = await openGrid();
  expect(keys(await filter('system.fulltext', 'JOINT brass'))).toBe('heron-brass');
  expect(keys(await filter('system.fulltext', 'peb*'))).toBe('');
  expect(keys(await filter('system.tag', { tags: [tags.season], considerChildTags: true }))).toBe('pebble');
  expect(keys(await grid({ sortFilter: { key: 'price', direction: 'DESC' } }))).toBe(
    'orbit heron-brass heron-black heron pebble tide',
  );
});

test('every available column can be asked for, and says where its value comes from', async () => {
  const { pim, get, grid, objects } = await openGrid();
  pim.addDraft(objects.heron, { price: 1 });
  const { columns } = await get('/data-object/grid/available-columns?classId=LMP&folderId=1');
  const { body } = await grid(
    {},
    columns.map((one) => ({ ...one, locale: one.localizable ? 'de' : null })),
  );
  const row = body.items.find(({ id }) => id === objects.heronBlack);
  const inheritance = { objectId: objects.heron, inherited: true };
  expect(Object.fromEntries(row.columns.map((cell) => [cell.key, cell]))).toMatchObject({
    fullpath: { value: '/Lamps/heron/heron-black' },
    name: { value: 'Reiher', inheritance },
    price: { value: 149, inheritance },
    colour: { value: 'black', inheritance: { inherited: false } },
    'extras.Bulb.watts': { value: 6, inheritance },
  });
});

test('12,000 objects can be read by id, but not by page', async () => {
  const { pim, filter, grid } = await openGrid();
  for (let n = 0; n < 12_000; n++)
    pim.addObject({ className: 'Lamp', folder: '/Stock', key: `l${n}`, data: { price: n } });
  expect((await grid({ page: 20, pageSize: 500 })).body.totalItems).toBe(12_006);
  expect((await grid({ page: 21, pageSize: 500 })).status).toBe(500);
  const ids = [];
  for (let page = [{ id: 0 }]; page.length > 0; ids.push(...page.map(({ id }) => id))) {
    page = (await filter('system.pql', `id > ${page.at(-1).id}`, { pageSize: 500 })).body.items;
  }
  expect(new Set(ids).size).toBe(12_006);
});

test('trees list folders too, and assets and documents can be searched', async () => {
  const { get, call, assets, documents } = await openGrid();
  const { items } = await get('/data-objects/tree?page=1&pageSize=9&parentId=1');
  expect(items.map(({ key }) => key)).toEqual(['Brands', 'Categories', 'Lamps']);
  expect((await get('/data-objects/tree')).violations).toHaveLength(2);
  const search = async (kind, column, filterValue) => {
    const filters = { columnFilters: [{ type: 'system.pql', filterValue }] };
    return (await call('POST', `/search/${kind}`, { columns: [{ ...column, config: [] }], filters })).body.items;
  };
  expect(
    await search('assets', { key: 'alt', type: 'metadata.input', locale: 'en' }, 'photographer LIKE "ines*"'),
  ).toMatchObject([{ id: assets.heron, columns: [{ value: 'A brass desk lamp' }] }]);
  expect(await search('documents', KEY, 'title = "Our story"')).toMatchObject([{ id: documents.about }]);
});
