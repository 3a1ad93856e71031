import { describe, expect, it, vi } from 'vitest';
import { statements } from '../db/migrations/statements.ts';
import { ALL, ANN, BOB, create, failure, IS_REMOTE, openEitherShop, set } from './shop.suite.ts';

const APPROVED = expect.stringMatching(IS_REMOTE ? /^appl(ied|ying)$/ : /^applied$/);
const winners = (settled) => settled.filter(({ status }) => status === 'fulfilled').map(({ value }) => value.status);
const losers = (settled) => settled.flatMap(({ reason }) => (reason ? [[reason.code, reason.details.status]] : []));

describe('deciding', () => {
  it('applies fields and system fields, and touches nothing else', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([set(11, { 'name.de': 'Eins', key: 'one', folder: 'Old/', published: false })]);
    expect(await shop.approve(proposal, { revision: 1 })).toMatchObject({
      status: 'applied',
      resolvedAt: expect.any(String),
    });
    expect(await shop.object(11)).toMatchObject({
      path: '/Old/one',
      published: false,
      data: { name: { en: 'Car 1', de: 'Eins' }, price: 100 },
    });
    expect((await shop.changes(proposal)).map(({ outcome, conflict }) => [outcome, conflict])).toEqual(
      Array(4).fill(['applied', null]),
    );
  });

  it('applies once when approved four times at once', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([create({ key: 'new', 'name.en': 'New' })]);
    const settled = await Promise.allSettled([1, 2, 3, 4].map(() => shop.approve(proposal)));
    expect([winners(settled), losers(settled)]).toEqual([['applied'], Array(3).fill(['already_resolved', APPROVED])]);
    expect([(await shop.catalog.countElements()).get('Car'), (await shop.proposals.outbox.waiting()).length]).toEqual([
      4, 1,
    ]);
  });

  it.each([
    ['applied', 1],
    ['rejected', 100],
  ])('lets the first of an approval and a rejection win: %s', async (status, price) => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([set(11, { price: 1 })]);
    const decisions = [() => shop.approve(proposal), () => shop.proposals.reject(ANN, proposal.id, 'No')];
    if (status === 'rejected') decisions.reverse();
    const first = decisions[0]();
    // There, an approval is checked before it counts.
    if (IS_REMOTE) await first;
    const settled = await Promise.allSettled([first, decisions[1]()]);
    expect([winners(settled), losers(settled)]).toEqual([[status], [['already_resolved', status]]]);
    expect((await shop.data(11)).price).toBe(price);
  });

  it('undoes once when undone twice at once', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.approve(await shop.propose([set(11, { price: 1 })]));
    const settled = await Promise.allSettled([shop.undo(proposal), shop.undo(proposal)]);
    expect([winners(settled), losers(settled)]).toEqual([
      ['undone'],
      [['nothing_to_undo', IS_REMOTE ? expect.any(String) : 'undone']],
    ]);
  });

  it('refuses a revision that is not the current one', async () => {
    const shop = await openEitherShop();
    const proposal = await shop.propose([set(11, { price: 1 })]);
    expect((await failure(shop.approve(proposal, { revision: 0 }))).code).toBe('stale');
    expect([await shop.status(proposal), (await shop.data(11)).price]).toEqual(['pending', 100]);
  });

  it('hides a proposal from other users', async () => {
    const { proposals, propose } = await openEitherShop();
    const { id } = await propose([set(11, { price: 1 })]);
    for (const method of ['get', 'changes', 'leftOut', 'approve', 'reject', 'undo']) {
      expect((await failure(proposals[method](BOB, id, method === 'reject' ? '' : ALL))).code).toBe('not_found');
    }
    expect((await proposals.list(BOB, {}, ALL)).total).toBe(0);
  });

  it('checks validity again', async () => {
    const shop = await openEitherShop();
    const unique = await shop.propose([set(13, { doors: 9 }), set(11, { sku: 'X' })]);
    const related = await shop.propose([set(11, { maker: shop.maker })]);
    const fresh = await shop.propose([create({ key: 'k', 'name.en': 'K' })]);
    await shop.edit(set(12, { sku: 'X', key: 'k' }));
    await shop.remove(shop.maker);
    const before = await shop.snapshot();
    for (const [proposal, message] of [
      [unique, '/Car/c1, sku: SKU "X" is taken'],
      [related, 'which does not exist'],
      [fresh, '"/Car/k" is taken'],
    ]) {
      expect(await failure(shop.approve(proposal))).toMatchObject({
        code: 'invalid_value',
        message: expect.stringContaining(message),
      });
      expect(await shop.status(proposal)).toBe('pending');
    }
    expect(await shop.snapshot()).toEqual(before);
  });

  it.skipIf(IS_REMOTE)('leaves all as it was, and pending, when a write fails half way', async () => {
    const shop = await openEitherShop(1_500);
    const proposal = await shop.propose(shop.cars.map((id) => set(id, { doors: 4 })));
    const before = await shop.snapshot();
    const { writer } = shop.storage.catalog;
    await statements(
      { postgres: `CREATE FUNCTION wear() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'worn out'; END $$` },
      {
        sqlite: `CREATE TRIGGER broken BEFORE UPDATE ON elements WHEN new.id = 1410
          BEGIN SELECT raise(ABORT, 'worn out'); END`,
        postgres: `CREATE TRIGGER broken BEFORE UPDATE ON elements FOR EACH ROW WHEN (new.id = 1410)
          EXECUTE FUNCTION wear()`,
      },
    )(writer);
    await expect(shop.approve(proposal)).rejects.toThrow('worn out');
    await expect(shop.edit(set(11, { doors: 5 }), set(1410, { doors: 5 }))).rejects.toThrow('worn out');
    expect([await shop.status(proposal), await shop.snapshot()]).toEqual(['pending', before]);
    expect([await shop.proposals.outbox.waiting(), (await shop.proposals.list(BOB, {}, ALL)).total]).toEqual([[], 0]);

    await statements({ sqlite: 'DROP TRIGGER broken', postgres: 'DROP TRIGGER broken ON elements' })(writer);
    expect((await shop.approve(proposal)).status).toBe('applied');
  });

  it('writes the changes of an element together where they straddle two batches', async () => {
    const shop = await openEitherShop(1_001);
    await shop.edit(set(1011, { key: 'moved' }));
    const filler = shop.cars.slice(0, 999).map((id) => set(id, { doors: 4 }));
    // With only its key changed, it would collide with the last car.
    const proposal = await shop.approve(await shop.propose([...filler, set(1010, { key: 'moved', folder: '/Far' })]));
    expect((await shop.object(1010)).path).toBe('/Far/moved');
    expect((await shop.undo(proposal)).counts.kept).toBe(0);
    expect((await shop.object(1010)).path).toBe('/Car/c1000');
  }, 180_000);
});

