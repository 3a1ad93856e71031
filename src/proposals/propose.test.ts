import { describe, expect, it } from 'vitest';
import { ALL, ANN, BOB, create, failure, IN_CHAT, IS_REMOTE, openEitherShop, set } from './shop.suite.ts';

const brief = (changes) => changes.map(({ elementId, field, before, after }) => [elementId, field, before, after]);

describe('proposing', () => {
  it('stores changes by field path, drops those that change nothing, and writes nothing', async () => {
    const shop = await openEitherShop();
    const before = await shop.snapshot();
    const proposal = await shop.propose([
      set(11, { price: 110, doors: 2, name: { de: 'Wagen' } }),
      set(12, { price: 200 }),
      set(13, { maker: shop.maker }),
    ]);
    expect(proposal).toMatchObject({
      status: 'pending',
      summary: 'Change Price, Name (German) and Maker of 2 cars',
      counts: { elements: 2, changes: 3, unchanged: 1, leftOut: 0 },
    });
    const { items, titles } = await shop.proposals.changes(ANN, proposal.id, ALL);
    expect(brief(items)).toEqual([
      [11, 'price', 100, 110],
      [11, 'name.de', null, 'Wagen'],
      [13, 'maker', null, shop.maker],
    ]);
    expect([items[0].ref, items[0].title, titles]).toEqual(['/Car/c1', 'Car 1', { [shop.maker]: 'Alvis' }]);
    expect(await shop.snapshot()).toEqual(before);
  });

  it('stores nothing when nothing would change', async () => {
    const shop = await openEitherShop();
    const proposed = await shop.proposals.propose(shop.draft([set(11, { price: 100, 'name.de': ' ' })]));
    expect(proposed).toMatchObject({ proposal: null, counts: { changes: 0, unchanged: 1 } });
    expect((await shop.proposals.list(ANN, {}, ALL)).total).toBe(0);
  });

  it('clears every language when a localized field is null', async () => {
    const shop = await openEitherShop();
    await shop.edit(set(11, { blurb: { en: 'Fast', de: 'Schnell' } }));
    await shop.edit(set(11, { blurb: null }));
    expect(await shop.data(11)).not.toHaveProperty('blurb');
  });

  it('names the place, the element and the field of each invalid value, and stores nothing', async () => {
    const shop = await openEitherShop();
    const faults = [
      [{ price: 'cheap' }, 'price: Price must be a number, not "cheap".'],
      [{ price: -1 }, 'price: Price must be at least 0'],
      [{ colour: ['red'] }, 'colour: Car has no field `colour`. Did you mean `colors`'],
      [{ name: 'Plain' }, 'name: `name` is localized'],
      [{ name: { xx: 'A' } }, 'name.xx: `name.xx` names an unknown language'],
      [{ name: null }, 'name.en: Name (English) is mandatory'],
      [{ name: { de: 'A' }, 'name.de': 'B' }, 'name.de: Name (German) is given two different values.'],
      [{ price: { en: 1 } }, 'price: Price must be a number'],
      [{ id: 5 }, 'id: `id` is kept by Steward'],
      [{ maker: 999 }, 'maker: Maker refers to the object 999, which does not exist.'],
      [{ rivals: [12, shop.maker] }, 'rivals: Rivals refers to the object 14, which is of the class Maker, not Car.'],
      [{ sku: 'S2' }, 'sku: SKU "S2" is taken by “Car 2” (ID 12).'],
      [{ key: 'c2' }, 'key: The path "/Car/c2" is taken by “Car 2” (ID 12).'],
      [JSON.parse('{"__proto__": {"price": 1}}'), '__proto__: Car has no field'],
      [{ constructor: 1 }, 'constructor: Car has no field'],
    ];
    for (const [values, message] of faults) {
      const error = await failure(shop.propose([set(13, { doors: 5 }), set(11, values, 'Row 7')]));
      expect(error).toMatchObject({ code: 'invalid_value', details: { problemCount: 1 } });
      expect(error.message).toContain(`Row 7, /Car/c1, ${message}`);
    }
    expect((await failure(shop.propose([set(99, { doors: 1 })]))).message).toContain('There is no object 99.');
    expect((await shop.proposals.list(ANN, {}, ALL)).total).toBe(0);
  });

  it('counts all problems and tells the first', async () => {
    const shop = await openEitherShop(50);
    const error = await failure(shop.propose(shop.cars.map((id) => set(id, { doors: 0.5 }))));
    expect([error.details.problemCount, error.details.problems.length]).toEqual([50, 20]);
    expect(error.message).toMatch(/And 30 more problems\.$/);
  });

  it('leaves an invalid row out whole, and lists it with its reason', async () => {
    const shop = await openEitherShop();
    const invalid = { op: 'invalid', id: 13, ref: '/Car/c3', field: 'price', reason: 'Price is empty.' };
    const entries = [set(11, { doors: 4, price: -5 }), set(12, { doors: 4 }), invalid];
    const proposal = await shop.propose(entries, { onInvalid: 'leave-out' });
    expect(proposal.counts).toMatchObject({ elements: 1, changes: 1, leftOut: 2, unchanged: 0 });
    expect((await shop.proposals.leftOut(ANN, proposal.id, ALL)).items).toEqual([
      {
        elementType: 'object',
        elementId: 11,
        ref: '/Car/c1',
        title: 'Car 1',
        field: 'price',
        reason: 'Price must be at least 0, not -5.',
      },
      {
        elementType: 'object',
        elementId: 13,
        ref: '/Car/c3',
        title: 'Car 3',
        field: 'price',
        reason: 'Price is empty.',
      },
    ]);
  });

  it('warns of an emptied value and of an amount that changes by half or more', async () => {
    const shop = await openEitherShop();
    await shop.edit(
      set(13, { price: 0.1, maker: shop.maker }),
      create({ key: 'B' }, 'Maker'),
      create({ key: 'C' }, 'Maker'),
    );
    const proposal = await shop.propose([
      set(11, { price: 149.99, doors: null }),
      set(12, { price: 100 }),
      set(13, { price: 0.15, maker: shop.maker + 2 }),
    ]);
    expect((await shop.changes(proposal, 'warnings')).map((change) => [change.elementId, change.warning])).toEqual([
      [11, 'emptied'],
      [12, 'large-change'],
      [13, 'large-change'],
    ]);
    expect(proposal.counts.warnings).toBe(3);
  });

  it.skipIf(IS_REMOTE)('refuses more than 500,000 changes, and stores none', async () => {
    const shop = await openEitherShop(0);
    const fields = Array.from({ length: 501 }, (_, n) => ({ name: `f${n}`, label: `F${n}`, type: 'number' }));
    const values = Object.fromEntries(fields.map(({ name }) => [name, 1]));
    const ids = await shop.catalog.apply(async (writer) => {
      await writer.createClass({ name: 'Wide', label: 'Wide', pluralLabel: 'Wides', fields });
      const made = (_, n) => ({ className: 'Wide', key: `w${n}`, folder: '/', published: false, data: {} });
      return writer.createElements(Array.from({ length: 1_000 }, made));
    });
    const error = await failure(shop.propose(ids.map((id) => set(id, values))));
    expect([error.code, error.message]).toEqual(['too_large', expect.stringContaining('500,000 changes')]);
    expect((await shop.proposals.list(ANN, {}, ALL)).total).toBe(0);
  });
});

