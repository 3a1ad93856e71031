import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ALL, ANN, create, failure, IS_REMOTE, openEitherShop, set } from './shop.suite.ts';

const PART = {
  name: 'Part',
  label: 'Part',
  pluralLabel: 'Parts',
  fields: [{ name: 'mass', label: 'Mass', type: 'number', unique: true }],
};
const notes = (changes) => changes.map(({ ref, field, note }) => [ref, field, note]);

describe('undo', () => {
  it('has nothing to do unless the proposal is applied', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([set(11, { price: 1 })]);
    expect((await failure(shop.undo(proposal))).code).toBe('nothing_to_undo');
    await shop.proposals.reject(ANN, proposal.id, undefined);
    expect((await failure(shop.undo(proposal))).details).toEqual({ status: 'rejected' });
  });

  it('leaves alone a value that was changed since or cannot be restored, and says why', async () => {
    const shop = await openEitherShop();
    await shop.edit(set(12, { maker: shop.maker }));
    const entries = [set(11, { price: 1, doors: 3, sku: 'X' }), set(12, { maker: null })];
    const proposal = await shop.approve(await shop.propose(entries));
    await shop.edit(set(11, { price: 2 }), set(13, { sku: 'S1' }));
    await shop.remove(shop.maker);
    expect(await shop.undo(proposal)).toMatchObject({ status: 'undone', counts: { kept: 3 } });
    expect(await shop.data(11)).toMatchObject({ price: 2, doors: 2, sku: 'X' });
    expect(notes(await shop.changes(proposal, 'kept'))).toEqual([
      ['/Car/c1', 'price', 'The value was changed again since.'],
      ['/Car/c1', 'sku', 'The old value cannot be restored. SKU "S1" is taken by “Car 3” (ID 13).'],
      ['/Car/c2', 'maker', expect.stringContaining('which does not exist')],
    ]);
  });

  it('keeps a move whose old path is taken with the old key and with the new one', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.approve(await shop.propose([set(11, { key: 'one', folder: '/Far', doors: 3 })]));
    await shop.edit(set(12, { key: 'c1' }), set(13, { key: 'one' }));
    expect((await shop.undo(proposal)).counts.kept).toBe(2);
    expect(await shop.object(11)).toMatchObject({ path: '/Far/one', data: { doors: 2 } });
  });

  it('removes created elements, but for those that were edited or referenced since', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.approve(await shop.propose(['a', 'b', 'c'].map((key) => create({ key }, 'Maker'))));
    const [a, b, c] = (await shop.changes(proposal)).map(({ elementId }) => elementId);
    await shop.edit(set(a, { country: 'UK' }), set(11, { maker: b }));
    await shop.undo(proposal);
    expect([...(await shop.catalog.getElements([a, b, c])).keys()]).toEqual([a, b]);
    expect(notes(await shop.changes(proposal, 'kept'))).toEqual([
      ['/Maker/a', null, 'It was edited after it was created.'],
      ['/Maker/b', null, 'It is in use by 1 object.'],
    ]);
  });

  it.skipIf(IS_REMOTE)('removes a class that the proposal created, once it is empty', async () => {
    const shop = await openEitherShop();
    const before = await shop.snapshot();
    const propose = () =>
      shop.propose([create({ key: 'p', mass: 2 }, 'Part')], {
        schema: [{ op: 'add-class', elementType: 'object', definition: PART }],
      });
    const [first, second] = [await propose(), await propose()];
    expect(await shop.snapshot()).toEqual(before);
    await shop.approve(first);
    expect((await failure(shop.approve(second))).message).toContain('exists by now');
    await shop.undo(first);
    expect(await shop.snapshot()).toEqual(before);

    await shop.approve(second);
    await shop.edit(create({ key: 'q' }, 'Part'));
    await shop.undo(second);
    expect((await shop.catalog.countElements()).get('Part')).toBe(1);
  });

  it('restores everything, whatever was approved', async () => {
    const shop = await openEitherShop(5);
    const car = fc.constantFrom(...shop.cars);
    const text = fc.option(fc.string({ unit: 'binary', maxLength: 6 }), { freq: 3 });
    const values = fc.record(
      {
        'name.de': text,
        blurb: fc.option(fc.record({ en: text, de: text })),
        sku: fc.option(fc.constantFrom('S1', 'A', 'B', 'C', '17', '0017')),
        price: fc.option(fc.double({ min: 0, noNaN: true, noDefaultInfinity: true })),
        colors: fc.subarray(['red', 'null', '"', '[1]']),
        maker: fc.option(fc.constant(shop.maker)),
        rivals: fc.array(car, { maxLength: 3 }),
        key: fc.constantFrom('c1', 'x', 'y', 'a/b', 'b'),
        folder: fc.constantFrom('/', '/Car', '/Car/a'),
        published: fc.boolean(),
      },
      { requiredKeys: [] },
    );
    const entry = fc.oneof(
      { weight: 4, arbitrary: fc.tuple(car, values).map(([id, wanted]) => set(id, wanted)) },
      { weight: 1, arbitrary: values.map((wanted) => create({ key: 'new', 'name.en': 'New', ...wanted })) },
    );
    const batches = fc.array(fc.array(entry, { maxLength: 4 }), { maxLength: 3 });
    const apply = async (entries) => {
      const proposal = await shop.propose([], { entries, onInvalid: 'leave-out' });
      return proposal && shop.approve(proposal);
    };

    const property = fc.asyncProperty(fc.array(batches, { minLength: 1, maxLength: 3 }), async (drafts) => {
      const steps = [];
      for (const entries of drafts) steps.unshift({ before: await shop.snapshot(), proposal: await apply(entries) });
      for (const { before, proposal } of steps) {
        if (proposal) expect((await shop.undo(proposal)).counts.kept).toBe(0);
        expect(await shop.snapshot()).toEqual(before);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: IS_REMOTE ? 20 : 40 });
  });
});