describe('a conflict', () => {
  async function conflicted() {
    const shop = await openEitherShop();
    const proposal = await shop.propose([
      set(11, { price: 1, doors: 3 }),
      set(12, { price: 2 }),
      set(13, { price: 3 }),
    ]);
    await shop.edit(set(11, { price: 55, sku: 'other' }), set(12, { price: 2 }));
    await shop.remove(13);
    return { shop, proposal };
  }

  it('is by field, writes nothing, and shows then, now and proposed', async () => {
    const { shop, proposal } = await conflicted();
    const error = await failure(shop.approve(proposal));
    expect([error.code, error.details]).toEqual([
      'conflict',
      {
        conflictCount: 3,
        conflicts: [
          { ref: '/Car/c1', field: 'price', before: 100, now: 55, after: 1 },
          { ref: '/Car/c2', field: 'price', before: 200, now: 2, after: 2 },
          { ref: '/Car/c3', field: 'price', before: 300, now: null, after: 3 },
        ],
      },
    ]);
    expect([await shop.status(proposal), (await shop.data(11)).doors]).toEqual(['pending', 2]);
    expect((await shop.changes(proposal)).map(({ conflict }) => conflict)).toEqual([
      { now: 55, missing: false },
      null,
      { now: 2, missing: false },
      { now: null, missing: true },
    ]);
  });

  it('can be skipped, and undo then leaves it alone', async () => {
    const { shop, proposal } = await conflicted();
    expect((await shop.approve(proposal, { onConflict: 'skip' })).counts.skipped).toBe(3);
    expect(await shop.data(11)).toMatchObject({ price: 55, doors: 3 });
    await shop.undo(proposal);
    expect([await shop.data(11), await shop.data(12)]).toMatchObject([{ price: 55, doors: 2 }, { price: 2 }]);
    expect((await shop.changes(proposal)).map(({ outcome }) => outcome)).toEqual([
      'skipped',
      'undone',
      'skipped',
      'skipped',
    ]);
  });

  it('can be overwritten, but for a vanished element, and undo restores what was really replaced', async () => {
    const { shop, proposal } = await conflicted();
    await shop.edit(set(11, { doors: null }));
    await shop.approve(proposal, { onConflict: 'overwrite' });
    expect(await shop.data(11)).toMatchObject({ price: 1, doors: 3 });
    expect(await shop.changes(proposal, 'skipped')).toMatchObject([
      { ref: '/Car/c3', note: 'The element no longer exists.' },
    ]);
    await shop.undo(proposal);
    expect(await shop.data(11)).toEqual({ name: { en: 'Car 1' }, sku: 'other', price: 55 });
  });

  it('is found and paged in any batch', async () => {
    const shop = await openEitherShop(2_100);
    const proposal = await shop.propose(shop.cars.map((id) => set(id, { doors: 4 })));
    await shop.edit(...[1_010, 1_011, 1_510, 2_110].map((id) => set(id, { doors: 9 })));
    const page = await shop.proposals.changes(ANN, proposal.id, { offset: 1, limit: 2 }, { only: 'conflicts' });
    expect([page.total, page.items.map(({ elementId }) => elementId)]).toEqual([4, [1_011, 1_510]]);
    expect((await failure(shop.approve(proposal))).details.conflictCount).toBe(4);
    expect((await shop.data(11)).doors).toBe(2);
  });
});

