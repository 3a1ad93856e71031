import { describe, expect, it } from 'vitest';
import { catalogOn, showroom, writesTo } from './connect.ts';

async function open(prepare = () => {}) {
  const shop = await showroom();
  prepare(shop.pim);
  const writer = (await catalogOn(shop.pim)).catalog.directWriter;
  const read = async (id, type = 'object') => (await writer.of(type).getElements([id])).get(id);
  const update = async (id, values, type = 'object') =>
    writer.of(type).updateElements([{ object: await read(id, type), values }]);
  const { fields } = (await writer.classes()).find(({ name }) => name === 'Lamp');
  const watts = fields.find(({ label }) => label === 'Bulb: Watts').name;
  return { ...shop, writer, read, update, watts };
}

function addToBulb(...fields) {
  return (pim) => {
    const lamp = structuredClone(pim.classes.get('LMP'));
    lamp.bricks[0].fields.push(...fields);
    pim.addClass(lamp);
  };
}

describe('an inherited value', () => {
  it('is not frozen by an edit of another field, in a brick or outside', async () => {
    const { pim, objects, read, update, watts } = await open();
    await update(objects.heronBlack, { notes: 'Matt', 'name.de': 'Reiher schwarz', [watts]: 4, price: 149 });
    expect(pim.object(objects.heronBlack).data).toEqual({
      sku: 'HER-BLK',
      colour: 'black',
      notes: 'Matt',
      name: { de: 'Reiher schwarz' },
      extras: { Bulb: { socket: null, watts: 4 } },
    });
    await update(objects.heronBlack, { [watts]: null });
    expect(await read(objects.heronBlack)).toMatchObject({
      data: { [watts]: 6 },
      inherited: { [watts]: objects.heron },
    });
  });

  it("is no conflict after Steward's own write to the parent, and is one after someone else's", async () => {
    const { pim, objects, writer, read, update } = await open();
    const object = await read(objects.heronBlack);
    pim.edit(objects.heron, { dimmable: false });
    await expect(writer.updateElements([{ object, values: { dimmable: null } }])).rejects.toMatchObject({
      code: 'conflict',
    });
    await update(objects.heron, { price: 155 });
    await writer.updateElements([{ object, values: { price: 160 } }]);
    expect(pim.object(object.id).data.price).toBe(160);
  });
});

describe('a brick', () => {
  it('is refused where Pimcore does not send all of it', async () => {
    const { pim, objects, update, watts } = await open();
    const body = {
      id: objects.orbit,
      objectData: { extras: { Bulb: { watts: pim.object(objects.orbit).data.extras.Bulb.watts } } },
    };
    pim.interfere({ method: 'GET', path: `/data-objects/${objects.orbit}`, action: { status: 200, body } });
    await expect(update(objects.orbit, { [watts]: 9 })).rejects.toThrow(/did not send its socket/);
    expect(writesTo(pim)).toEqual([]);
  });

  it('keeps values that Steward only shows', async () => {
    const { pim, objects, update, watts } = await open(
      addToBulb(
        { name: 'madeAt', fieldtype: 'geopoint' },
        { name: 'tested', fieldtype: 'datetime' },
        { name: 'hint', fieldtype: 'input', localized: true },
      ),
    );
    const own = { madeAt: { latitude: 1, longitude: 2 }, tested: 1_700_000_000, hint: { de: 'Warm' } };
    pim.edit(objects.orbit, { extras: { Bulb: own } });
    await update(objects.orbit, { [watts]: 9 });
    expect(pim.object(objects.orbit).data.extras.Bulb).toMatchObject({ ...own, socket: 'E27', watts: 9 });
  });

  it('is refused where it holds a value that might not survive', async () => {
    const { pim, objects, update, watts } = await open(addToBulb({ name: 'film', fieldtype: 'video' }));
    pim.edit(objects.orbit, { extras: { Bulb: { film: { type: 'youtube', data: 'abc' } } } });
    await expect(update(objects.orbit, { [watts]: 9 })).rejects.toThrow(/brick Bulb only as a whole.*film/);
    expect(writesTo(pim)).toEqual([]);
    await update(objects.heron, { [watts]: 9 });
    expect(pim.object(objects.heron).data.extras.Bulb.watts).toBe(9);
  });
});

