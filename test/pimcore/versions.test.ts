import { describe, expect, it } from 'vitest';
import { parseQuery } from '../../src/catalog/query.ts';
import { catalogOn, showroom, stewardOn, writesTo } from './connect.ts';
import { allIds, keysOf, requestsFor } from './reading.ts';

const EXTRAS = [
  'GET /settings',
  'GET /dependencies/{elementType}/{id}',
  'GET /elements/{elementType}/path',
  'POST /elements/{elementType}/folder/{parentId}',
  'GET /assets/grid/available-columns',
  'GET /assets/{id}/image/stream/custom',
];
const LAMP = { className: 'Lamp', key: 'dune', folder: '/Lamps', published: false, data: { price: 5 } };

async function open(options = {}) {
  const shop = await showroom(options);
  const { catalog, files } = await catalogOn(shop.pim);
  const read = async (id, type = 'object') => (await catalog.of(type).getElements([id])).get(id);
  return { ...shop, catalog, files, writer: catalog.directWriter, read };
}

function inEveryGrid(pim, change) {
  pim.interfere({
    path: /\/grid|^\/search/,
    times: Infinity,
    action: ({ body }) => void (body && change(body.filters)),
  });
}

function passOver(pim, type) {
  inEveryGrid(pim, (filters) => {
    filters.columnFilters = filters.columnFilters.filter((filter) => filter.type !== type);
  });
}

describe('a Pimcore with only what the manual of its API describes', () => {
  const PLAIN = { knownIndex: false, withoutRoutes: [...EXTRAS, 'POST /search/data-objects'] };

  it.each(['object', 'asset', 'document'])('shows the same of each %s', async (type) => {
    const all = async ({ catalog }) => (await catalog.of(type).findElements({}, { offset: 0, limit: 50 })).items;
    const timeless = ({ creationDate, modificationDate, data: { checksum, fileSize, ...data }, ...rest }) => [
      data,
      rest,
    ];
    const [usual, plain] = [await all(await open()), await all(await open(PLAIN))];
    expect(plain.length).toBeGreaterThan(2);
    expect(plain.map(timeless)).toEqual(usual.map(timeless));
  });

  it('opens each element where there is no tree either', async () => {
    const { catalog } = await open({ knownIndex: false, withoutRoutes: ['GET /documents/tree'] });
    expect(await keysOf(catalog.of('document'), { filter: 'published = false' })).toBe('care');
  });

  it('reads a page in as many requests, whatever its length', async () => {
    const { pim, catalog } = await open(PLAIN);
    for (let n = 0; n < 100; n++) pim.addObject({ className: 'Lamp', key: `lamp-${n}`, data: { price: n } });
    const costOf = (limit) => requestsFor(pim, () => catalog.findElements({ className: 'Lamp' }, { offset: 0, limit }));
    await costOf(10);
    expect(await costOf(100)).toBe(await costOf(10));
  });

  it('creates in a folder that exists, and says that it can make no other', async () => {
    const { pim, writer } = await open(PLAIN);
    const [id] = await writer.createElements([{ ...LAMP, folder: '/Lamps/heron' }]);
    expect(pim.objects.at('/Lamps/heron/dune').id).toBe(id);
    await expect(writer.createElements([{ ...LAMP, folder: '/New' }])).rejects.toThrow(/no folder \/New.*in Studio/);
  });

  it('still finds the objects that use one, also by a relation that is only shown', async () => {
    const { pim, objects, catalog } = await open(PLAIN);
    pim.addClass({ id: 'N', name: 'Note', fields: [{ name: 'about', fieldtype: 'manyToOneRelation' }] });
    const note = pim.addObject({ className: 'Note', key: 'note', data: { about: objects.pebble } });
    const users = await catalog.referrers([objects.pebble, objects.ceiling, objects.tide]);
    expect([...users].map(([id, refs]) => [id, refs.map((ref) => ref.id)])).toEqual([
      [objects.ceiling, [objects.orbit]],
      [objects.pebble, [note]],
    ]);
  });

  it('serves files, and has the doctor say what is lost', async () => {
    const { pim, assets } = await showroom({ knownIndex: false, withoutRoutes: EXTRAS });
    const steward = await stewardOn(pim);
    const fetched = (route) => fetch(`${steward.url}/api/assets/${assets.heron}/${route}`);
    expect((await fetched('thumbnail')).headers.get('content-type')).toBe('image/webp');
    expect((await (await fetched('download')).arrayBuffer()).byteLength).toBe(pim.asset(assets.heron).fileSize);
    const { code, stdout } = await steward.run('doctor');
    expect(code).toBe(0);
    expect(stdout).toMatch(/warning Pimcore search: .*slower/);
    expect(stdout).toMatch(/warning Pimcore routes: .*undoing a creation sees only the relations/);
  });
});

