import { beforeEach, describe, expect, it } from 'vitest';
import { addObjects, CAR } from '../../test/small-catalog.ts';
import { settingOf } from '../../test/suite-setting.ts';
import { parseQuery } from './query.ts';

const PAGE = { offset: 0, limit: 50 };
const NOBODY = 2_000_000_000;

/** What every implementation of `Catalog` must do. `fixture` is described at `settingOf`. */
export function catalogSuite(fixture) {
  const { Car, Maker, root, newObject, write, skipFor } = settingOf(fixture);
  let catalog;
  let ids;
  beforeEach(async () => {
    catalog = await fixture.open();
    ids = await write(catalog, (writer) => addObjects(writer, newObject));
  });
  const keys = async (search, { folder = '/', ...more } = {}) => {
    const query = { ...parseQuery({ className: Car, ...search }), folder: root + folder, ...more };
    return (await catalog.findElements(query, PAGE)).items.map(({ key }) => key).join(' ');
  };
  const holders = async (...asked) => Object.fromEntries(await catalog.lookUp(...asked));
  const expectKeys = async (kind, cases, more = {}) => {
    const found = {};
    for (const given of Object.keys(cases)) found[given] = await keys({ [kind]: given, ...more });
    expect(found).toEqual(cases);
  };
  const update = (changes) =>
    write(catalog, async (writer) => {
      const objects = await writer.getElements(Object.keys(changes).map((key) => ids[key]));
      await writer.updateElements(
        Object.entries(changes).map(([key, values]) => ({ object: objects.get(ids[key]), values })),
      );
    });
  const create = (...objects) => write(catalog, (writer) => writer.createElements(objects));

  describe('reading', () => {
    it('titles an object by the first language that has a name, or else by its key', async () => {
      const titles = await catalog.titles([ids.felicia, ids[12], ids.bare, NOBODY]);
      expect(Object.values(titles)).toEqual(['Felicia', 'Élan 100%', 'bare']);
    });

    it('filters by every kind of field, and gives a negation all that is left', () =>
      expectKeys('filter', {
        'colors = "red" AND year < 1960 OR price >= 900': 'felicia 12',
        'colors != "red"': '12 crown bare',
        'NOT price < 1': '12 crown bare',
        'name.en = "Giulia"': '',
        'name LIKE "éLAN ???%"': '12',
        'name LIKE "_lan*" OR name LIKE "%"': '',
        'name = EMPTY': 'bare',
        'condition IN ("new", NULL)': 'giulia 12 crown bare',
        'sold = false': 'giulia',
        'registered < "1960-03-02"': 'felicia',
        [`maker:${Maker}.country = "CZ"`]: 'felicia crown',
        [`rivals:${Maker}.name LIKE "alfa*"`]: 'felicia',
        [`maker:${Maker}.name = EMPTY`]: 'crown bare',
        'maker = "Alfa Romeo"': 'giulia 12',
        [`rivals = ${ids.tatra}`]: 'felicia',
      }));

    it('reads a number as text for a text field, zeros and all, and text as a number for a number field', () =>
      expectKeys('filter', {
        'key = 12': '12',
        'vin = 0017': 'felicia',
        'vin = 17': 'giulia',
        'price = "0.10"': 'felicia',
      }));

    it('filters by system fields, and compares a moment with a date by its day', async () => {
      const { creationDate } = (await catalog.getElements([ids.bare])).get(ids.bare);
      const day = creationDate.slice(0, 10);
      await expectKeys('filter', {
        [`published = false AND path = "${root}/Car/Drafts/bare" AND folder LIKE "*drafts"`]: 'bare',
        [`id = ${ids.bare} AND creationDate = "${day}" AND modificationDate <= "${day}"`]: 'bare',
        [`id = ${ids.bare} AND creationDate = "${creationDate}"`]: 'bare',
        [`creationDate > "${day}"`]: '',
      });
    });

    it('works across the classes that have the field, and no others', async () => {
      const filters = {
        'country != "CZ"': 'alfa',
        'country = "IT" OR price = 900': 'alfa 12',
        'year = "unknown"': 'skoda',
        'name.de != EMPTY': 'felicia 12',
      };
      await expectKeys('filter', filters, { className: '' });
      expect(await keys({ className: '', sort: '-price' })).toMatch(/^12 giulia felicia skoda/);
    });

    it('names the place and the cause of a filter that does not fit the class', async () => {
      const faults = {
        'year = 1 AND colour = "red"': /position 14: \w*Car has no field `colour`. Did you mean `colors`/,
        'price > "cheap"': /`price` with a number/,
        'registered = 1960': /quoted date/,
        'vin < 5': /holds text/,
        'price LIKE "1*"': /LIKE is for text/,
        'maker.name = "x"': `maker:${Maker}.name`,
        [`maker:${Car}.name = "x"`]: `leads to ${Maker}`,
        'name.xx = "x"': /unknown language/,
        'constructor = 1': /no field/,
      };
      for (const [filter, message] of Object.entries(faults)) {
        await expect(keys({ filter })).rejects.toMatchObject({
          code: 'bad_filter',
          message: expect.stringMatching(message),
        });
      }
    });

    it('runs the longest and the deepest filters that are allowed', async () => {
      expect(await keys({ filter: `${'id=0 OR '.repeat(1240)}key="bare"`, className: '' })).toBe('bare');
      expect(await keys({ filter: `year IN (${'1,'.repeat(4900)}1975)` })).toBe('crown');
      const deep = `${'(id=0 OR id>0 AND '.repeat(50)}rivals:${Maker}.name LIKE "a*"${')'.repeat(50)}`;
      expect(await keys({ filter: deep })).toBe('felicia');
    });

    it('finds the objects that have every word, in any case and language', () =>
      expectKeys('query', { 'FELICIA cabrio': 'felicia', 'tourer white': 'felicia', bare: 'bare', 'cabrio blue': '' }));

    it('finds words by their beginning, blind to accents and markup, and by the title of a relation', ({ skip }) => {
      skipFor(skip, 'own-full-text');
      return expectKeys('query', {
        'FELI cabrio': 'felicia',
        'open cafe': 'felicia',
        strong: '',
        elan: '12',
        bare: 'bare',
        'skoda red': 'felicia',
        tatra: 'crown',
        クラウン: 'crown',
        高級: 'crown',
        級高: '',
      });
    });

    it('never takes searched text for syntax', () =>
      expectKeys('query', { 'red OR blue': '', '"giulia': 'giulia', 'title:*': '', '*': '', '(giulia)^\0': 'giulia' }));

    it('sorts blind to case and accents, relations by title, empty values last and ties by id', () =>
      expectKeys('sort', {
        name: '12 felicia giulia crown bare',
        '-year': 'crown giulia 12 felicia bare',
        price: 'felicia giulia 12 crown bare',
        maker: 'giulia 12 felicia crown bare',
        '-colors': 'felicia giulia 12 crown bare',
      }));

    it('keeps to a folder and those below it, and to the order of given ids', async () => {
      await create(newObject('Car', 'beside', {}, { folder: '/Car/Drafts2' }));
      expect(await keys({}, { folder: '/Car/Drafts' })).toBe('bare');
      expect(await keys({}, { folder: '/', ids: [ids.bare, NOBODY, ids.giulia, ids.bare] })).toBe('bare giulia');
      expect(await catalog.folders(Maker)).toEqual([{ path: `${root}/Maker`, objectCount: 3 }]);
    });

    it('pages with the whole total, and gives all ids as they were when it began', async () => {
      const { many = 2100 } = fixture;
      const added = await create(
        ...Array.from({ length: many }, (_, n) => newObject('Car', `n${n}`, { price: 5000 - n })),
      );
      const query = { ...parseQuery({ filter: 'price > 1000', sort: 'price' }), folder: root };
      for (const offset of [0, many - 10, 3000])
        expect((await catalog.findElements(query, { offset, limit: 20 })).total).toBe(many);
      const found = [];
      for await (const batch of catalog.findIds(query)) {
        found.push(...batch);
        await write(catalog, (writer) => writer.removeElements(added.slice(0, 10)));
      }
      expect(found).toEqual(added.toReversed());
    });

    it('looks up exact values', async () => {
      expect(await holders(Car, 'key', ['12', 'alfa', 'BARE'])).toEqual({ 12: [ids[12]] });
      const path = `${root}/Maker/alfa`;
      expect(await holders(null, 'path', [path, `${root}/Maker`])).toEqual({ [path]: [ids.alfa] });
      expect(await holders(Car, 'vin', ['0017', '017'])).toEqual({ '0017': [ids.felicia] });
      expect(await holders(Car, 'year', [1962])).toEqual({ 1962: [ids.giulia, ids[12]] });
      expect(await holders(Car, 'name.en', ['giulia'])).toEqual({ giulia: [ids.giulia] });
    });

    it('looks up a path whose key holds a slash', async ({ skip }) => {
      skipFor(skip, 'narrow-values');
      const [slashed] = await create(newObject('Car', 'a/b', {}, { folder: '/' }));
      expect(await holders(null, 'path', ['/a/b'])).toEqual({ '/a/b': [slashed] });
    });
  });

  describe('writing', () => {
    it('changes only what is named, and keeps search and references in step', async () => {
      await update({
        giulia: { 'name.de': 'Julchen', price: null, maker: ids.skoda, published: false },
        skoda: { name: 'Laurin' },
      });
      const { data, published } = (await catalog.getElements([ids.giulia])).get(ids.giulia);
      expect([data.name, 'price' in data, data.year, published]).toEqual([
        { en: 'giulia', de: 'Julchen' },
        false,
        1962,
        false,
      ]);
      await expectKeys('query', { julchen: 'giulia', 'giulia romeo': '' });
      if (!fixture.differences?.['own-full-text']) await expectKeys('query', { 'julchen laurin': 'giulia' });
      expect(await catalog.referrers([ids.skoda, ids.bare])).toEqual(
        new Map([[ids.skoda, [ids.felicia, ids.giulia].map((id) => ({ elementType: 'object', id }))]]),
      );
    });

    it('drops a localized field with its last language, and replaces a list whole', async () => {
      await update({ felicia: { 'about.en': null, 'name.en': null, 'name.de': 'Neu', colors: ['green'] } });
      const { data } = (await catalog.getElements([ids.felicia])).get(ids.felicia);
      expect([data.about, data.name, data.colors]).toEqual([undefined, { de: 'Neu' }, ['green']]);
    });

    it('stores any text and number exactly', async ({ skip }) => {
      skipFor(skip, 'narrow-values');
      const data = { name: { en: '"\\\0\n😀 \u2028' }, price: 0.1 + 0.2, year: 1e21 };
      const [id] = await create(newObject('Car', '1e3', data));
      expect((await catalog.getElements([id])).get(id)).toMatchObject({ key: '1e3', data });
      await update({ bare: { 'name.en': data.name.en, year: data.year } });
      expect((await catalog.getElements([ids.bare])).get(ids.bare).data).toEqual({ name: data.name, year: data.year });
      expect(await keys({ filter: 'price = 0.30000000000000004' })).toBe('1e3');
    });

    it('finds texts that are too long for an index, and tells apart those that begin alike', async ({ skip }) => {
      skipFor(skip, 'narrow-values');
      const words = Array.from({ length: 30_000 }, (_, n) => `w${((n + 1) * 2654435761).toString(36)}`);
      const long = words.slice(0, 1_000).join('');
      const car = (key, data) => newObject('Car', key, { vin: long + key, ...data }, { folder: `/${long}` });
      const [a] = await create(car('a', { about: { en: words.join(' ') } }), car('b\0', {}));
      await expect(update({ bare: { vin: `${long}a` } })).rejects.toThrow(/unique/);
      await expect(create(car('a', { vin: 'other' }))).rejects.toThrow(/path/);
      expect([...(await catalog.lookUp(Car, 'vin', [`${long}a`, long])).values()]).toEqual([[a]]);
      expect([...(await catalog.lookUp(Car, 'path', [`/${long}/a`])).values()]).toEqual([[a]]);
      await expectKeys('query', { [words.at(-1)]: 'a', [`${long}a`.slice(0, 3_000)]: 'a b\0', [`${words[0]}q`]: '' });
    });

    it('sorts and compares by code points, and numbers before text', async () => {
      const names = ['Z', 'a b', 'a-c', 'aa', 'ab', 'α'];
      await create(...names.map((name) => newObject('Maker', name, { name }, { folder: '/More' })));
      const among = (search) => keys({ className: Maker, ...search }, { folder: '/More' });
      expect(await among({ sort: 'name' })).toBe('a b a-c aa ab Z α');
      expect(await among({ filter: 'name < "aa" AND key < "aa"' })).toBe('Z a b a-c');
      expect(await keys({ className: '', sort: 'year' })).toMatch(/^felicia giulia 12 crown skoda/);
      expect(await keys({ className: '', sort: '-year' })).toMatch(/^skoda crown giulia 12 felicia/);
      expect(await keys({ filter: 'id = 1.5 OR id IN (2.5, 1e30) OR maker = 1.5' })).toBe('');
    });

    it('refuses a taken path or unique value', async () => {
      const taken = { code: 'invalid_value', message: expect.stringMatching(/felicia/) };
      await expect(update({ giulia: { key: 'felicia' } })).rejects.toMatchObject(taken);
      await expect(update({ giulia: { vin: '0017' } })).rejects.toMatchObject({ code: 'invalid_value' });
      await expect(create(newObject('Car', 'twin'), newObject('Car', 'twin'))).rejects.toThrow(/twin/);
    });

    it('lets two objects swap their paths and unique values', async ({ skip }) => {
      skip(!catalog.abilities.atomic);
      await update({ giulia: { key: 'felicia', vin: '0017' }, felicia: { key: 'giulia', vin: '17' } });
      expect((await catalog.lookUp(Car, 'vin', ['17'])).get('17')).toEqual([ids.felicia]);
      expect((await catalog.lookUp(Car, 'key', ['giulia'])).get('giulia')).toEqual([ids.felicia]);
    });

    it('frees all that a removed object held, but never its id', async () => {
      await write(catalog, (writer) => writer.removeElements([ids.felicia, ids.bare]));
      const [id] = await create(newObject('Car', 'felicia', { vin: '0017' }));
      expect(id).toBeGreaterThan(ids.bare);
      expect([await keys({ query: 'cabrio' }), (await catalog.referrers([ids.skoda])).size]).toEqual(['', 0]);
    });

    it('refuses a class twice, and the removal of one that has objects', async ({ skip }) => {
      skip('edit-classes' in catalog.abilities.withheld);
      await expect(write(catalog, (writer) => writer.createClass(CAR))).rejects.toThrow(/already/);
      await expect(write(catalog, (writer) => writer.removeClass('Car'))).rejects.toThrow(/still has objects/);
    });

    it('shows a writer its own writes, and takes them back if the work fails', async ({ skip }) => {
      skip(!catalog.abilities.atomic);
      const cars = async (reader) => (await reader.countElements()).get('Car');
      const failing = catalog.apply(async (writer) => {
        await writer.createElements([newObject('Car', 'fleeting')]);
        const found = await writer.findElements({ text: 'fleeting' }, PAGE);
        throw new Error(`${found.total} found, ${await cars(writer)} inside, ${await cars(catalog)} outside`);
      });
      await expect(failing).rejects.toThrow('1 found, 6 inside, 5 outside');
      expect(await cars(catalog)).toBe(5);
    });
  });
}
