import { describe, expect, it } from 'vitest';
import { allIds, keysOf, readerOn, requestsFor, showroom } from '../../../test/pimcore/reading.ts';
import { parseQuery } from '../query.ts';

const one = async (reader, id) => (await reader.getElements([id])).get(id);

describe('objects', () => {
  it('reads every kind of field, in the languages that both sides have', async () => {
    const { reader, objects, assets } = await showroom({}, ['en', 'de', 'sv']);
    expect(await one(reader, objects.heron)).toMatchObject({
      className: 'Lamp',
      path: '/Lamps/heron',
      folder: '/Lamps',
      title: 'Heron',
      published: true,
      tags: ['/Bestseller'],
    });
    expect((await one(reader, objects.heron)).data).toEqual({
      name: { en: 'Heron', de: 'Reiher' },
      description: { en: '<p>A jointed desk lamp with a long neck.</p>' },
      sku: 'HER',
      price: 149,
      rooms: ['office', 'bedroom'],
      dimmable: true,
      released: '2024-03-01',
      weight: '2.4 kg',
      brand: objects.lumo,
      categories: [objects.desk],
      image: assets.heron,
      gallery: [assets.heron, assets.pebble],
      certificates: 'type: Certificate, data: issuer: Lamp Board, year: 2024',
      margin: '38%',
      extras_Bulb_socket: 'E14',
      extras_Bulb_watts: 6,
    });
    expect(await keysOf(reader, { className: 'Lamp', filter: 'name.sv = EMPTY AND extras_Bulb_watts > 6' })).toBe(
      'orbit',
    );
  });

  it('marks inherited values, and shows live values while there is a draft', async () => {
    const { pim, reader, objects } = await showroom();
    pim.addDraft(objects.heronBrass, { price: 1 });
    const { data, inherited } = await one(reader, objects.heronBrass);
    expect(data).toMatchObject({ price: 179, name: { de: 'Reiher' }, extras_Bulb_watts: 6 });
    expect(inherited).toMatchObject({ 'name.de': objects.heron, extras_Bulb_watts: objects.heron });
    expect(inherited).not.toHaveProperty('price');
    pim.edit(objects.heronBrass, { price: 180 });
    expect((await one(reader, objects.heronBrass)).data.price).toBe(180);
  });

  it('leaves out folders and ids that cannot exist', async () => {
    const { pim, reader, objects } = await showroom();
    const found = await reader.getElements([pim.addFolder('/Lamps'), 9999, -1, 2 ** 40, objects.tide, objects.lumo]);
    expect([...found.values()].map(({ key, published }) => [key, published])).toEqual([
      ['lumo-nord', true],
      ['tide', false],
    ]);
  });

  it('counts by class and by folder, and anew after a write', async () => {
    const { pim, reader } = await showroom();
    expect(Object.fromEntries(await reader.countElements())).toEqual({ Brand: 2, Category: 2, Lamp: 6 });
    expect(await reader.folders('Lamp')).toEqual([
      { path: '/Lamps', objectCount: 4 },
      { path: '/Lamps/heron', objectCount: 2 },
    ]);
    pim.addObject({ className: 'Brand', key: 'third', data: { name: 'Third' } });
    reader.wrote();
    expect((await reader.countElements()).get('Brand')).toBe(3);
  });

  it('filters by tags, by path or name, and sorts by them', async () => {
    const { reader } = await showroom();
    const lamps = (search) => keysOf(reader, { className: 'Lamp', ...search });
    expect(await lamps({ filter: 'tags = "Winter" OR tags = "/Bestseller"' })).toBe('heron pebble');
    expect(await lamps({ filter: 'tags LIKE "/season/*" AND name.en LIKE "*e*"' })).toBe('pebble');
    expect(await lamps({ filter: 'tags = EMPTY AND price > 150' })).toBe('heron-brass orbit');
    expect(await lamps({ filter: 'tags = "/Season"' })).toBe('');
    expect(await lamps({ sort: '-tags' })).toMatch(/^pebble heron heron-brass/);
  });

  it('finds no more than a filter says when Pimcore answers with too much', async () => {
    const { pim, reader, objects } = await showroom();
    const ignoreQuery = ({ body }) => Object.assign(body.filters, { columnFilters: [] });
    pim.interfere({ path: /grid\/LMP/, times: Infinity, action: ignoreQuery });
    expect(await allIds(reader, parseQuery({ className: 'Lamp', filter: 'sku = "ORB"' }))).toEqual([objects.orbit]);
  });
});