it.each([
  ['a draft', (pim, id) => pim.addDraft(id, { notes: 'Unfinished' }), {}, /has a draft/],
  ['a lock', (pim, id) => Object.assign(pim.object(id), { locked: 'self' }), {}, /is locked/],
  ['no right to move', (pim) => Object.assign(pim.user.rights, { rename: false }), { folder: '/New' }, /"rename"/],
  ['an unknown tag', () => {}, { tags: ['/Nowhere'] }, /no tag \/Nowhere/],
  ['a field that is only shown', () => {}, { margin: '1%' }, /Pimcore calculates it/],
  [
    'a crop in its gallery',
    (pim, id) => Object.assign(pim.object(id).data.gallery[0], { crop: { cropTop: 5 } }),
    { gallery: null },
    /hotspots, markers or crops/,
  ],
])('writes nothing to an object with %s', async (_, prepare, values, message) => {
  const { pim, objects, update } = await open();
  prepare(pim, objects.heron);
  await expect(update(objects.heron, { price: 1, tags: ['/Season'], ...values })).rejects.toThrow(message);
  expect(writesTo(pim)).toEqual([]);
});

it('overwrites no value that it cannot read, since an undo could not bring it back', async () => {
  const { pim, assets, update } = await open();
  pim.asset(assets.orbit).metadata.push({ name: 'title', language: '', type: 'checkbox', data: true });
  await expect(update(assets.orbit, { title: 'Orbit' }, 'asset')).rejects.toThrow(/a value that Steward cannot read/);
  expect(writesTo(pim)).toEqual([]);
});

it('publishes, unpublishes, renames and moves, into folders that it makes', async () => {
  const { objects, assets, documents, read, update } = await open();
  const place = { key: 'wave', folder: '/Lamps/New/2027' };
  await update(objects.tide, { ...place, published: true });
  expect(await read(objects.tide)).toMatchObject({ ...place, published: true });
  await update(objects.tide, { published: false, folder: '/' });
  expect(await read(objects.tide)).toMatchObject({ path: '/wave', published: false });
  await expect(update(objects.tide, { key: 'orbit', folder: '/Lamps' })).rejects.toMatchObject({
    code: 'invalid_value',
  });

  await update(assets.heron, { key: 'desk.jpg', folder: '/Old' }, 'asset');
  expect(await read(assets.heron, 'asset')).toMatchObject({
    path: '/Old/desk.jpg',
    data: { photographer: 'Ines Varga' },
  });
  await update(documents.care, { published: true, description: null }, 'document');
  const care = await read(documents.care, 'document');
  expect([care.published, care.data.description]).toEqual([true, undefined]);
});

describe('a new object', () => {
  const LAMP = { className: 'Lamp', key: 'dune', folder: '/Lamps', published: false, data: { name: { en: 'Dune' } } };

  it.each([false, true])('has its values and tags, with published %s', async (published) => {
    const { pim, writer, read } = await open();
    const created = { ...LAMP, published, tags: ['/Season/Winter'] };
    const [id] = await writer.createElements([created]);
    expect(await read(id)).toMatchObject(created);
    await writer.removeElements([id]);
    expect(pim.object(id)).toBeUndefined();
  });

  it('leaves no empty shell if it cannot be filled, and stays if only the answer was lost', async () => {
    const { pim, writer } = await open();
    const twin = { ...LAMP, data: { sku: 'ORB' } };
    await expect(writer.createElements([twin])).rejects.toMatchObject({ code: 'invalid_value' });
    pim.interfere({ method: 'PUT', action: 'html' });
    await expect(writer.createElements([LAMP])).rejects.toMatchObject({ code: 'catalog' });
    expect(pim.objects.at('/Lamps/dune')).toBeUndefined();
    pim.interfere({ method: 'PUT', action: 'cut', after: true });
    await expect(writer.createElements([LAMP])).rejects.toMatchObject({ code: 'catalog' });
    expect(pim.objects.at('/Lamps/dune').data).toEqual(LAMP.data);
  });
});

it('removes nothing that has children', async () => {
  const { pim, objects, tags, writer } = await open();
  await expect(writer.removeElements([objects.heron])).rejects.toThrow(/elements below it/);
  await expect(writer.of('tag').removeElements([tags.season])).rejects.toThrow(/tags below it/);
  expect(writesTo(pim)).toEqual([]);
});

it('creates, renames and moves tags, and those below follow with no write', async () => {
  const { pim, tags, writer, read } = await open();
  const tag = { className: 'Tag', key: 'Shop', folder: '/', published: true, data: {} };
  const [shop] = await writer.of('tag').createElements([tag]);
  await expect(writer.of('tag').createElements([{ ...tag, key: 'shop' }])).rejects.toThrow(/already a tag \/Shop/);
  await writer.of('tag').updateElements([
    { object: await read(tags.season, 'tag'), values: { key: 'Time', folder: '/Shop' } },
    { object: await read(tags.winter, 'tag'), values: { folder: '/Shop/Time' } },
  ]);
  expect((await read(tags.winter, 'tag')).path).toBe('/Shop/Time/Winter');
  expect(writesTo(pim).map(({ body }) => body)).toEqual([
    { name: 'Shop', parentId: 0 },
    { name: 'Time', parentId: shop },
  ]);
});