describe('a filter of the grid that this version passes over', () => {
  it('is replaced by a query, for ids', async () => {
    const { pim, objects, catalog } = await open();
    passOver(pim, 'system.ids');
    expect(await keysOf(catalog, { sort: 'key' }, { ids: [objects.tide, objects.lumo] })).toBe('lumo-nord tide');
  });

  it('matches nothing rather than everything, for text', async () => {
    const { pim, catalog } = await open();
    passOver(pim, 'system.fulltext');
    await expect(allIds(catalog, parseQuery({ query: 'heron' }))).rejects.toThrow(/does not search lists by text/);
  });

  it('gives no element a tag that it lacks', async () => {
    const { pim, catalog } = await open({ knownIndex: false });
    passOver(pim, 'system.tag');
    expect(await keysOf(catalog, { className: 'Lamp', filter: 'tags = "Winter"' })).toBe('pebble');
  });
});

it.each([true, false])('misses nothing where pages are shorter than asked (known index: %s)', async (knownIndex) => {
  const { pim, catalog } = await open({ knownIndex });
  inEveryGrid(pim, (filters) => Object.assign(filters, { pageSize: Math.min(2, filters.pageSize) }));
  expect(await allIds(catalog, {})).toHaveLength(10);
  expect((await keysOf(catalog, { className: 'Lamp' })).split(' ')).toHaveLength(6);
});

describe('an index that is behind', () => {
  it('leaves no row in a table that the filter does not match', async () => {
    const { pim, catalog } = await open();
    passOver(pim, 'system.pql');
    expect(await keysOf(catalog, { className: 'Lamp', filter: 'sku = "ORB"' })).toBe('orbit');
  });

  it('does not hide an object that was just made, which could then not be undone', async () => {
    const { pim, writer, read } = await open();
    const [id] = await writer.createElements([{ ...LAMP, key: 'matt', folder: '/Lamps/heron' }]);
    const indexed = await read(id);
    inEveryGrid(pim, (filters) => filters.columnFilters.push({ type: 'system.id', filterValue: -1 }));
    expect(await read(id)).toEqual(indexed);
  });

  it('does not keep an element from being tagged', async () => {
    const { pim, objects, tags, writer, read } = await open({ tagsLag: true });
    pim.laggingTags.set(pim.object(objects.heron), []);
    const tag = async () => {
      const object = await read(objects.heron);
      await writer.updateElements([{ object, values: { tags: [...object.tags, '/Season'] } }]);
    };
    await expect(tag()).rejects.toMatchObject({ code: 'conflict' });
    await tag();
    expect(pim.object(objects.heron).tags).toEqual([tags.bestseller, tags.season]);
  });
});

it('lets a value inherit again after an undo, though the grid does not mark it', async () => {
  const { pim, objects } = await showroom({ inheritanceInGrid: false });
  const steward = await stewardOn(pim);
  const own = () => pim.object(objects.heronBlack).data.price ?? null;
  await steward.request('PATCH', `/objects/${objects.heronBlack}`, { data: { price: 160 } });
  expect(own()).toBe(160);
  await steward.post(`/proposals/${(await steward.get('/proposals')).items[0].id}/undo`);
  expect(own()).toBeNull();
});

it('writes nothing on the word of another element', async () => {
  const { pim, objects, writer, read } = await open();
  const object = await read(objects.orbit);
  const action = (request) => Object.assign(request, { path: `/data-objects/${objects.pebble}` });
  pim.interfere({ method: 'GET', path: `/data-objects/${objects.orbit}`, action });
  await expect(writer.updateElements([{ object, values: { notes: 'x' } }])).rejects.toThrow(/another element/);
  expect(writesTo(pim)).toEqual([]);
});

it('reads classes that are described in fewer words', async () => {
  const { pim, catalog } = await open();
  const column = (key, more) => ({ key, type: 'dataobject.adapter', ...more });
  const columns = [
    column('sku', { frontendType: 'input', editable: false }),
    column('colour', { config: { fieldDefinition: { fieldType: 'select', options: ['red'] } } }),
    column('brand', { config: { fieldDefinition: { fieldtype: 'manyToOneRelation', classes: ['Brand'] } } }),
  ];
  pim.interfere({ when: ({ query }) => query.classId === 'LMP', action: { status: 200, body: { columns } } });
  pim.interfere({ path: /^\/unit/, action: { status: 404, body: '<html></html>' } });
  expect((await catalog.storedClass('Lamp')).definition.fields).toMatchObject([
    { type: 'text', locked: expect.stringMatching(/not editable/) },
    { type: 'select', options: ['red'] },
    { type: 'relation', className: 'Brand' },
  ]);
});