describe('assets', () => {
  it('reads metadata and facts of the file as fields, and filters by them', async () => {
    const { reader, assets } = await showroom();
    const files = reader.of('asset');
    expect(await one(files, assets.heron)).toMatchObject({
      className: 'Asset',
      path: '/Photos/heron.jpg',
      data: {
        title: 'Heron on a desk',
        alt: { en: 'A brass desk lamp' },
        photographer: 'Ines Varga',
        mimeType: 'image/jpeg',
        checksum: expect.stringMatching(new RegExp(`^${assets.heron}-\\d+-[1-9]\\d*$`)),
      },
    });
    expect(await keysOf(files, { filter: 'alt = EMPTY', sort: 'key' })).toBe('orbit.png pebble.jpg');
    expect(await keysOf(files, { filter: 'photographer LIKE "ines*" OR mimeType = "image/png"' })).toBe(
      'heron.jpg orbit.png',
    );
    expect(await files.titles([assets.orbit])).toEqual({ [`asset:${assets.orbit}`]: 'orbit.png' });
  });
});

describe('documents', () => {
  it.each([true, false])('reads settings and state (lists hold settings: %s)', async (settingsInGrid) => {
    const { pim, reader, documents } = await showroom({ settingsInGrid });
    pim.addDocument({ key: 'elsewhere', type: 'link' });
    const pages = reader.of('document');
    expect(await one(pages, documents.care)).toMatchObject({
      className: 'page',
      path: '/en/care',
      title: 'Lamp care',
      published: false,
      data: { title: 'Lamp care', description: 'Lamp care at the lamp shop' },
    });
    expect(await keysOf(pages, { sort: 'title' })).toBe('care about en');
    expect(await keysOf(pages, { filter: 'published = true AND title LIKE "*o*"' })).toBe('en about');
    expect(await requestsFor(pim, () => keysOf(pages, {}))).toBe(3);
  });
});

describe('tags, target groups and templates', () => {
  it('lists, finds and counts tags', async () => {
    const { pim, reader, tags, assets } = await showroom();
    pim.asset(assets.orbit).tags.push(tags.winter);
    const all = reader.of('tag');
    expect(await keysOf(all, { sort: 'path' })).toBe('Bestseller Season Summer Winter');
    expect(await keysOf(all, { query: 'win' }, { folder: '/Season' })).toBe('Winter');
    expect(await all.lookUp(null, 'path', ['/Season/Winter', '/Winter'])).toEqual(
      new Map([['/Season/Winter', [tags.winter]]]),
    );
    expect(Object.fromEntries(await all.countTagged(Object.values(tags)))).toEqual({
      [tags.winter]: { object: 1, asset: 1 },
      [tags.bestseller]: { object: 1 },
    });
  });

  it('has target groups only with the bundle, and never templates', async () => {
    expect(await keysOf((await showroom()).reader.of('target-group'), {})).toBe('Architects Newcomers');
    const { reader } = await showroom({ personalization: false });
    expect([await keysOf(reader.of('target-group'), {}), await keysOf(reader.of('template'), {})]).toEqual(['', '']);
  });

  it('reads objects for a user who may not see tags', async () => {
    const { pim, objects } = await showroom();
    pim.user.permissions = ['objects'];
    expect((await one(readerOn(pim), objects.heron)).tags).toEqual([]);
  });
});

describe('referrers', () => {
  const refs = (elementType, ...ids) => ids.map((id) => ({ elementType, id }));

  it('names relations, children, and links that Steward cannot read', async () => {
    const { pim, reader, objects, documents } = await showroom();
    const folder = pim.addFolder('/Lamps/tide/spares');
    pim.document(documents.about).editables.teaser = { type: 'relation', data: { id: objects.orbit, type: 'object' } };
    expect(await reader.referrers([objects.faro, objects.tide, objects.orbit, objects.pebble, 9999])).toEqual(
      new Map([
        [objects.faro, refs('object', objects.orbit, objects.tide)],
        [objects.tide, refs('object', folder)],
        [objects.orbit, refs('document', documents.about)],
      ]),
    );
  });

  it('names those who show an asset or carry a tag', async () => {
    const { reader, objects, assets, tags } = await showroom();
    expect((await reader.of('asset').referrers([assets.orbit])).get(assets.orbit)).toEqual(
      refs('object', objects.orbit),
    );
    expect(await reader.of('tag').referrers([tags.winter, tags.summer])).toEqual(
      new Map([[tags.winter, refs('object', objects.pebble)]]),
    );
  });

  it('fails where Pimcore will not tell, and finds a link that its record lacks yet', async () => {
    const { pim, reader, objects } = await showroom();
    pim.interfere({ path: /^\/dependencies/, action: { status: 200, body: { totalItems: 0, items: [] } } });
    expect((await reader.referrers([objects.ceiling])).get(objects.ceiling)).toEqual(refs('object', objects.orbit));
    pim.interfere({ path: /^\/dependencies/, action: { status: 403, body: { message: 'No' } } });
    await expect(reader.referrers([objects.pebble])).rejects.toMatchObject({ code: 'forbidden' });
  });
});
