import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ANN, BOB, create, failure, IS_REMOTE, openEitherShop, set } from './shop.suite.ts';

async function review(shop, entries) {
  const proposal = await shop.propose(entries);
  const changes = await shop.changes(proposal);
  const amend = (index, edit) => shop.proposals.amend(ANN, proposal.id, changes[index].id, edit);
  return { proposal, changes, amend };
}

describe('unticking', () => {
  it('leaves a change unwritten and out of conflicts, and the chat hears of it', async () => {
    const shop = await openEitherShop();
    const { proposal, amend } = await review(shop, [set(11, { price: 110, doors: 4 }), set(12, { price: 210 })]);
    expect(await amend(2, { included: false })).toMatchObject({ revision: 2, counts: { changes: 3, excluded: 1 } });
    await amend(0, { after: 120 });
    await shop.edit(set(12, { price: 1 }));
    expect(await shop.changes(proposal, 'conflicts')).toEqual([]);
    expect((await failure(shop.approve(proposal, { revision: 1 }))).code).toBe('stale');

    expect((await shop.approve(proposal, { revision: 3 })).counts).toMatchObject({ skipped: 1, edited: 1 });
    expect((await shop.changes(proposal)).map(({ outcome }) => outcome)).toEqual(['applied', 'applied', 'skipped']);
    expect([await shop.data(11), await shop.data(12)]).toMatchObject([{ price: 120, doors: 4 }, { price: 1 }]);
    expect((await shop.proposals.outbox.waiting())[0].outcome.amendments).toEqual([
      { ref: '/Car/c1', field: 'price', after: 120, included: true },
      { ref: '/Car/c2', field: 'price', after: 210, included: false },
    ]);
  });

  it('skips the changes that need an unticked new element', async () => {
    const shop = await openEitherShop();
    const tag = (key) => ({ ...create({ key }, 'Tag'), elementType: 'tag' });
    const entries = [tag('Sale'), tag('Rare'), set(11, { tags: ['/Sale'] }), set(12, { tags: ['/Rare'] })];
    const { proposal, amend } = await review(shop, entries);
    await amend(0, { included: false });
    expect((await shop.approve(proposal)).counts.skipped).toBe(2);
    expect((await shop.changes(proposal, 'skipped'))[1].note).toBe('There is no tag /Sale.');
    expect([(await shop.object(11)).tags, (await shop.object(12)).tags]).toEqual([[], ['/Rare']]);
  });

  it('is for the owner of a pending proposal, and for its own changes', async () => {
    const shop = await openEitherShop();
    const { proposal, changes, amend } = await review(shop, [set(11, { price: 1 })]);
    const other = await review(shop, [set(12, { price: 1 })]);
    const untick = (user, changeId) => failure(shop.proposals.amend(user, proposal.id, changeId, { included: false }));
    const refused = [await untick(BOB, changes[0].id), await untick(ANN, other.changes[0].id), await untick(ANN, 'x')];
    expect(refused.map(({ code }) => code)).toEqual(['not_found', 'not_found', 'not_found']);
    await shop.approve(proposal);
    expect((await failure(amend(0, { included: false }))).code).toBe('already_resolved');
  });
});

describe('editing', () => {
  it('remembers what was proposed, until the value is that again', async () => {
    const shop = await openEitherShop();
    const { proposal, amend } = await review(shop, [set(11, { price: 110 })]);
    await amend(0, { after: 900 });
    expect((await amend(0, { after: null })).counts).toMatchObject({ edited: 1, warnings: 1 });
    expect(await shop.changes(proposal, 'edited')).toMatchObject([
      { after: null, edited: { proposed: 110 }, warning: 'emptied' },
    ]);
    expect((await amend(0, { after: 110 })).counts).toMatchObject({ edited: 0, warnings: 0 });
  });

  it('refuses what could not have been proposed, and changes nothing', async () => {
    const shop = await openEitherShop();
    const entries = [
      set(11, { price: 1, sku: 'A', maker: shop.maker }),
      set(12, { sku: 'B' }),
      ...(IS_REMOTE ? [] : [set(13, { deleted: true })]),
    ];
    const { proposal, changes, amend } = await review(shop, entries);
    for (const [index, after, reason] of [
      [0, -1, 'at least 0'],
      [0, 'dear', 'must be a number'],
      [1, 'S3', 'is taken by'],
      [1, 'B', 'also wanted for /Car/c2'],
      [2, 999, 'does not exist'],
      ...(IS_REMOTE ? [] : [[4, false, 'Untick it instead']]),
    ]) {
      const error = await failure(amend(index, { after, included: false }));
      expect([error.code, error.message]).toEqual(['invalid_value', expect.stringContaining(reason)]);
    }
    expect(await shop.changes(proposal)).toEqual(changes);
    expect((await shop.proposals.get(ANN, proposal.id)).revision).toBe(1);
  });

  it('changes only the named values of a new element', async () => {
    const shop = await openEitherShop();
    const { proposal, amend } = await review(shop, [create({ key: 'n', name: { en: 'New', de: 'Neu' }, price: 5 })]);
    expect((await failure(amend(0, { after: { 'name.en': null } }))).message).toContain('mandatory');
    expect((await failure(amend(0, { after: { key: 'c1' } }))).message).toContain('is taken');
    await amend(0, { after: { key: 'm', data: { name: { en: 'Newer' }, price: null } } });
    await shop.approve(proposal);
    const { path, data } = await shop.object((await shop.changes(proposal))[0].elementId);
    expect([path, data]).toEqual(['/Car/m', { name: { en: 'Newer', de: 'Neu' } }]);
  });
});

it('writes exactly the ticked values as they were last edited, and undo restores all', async () => {
  const shop = await openEitherShop(4);
  const before = await shop.snapshot();
  const edit = fc.record({ included: fc.boolean(), after: fc.option(fc.nat(999)) }, { requiredKeys: [] });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(3), edit), { maxLength: 8 }), async (edits) => {
      const { proposal, amend } = await review(
        shop,
        shop.cars.map((id) => set(id, { price: 7 })),
      );
      const wanted = shop.cars.map(() => ({ included: true, after: 7 }));
      for (const [index, given] of edits) {
        Object.assign(wanted[index], given);
        await amend(index, given);
      }
      const { counts } = await shop.approve(proposal, { revision: 1 + edits.length });
      expect(counts.skipped).toBe(wanted.filter(({ included }) => !included).length);
      expect(counts.edited).toBe(wanted.filter(({ after }) => after !== 7).length);
      for (const [index, { included, after }] of wanted.entries()) {
        expect((await shop.data(shop.cars[index])).price ?? null).toBe(included ? after : (index + 1) * 100);
      }
      await shop.undo(proposal);
      expect(await shop.snapshot()).toEqual(before);
    }),
    { seed: 8, numRuns: 25 },
  );
});