describe.each([
  ['one batch', (...entries) => ({ entries: [entries] })],
  ['separate batches', (...entries) => ({ entries: entries.map((entry) => [entry]) })],
])('entries in %s', (_, batched) => {
  it('are merged where they name the same element', async () => {
    const shop = await openEitherShop();
    const entries = batched(set(11, { price: 1, sku: 'X' }), set(12, { price: 2 }), set(11, { price: 1, doors: 3 }));
    const proposal = await shop.propose([], entries);
    expect(proposal.counts).toMatchObject({ elements: 2, changes: 4 });
    await shop.approve(proposal);
    expect(await shop.data(11)).toMatchObject({ price: 1, sku: 'X', doors: 3 });
  });

  it('may not contradict each other, even where one would change nothing', async () => {
    const shop = await openEitherShop();
    const error = await failure(shop.propose([], batched(set(11, { price: 100 }), set(11, { price: 5 }))));
    expect(error.message).toContain('/Car/c1, price: This element is named twice');
  });

  it('leave an element out whole if one of them is invalid', async () => {
    const shop = await openEitherShop();
    const entries = batched(
      set(11, { price: 1 }),
      set(11, { doors: 'x' }),
      set(11, { sku: 'Y' }),
      set(12, { price: 2 }),
    );
    const proposal = await shop.propose([], { ...entries, onInvalid: 'leave-out' });
    expect([proposal.counts.leftOut, brief(await shop.changes(proposal))]).toEqual([1, [[12, 'price', 200, 2]]]);
  });

  it('may not want the same unique value or path', async () => {
    const shop = await openEitherShop();
    const twice = batched(set(11, { sku: 'X' }, 'Row 1'), set(12, { sku: 'X' }, 'Row 2'));
    expect((await failure(shop.propose([], twice))).message).toContain('SKU "X" is also wanted for Row 1.');
    const paths = batched(set(11, { key: 'k' }), create({ key: 'k', 'name.en': 'K' }));
    expect((await failure(shop.propose([], paths))).message).toContain('"/Car/k" is also wanted for /Car/c1.');
    expect(await shop.propose([set(12, { sku: 'X' })])).not.toBeNull();
  });
});

