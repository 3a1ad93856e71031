import fc from 'fast-check';
import { expect, it } from 'vitest';
import { emptyPimcore, readerOn } from '../../../../test/pimcore/reading.ts';
import { rawClient } from '../../../../test/pimcore/stand-in/raw-client.ts';
import { readData } from '../../../protocol/field-path.ts';
import { dateCodec, GALLERY, NUMBER, quantityCodec } from './codecs.ts';

const ZONES = [
  'UTC',
  'Europe/Berlin',
  'America/Los_Angeles',
  'America/Sao_Paulo',
  'Asia/Kathmandu',
  'Pacific/Auckland',
];
const day = fc
  .date({ min: new Date('1850-01-01'), max: new Date('2200-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));

it('reads back any value that it wrote, in every field type that can be written', async () => {
  const pim = await emptyPimcore();
  const [options, classes] = [['a', '0', 'b,c'], ['Thing']];
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value || 0);
  const id = fc.constantFrom(11, 12, 13);
  const several = (member) => fc.uniqueArray(member, { minLength: 1, maxLength: 3 });
  const kinds = {
    input: [text],
    textarea: [text],
    wysiwyg: [text],
    numeric: [number],
    quantityValue: [number, { validUnits: ['kg'] }],
    checkbox: [fc.boolean()],
    date: [day],
    select: [fc.constantFrom(...options), { options }],
    multiselect: [several(fc.constantFrom(...options)), { options }],
    manyToOneRelation: [id, { classes }],
    manyToManyRelation: [several(id), { classes }],
    manyToManyObjectRelation: [several(id), { classes }],
    image: [id],
    imageGallery: [several(id)],
  };
  const entries = Object.entries(kinds);
  pim.addClass({
    id: 'T',
    name: 'Thing',
    fields: entries.map(([name, [, more]]) => ({ name, fieldtype: name, ...more })),
  });
  for (const id of [11, 12, 13]) {
    pim.addObject({ id, className: 'Thing', key: `t${id}` });
    pim.addAsset({ id, filename: `${id}.png` });
  }
  const [reader, raw] = [readerOn(pim), rawClient(pim)];
  await raw.logIn();
  const { slots } = await reader.storedClass('Thing');
  const anyValues = fc.record(Object.fromEntries(entries.map(([name, [value]]) => [name, fc.option(value)])));
  const survives = async (values) => {
    const encoded = Object.entries(values).map(([path, value]) => [path, slots.get(path).codec.encode(value)]);
    expect((await raw.put('/data-objects/11', { editableData: Object.fromEntries(encoded) })).status).toBe(200);
    const { data } = (await reader.getElements([11])).get(11);
    expect(Object.fromEntries(entries.map(([name]) => [name, readData(data, name)]))).toEqual(values);
  };
  await fc.assert(fc.asyncProperty(anyValues, survives), { seed: 1, numRuns: 80 });
});

it('keeps a date in any time zone', () => {
  const keeps = (date, zone) => {
    const { decode, encode } = dateCodec(zone, 'seconds');
    expect(decode(encode(date))).toBe(date);
  };
  fc.assert(fc.property(day, fc.constantFrom(...ZONES), keeps), { seed: 2, numRuns: 500 });
});

it("reads another zone's midnight as that day, and a time of day as its day at the server", () => {
  const read = (zone, moment) => dateCodec(zone, 'text').decode(Date.parse(moment) / 1000);
  expect([
    read('UTC', '2024-05-01T00:00+02:00'),
    read('Europe/Berlin', '2024-05-01T00:00-07:00'),
    read('America/Los_Angeles', '2024-05-01T00:00Z'),
    read('Pacific/Auckland', '2024-05-01T00:00+12:00'),
    read('UTC', '2024-05-01T12:00Z'),
    read('Europe/Berlin', '2024-05-01T23:41:07+02:00'),
  ]).toEqual(Array(6).fill('2024-05-01'));
});

it('reads a decimal from text, and says what a write would destroy', () => {
  expect(['12.50', '', null, 'x', []].map(NUMBER.decode)).toEqual([12.5, null, null, null, null]);
  const grams = { value: 900, unitId: 'g' };
  expect([quantityCodec('kg').decode(grams), quantityCodec('kg').wouldLose(grams)]).toEqual([
    null,
    '900 in another unit',
  ]);
  expect(GALLERY.wouldLose([{ image: { id: 1 }, hotspots: [], crop: { cropTop: 3 } }])).toMatch(/crops/);
  expect(GALLERY.wouldLose(GALLERY.encode([1]))).toBeUndefined();
});