describe('history', () => {
  const history = (shop, elementId, field = undefined, page = ALL) =>
    shop.proposals.history({ elementType: 'object', elementId, field }, page);
  const brief = ({ items }) =>
    items.map(({ action, user, field, before, after }) => [action, user, field, before, after]);

  it('has every write and undo, newest first, and nothing that was not written', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([set(11, { price: 1, maker: shop.maker })]);
    await shop.edit(set(11, { price: 50 }));
    await shop.approve(proposal, { onConflict: 'overwrite' });
    await shop.undo(await shop.edit(set(11, { doors: 5 })));
    await shop.undo(proposal);
    await shop.propose([set(11, { price: 9 })]);

    expect(brief(await history(shop, 11, 'price'))).toEqual([
      ['undo', 'Ann', 'price', 1, 50],
      ['set', 'Ann', 'price', 50, 1],
      ['set', 'Bob', 'price', 100, 50],
    ]);
    const page = await history(shop, 11, undefined, { offset: 1, limit: 2 });
    expect([page.total, page.titles, brief(page)]).toEqual([
      7,
      { [shop.maker]: 'Alvis' },
      [
        ['undo', 'Ann', 'maker', shop.maker, null],
        ['undo', 'Bob', 'doors', 5, 2],
      ],
    ]);
    expect(page.items[0]).toMatchObject({
      proposalId: proposal.id,
      chatId: 'chat_1',
      agentName: 'editor',
      model: 'some-model',
      approver: 'Ann',
    });
  });

  it('shows a creation whole, or as the first value of a field', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.approve(await shop.propose([create({ key: 'k', 'name.en': 'K' })]));
    const [{ elementId, after }] = await shop.changes(proposal);
    expect(brief(await history(shop, elementId))).toEqual([['create', 'Ann', null, null, after]]);
    expect(brief(await history(shop, elementId, 'name.en'))).toEqual([['create', 'Ann', 'name.en', null, 'K']]);
    expect((await history(shop, elementId, 'price')).total).toBe(0);
  });
});
