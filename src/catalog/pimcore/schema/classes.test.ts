import { expect, it, onTestFinished, vi } from 'vitest';
import { emptyPimcore, keysOf, readerOn, requestsFor } from '../../../../test/pimcore/reading.ts';
import { ClassDefinition } from '../../../protocol/classes.ts';

const byName = ({ fields }) => Object.fromEntries(fields.map(({ name, ...field }) => [name, field]));

async function classWith(fields, more) {
  const pim = await emptyPimcore();
  pim.addClass({ id: 'P', name: 'Part', fields, ...more });
  const reader = readerOn(pim);
  return { pim, reader, definition: ClassDefinition.parse((await reader.classes())[0]) };
}

it('carries over rules, options and units, and finds the title', async () => {
  const { definition } = await classWith([
    { name: 'sku', fieldtype: 'input', title: 'SKU', unique: true, mandatory: true, columnLength: '20' },
    { name: 'productName', fieldtype: 'input', localized: true },
    { name: 'stock', fieldtype: 'numeric', integer: true, unsigned: true, maxValue: 99 },
    {
      name: 'size',
      fieldtype: 'select',
      options: [
        { key: 'Small', value: 1 },
        { key: '', value: '' },
      ],
    },
    { name: 'weight', fieldtype: 'quantityValue', validUnits: ['kg'] },
  ]);
  expect(definition).toMatchObject({ pluralLabel: 'Parts', titleField: 'productName' });
  expect(byName(definition)).toEqual({
    sku: { label: 'SKU', type: 'text', unique: true, mandatory: true, maxLength: 20 },
    productName: { label: 'productName', type: 'text', localized: true, maxLength: 190 },
    stock: { label: 'stock', type: 'number', integer: true, min: 0, max: 99 },
    size: { label: 'size', type: 'select', options: ['1'] },
    weight: { label: 'weight', type: 'number', unit: 'kg' },
  });
});

it('locks what it cannot write safely, and leaves out secrets', async () => {
  const { definition } = await classWith([
    { name: 'erpCode', fieldtype: 'input', noteditable: true, mandatory: true },
    { name: 'size', fieldtype: 'select', options: [] },
    { name: 'length', fieldtype: 'quantityValue', validUnits: ['mm', 'm'] },
    { name: 'synced', fieldtype: 'datetime' },
    { name: 'manuals', fieldtype: 'manyToManyRelation', classes: ['Part'], assetsAllowed: true },
    { name: 'supplier', fieldtype: 'manyToOneRelation', classes: ['Unseen'] },
    { name: 'novel', fieldtype: 'somePluginType' },
    { name: 'pin', fieldtype: 'password' },
  ]);
  expect(definition.fields.map(({ name, type, locked, mandatory }) => [name, type, locked, mandatory])).toEqual(
    [
      ['erpCode', 'text', /not editable/],
      ['size', 'text', /options/],
      ['length', 'text', /unit/],
      ['synced', 'text', /time of day/],
      ['manuals', 'list', /one class/],
      ['supplier', 'text', /one class/],
      ['novel', 'text', /somePluginType/],
    ].map(([name, type, reason]) => [name, type, expect.stringMatching(reason), undefined]),
  );
});

it('gives clashing names and brick fields identifiers of their own', async () => {
  const input = (name) => ({ name, fieldtype: 'input' });
  const bricks = [{ field: 'extras', key: 'Sale', fields: [{ ...input('note'), mandatory: true }] }];
  const { pim, reader, definition } = await classWith(['tags', 'tags_field', 'extras_Sale_note'].map(input), {
    bricks,
  });
  const data = { tags: 'a', tags_field: 'b', extras_Sale_note: 'c', extras: { Sale: { note: 'd' } } };
  const id = pim.addObject({ className: 'Part', key: 'bolt', data });
  expect((await reader.getElements([id])).get(id).data).toEqual({
    tags_field_field: 'a',
    tags_field: 'b',
    extras_Sale_note: 'c',
    extras_Sale_note_field: 'd',
  });
  expect(byName(definition).extras_Sale_note_field).toEqual({ label: 'Sale: note', type: 'text', maxLength: 190 });
  expect(
    await keysOf(reader, { filter: 'extras_Sale_note_field = "d" AND tags = EMPTY AND tags_field_field = "a"' }),
  ).toBe('bolt');
});

it("finds a regional language under Pimcore's spelling", async () => {
  const pim = await emptyPimcore({ languages: ['en', 'de_AT'] });
  pim.addClass({ id: 'P', name: 'Part', fields: [{ name: 'name', fieldtype: 'input', localized: true }] });
  pim.addObject({ className: 'Part', key: 'bag', data: { name: { de_AT: 'Sackerl' } } });
  expect(await keysOf(readerOn(pim, ['de-AT']), { filter: 'name = "Sackerl"' })).toBe('bag');
});

it('makes fields of predefined metadata', async () => {
  const pim = await emptyPimcore();
  pim.addPredefinedMetadata({ name: 'Größe (cm)', type: 'select', config: 'S,M' });
  pim.addPredefinedMetadata({ name: 'width', type: 'date' });
  pim.addPredefinedMetadata({ name: 'original', type: 'asset' });
  const metadata = [
    { name: 'Größe (cm)', data: 'M' },
    { name: 'width', language: 'de', data: 1_714_521_600 },
  ];
  pim.addAsset({ filename: 'a.png', metadata });
  const assets = readerOn(pim).of('asset');
  expect(byName((await assets.classes())[0])).toMatchObject({
    alt: { label: 'Alt text', variants: { en: 'English', de: 'German' } },
    Grosse__cm_: { label: 'Größe (cm)', type: 'select', options: ['S', 'M'] },
    width: { readOnly: true },
    original: { locked: expect.any(String) },
  });
  expect(await keysOf(assets, { filter: 'Grosse__cm_ = "M" AND width_field.de = "2024-05-01"' })).toBe('a.png');
});

it('knows predefined metadata on a version that does not list its options', async () => {
  const pim = await emptyPimcore({ withoutRoutes: ['GET /metadata/asset'] });
  pim.addPredefinedMetadata({ name: 'photographer' });
  pim.addPredefinedMetadata({ name: 'licence', type: 'select', config: 'free,paid' });
  const { photographer, licence } = byName((await readerOn(pim).of('asset').classes())[0]);
  expect([photographer.locked, licence.locked]).toEqual([undefined, expect.stringMatching(/select/)]);
});

it('asks for the classes again only after a while, or after a failure', async () => {
  const { pim, reader } = await classWith([]);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  pim.addClass({ id: 'K', name: 'Kit', fields: [] });
  expect(await requestsFor(pim, () => reader.of('object').classes())).toBe(0);
  vi.setSystemTime(Date.now() + 121_000);
  pim.interfere({ path: '/class/collection', action: { status: 200, body: { items: 'none' } } });
  await expect(reader.classes()).rejects.toMatchObject({
    code: 'catalog',
    message: expect.stringMatching(/class\/collection/),
  });
  expect((await reader.classes()).map(({ name }) => name)).toEqual(['Kit', 'Part']);
});