describe('creating', () => {
  it('is one change, whose element gets its id on approval', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([create({ key: 'new', name: { en: 'New' }, price: 5, doors: null })]);
    const after = {
      className: 'Car',
      key: 'new',
      folder: '/Car',
      published: false,
      data: { name: { en: 'New' }, price: 5 },
    };
    const [change] = await shop.changes(proposal);
    expect(change).toMatchObject({ op: 'create', elementId: null, field: null, ref: '/Car/new', title: 'New' });
    expect([proposal.summary, change.after]).toEqual(['Create 1 car', after]);
    await shop.approve(proposal);
    const [{ elementId, outcome }] = await shop.changes(proposal);
    expect([outcome, await shop.object(elementId)]).toMatchObject(['applied', after]);
  });

  it('needs a key, what is mandatory, and a class that exists', async () => {
    const shop = await openEitherShop();
    const { details } = await failure(shop.propose([create({ price: 1 }), create({ key: 'k' }, 'Cart')]));
    expect(details.problems.map(({ field }) => field)).toEqual(['key', 'name.en', null]);
    expect(details.problems[2].reason).toContain('Did you mean `Car`?');
  });
});

describe('refining', () => {
  const refining = (old, keepOthers = false) => ({ refines: { proposalId: old.id, keepOthers } });

  it('replaces the old proposal, once', async () => {
    const shop = await openEitherShop();
    const old = await shop.propose([set(11, { price: 1, doors: 3 })]);
    const next = await shop.propose([set(11, { price: 2 })], refining(old));
    expect([next.replaces, next.counts.changes]).toEqual([old.id, 1]);
    expect((await shop.propose([set(12, { price: 2 })], refining(old))).replaces).toBeNull();
    expect(await shop.proposals.get(ANN, old.id)).toMatchObject({ status: 'refined', replacedBy: next.id });
    expect((await failure(shop.approve(old))).details).toEqual({ status: 'refined' });
  });

  it('keeps the changes that are not named with what they found before, and drops those named as they are', async () => {
    const shop = await openEitherShop();
    const old = await shop.propose([
      set(11, { price: 1, doors: 3 }),
      set(12, { price: 2 }),
      set(13, { price: 3 }),
      create({ key: 'new', 'name.en': 'New' }),
    ]);
    await shop.edit(set(13, { price: 3 }));
    const next = await shop.propose([set(11, { price: 7 }), set(12, { price: 200 })], refining(old, true));
    const changes = await shop.changes(next);
    expect(changes.map(({ ref, field, before, carriedOver }) => [ref, field, before, carriedOver])).toEqual([
      ['/Car/new', null, null, true],
      ['/Car/c1', 'doors', 2, true],
      ['/Car/c1', 'price', 100, false],
      ['/Car/c3', 'price', 300, true],
    ]);
    expect(changes[3].conflict).toEqual({ now: 3, missing: false });
    expect(next.counts).toMatchObject({ elements: 3, changes: 4, carriedOver: 3, unchanged: 1 });
  });

  it('keeps the other changes of a row that is left out, and lists old ones that are no longer valid', async () => {
    const shop = await openEitherShop();
    const old = await shop.propose([set(11, { price: 1, doors: 3 }), set(12, { sku: 'X' })]);
    const entries = [set(11, { price: -1 }), set(13, { sku: 'X' })];
    const next = await shop.propose(entries, { ...refining(old, true), onInvalid: 'leave-out' });
    expect(brief(await shop.changes(next))).toEqual([
      [13, 'sku', 'S3', 'X'],
      [11, 'doors', 2, 3],
    ]);
    expect((await shop.proposals.leftOut(ANN, next.id, ALL)).items.map(({ elementId }) => elementId)).toEqual([11, 12]);
  });

  it('leaves the old one pending if no proposal results, or if it is another user’s', async () => {
    const shop = await openEitherShop();
    const old = await shop.propose([set(11, { price: 1 })]);
    expect(await shop.propose([set(11, { price: 100 })], refining(old, true))).toBeNull();
    await failure(shop.propose([set(11, { price: 'x' })], refining(old)));
    const foreign = await shop.propose([set(12, { price: 1 })], {
      ...refining(old, true),
      origin: { ...IN_CHAT, user: BOB },
    });
    expect([foreign.counts.changes, await shop.status(old)]).toEqual([1, 'pending']);
  });

  it('leaves the status of one that was resolved meanwhile, and takes nothing from it', async () => {
    const shop = await openEitherShop();
    const old = await shop.approve(await shop.propose([set(11, { price: 1 })]));
    const next = await shop.propose([set(12, { price: 1 })], refining(old, true));
    expect([next.replaces, next.counts.changes, await shop.status(old)]).toEqual([null, 1, 'applied']);
  });
});