describe('a chat', () => {
  it('hears of each outcome after it is committed, until it has taken it', async () => {
    const shop = await openEitherShop();
    const { outbox } = shop.proposals;
    const listener = vi.fn();
    outbox.onOutcome(listener);
    await shop.undo(await shop.approve(await shop.propose([set(11, { price: 1 })])));
    await shop.proposals.reject(ANN, (await shop.propose([set(11, { price: 2 })])).id, ' Too low ');
    await shop.edit(set(12, { price: 1 }));
    const waiting = await outbox.waiting();
    expect(waiting.map(({ chatId, outcome }) => [chatId, outcome.status, outcome.reason])).toEqual([
      ['chat_1', 'applied', null],
      ['chat_1', 'undone', null],
      ['chat_1', 'rejected', 'Too low'],
    ]);
    expect(listener).toHaveBeenCalledTimes(3);
    await outbox.remove([waiting[0].no, waiting[2].no]);
    expect(await outbox.waiting()).toEqual([waiting[1]]);
  });

  it('leaves its applied proposals behind when it is deleted', async () => {
    const shop = await openEitherShop();
    const applied = await shop.approve(await shop.propose([set(11, { price: 1 })]));
    const pending = await shop.propose([set(12, { price: 1 })]);
    const listed = async (filter) => (await shop.proposals.list(ANN, filter, ALL)).items.map(({ id }) => id);
    expect(await listed({ chatId: 'chat_1' })).toEqual([pending.id, applied.id]);
    expect(await listed({ status: 'pending' })).toEqual([pending.id]);
    await shop.proposals.detachChat('chat_1');
    expect(await listed({})).toEqual([applied.id]);
    expect(await shop.undo(applied)).toMatchObject({ status: 'undone', chatId: null });
    expect(await shop.proposals.outbox.waiting()).toEqual([]);
  });
});
