import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ALL, ANN, BOB, create, failure, IS_REMOTE, openEitherShop, set } from './shop.suite.ts';

/** Car 2's price and car 3's doors have warnings, and car 1's price is in conflict. */
async function mixed() {
  const shop = await openEitherShop();
  const proposal = await shop.propose([
    set(11, { price: 110, 'blurb.en': 'A "café" racer, 100% original', maker: shop.maker }),
    set(12, { price: 900 }),
    set(13, { price: 310, doors: null }),
    create({ key: 'new', 'name.en': 'Zephyr', price: 5, colors: ['red', 'blue'] }),
  ]);
  await shop.edit(set(11, { price: 105 }));
  const found = async (selection, page = ALL) =>
    (await shop.proposals.changes(ANN, proposal.id, page, selection)).items.map(
      ({ elementId, field }) => `${elementId} ${field}`,
    );
  return { ...shop, proposal, found };
}

async function all(batches) {
  const items = [];
  for await (const batch of batches) items.push(...batch);
  return items;
}

describe('selecting changes', () => {
  it('puts warnings first, across pages', async () => {
    const { found } = await mixed();
    const order = 'warnings-first';
    expect(await found({ order }, { offset: 1, limit: 2 })).toEqual(['13 doors', '11 price']);
    expect(await found({ order, field: 'price' })).toEqual(['12 price', '11 price', '13 price']);
  });

  it('holds all of its conditions', async () => {
    const { found } = await mixed();
    expect(await found({ field: 'price', only: 'warnings' })).toEqual(['12 price']);
    expect(await found({ field: 'price', only: 'conflicts' })).toEqual(['11 price']);
    expect(await found({ field: 'doors', only: 'conflicts' })).toEqual([]);
    expect(await found({ op: 'create' })).toEqual(['null null']);
    expect(await found({ field: "price' OR 1=1 --" })).toEqual([]);
  });

  it('searches titles, paths and values, blind to case and accents', async () => {
    const { found } = await mixed();
    expect(await found({ search: 'car 3' })).toEqual(['13 price', '13 doors']);
    expect(await found({ search: '/CAR/c2' })).toEqual(['12 price']);
    expect(await found({ search: '"cafe" racer' })).toEqual(['11 blurb.en']);
    expect(await found({ search: '0% o' })).toEqual(['11 blurb.en']);
    expect(await found({ search: 'zephyr' })).toEqual(['null null']);
    expect(await found({ search: 'colors' })).toEqual([]);
  });

  it('counts the changes of each field', async () => {
    const { proposals, proposal } = await mixed();
    const { items } = await proposals.changedFields(ANN, proposal.id);
    expect(items.map(({ field, changes }) => `${field} ${changes}`)).toEqual([
      ...['price 3', 'blurb.en 1', 'maker 1', 'doors 1', 'null 1'],
    ]);
  });
});

describe('ticking all that match', () => {
  it('leaves the rest, and approval writes only what is ticked', async () => {
    const { proposals, proposal, approve, data } = await mixed();
    const tick = (ticking) => proposals.tickAll(ANN, proposal.id, ticking);
    expect(await tick({ only: 'warnings', included: false })).toMatchObject({ revision: 2, counts: { excluded: 2 } });
    expect(await tick({ only: 'warnings', included: false })).toMatchObject({ revision: 2, counts: { excluded: 2 } });
    await tick({ only: 'conflicts', included: false });
    expect((await failure(approve(proposal, { revision: 2 }))).code).toBe('stale');
    await approve(proposal, { revision: 3 });
    expect([await data(11), await data(12), await data(13)]).toMatchObject([
      { price: 105, blurb: {} },
      { price: 200 },
      { price: 310, doors: 2 },
    ]);
    expect((await failure(tick({ included: true }))).code).toBe('already_resolved');
  });

  it('is for the owner alone', async () => {
    const { proposals, proposal } = await mixed();
    expect((await failure(proposals.tickAll(BOB, proposal.id, { included: false }))).code).toBe('not_found');
  });

  it('keeps the count of unticked changes true', async () => {
    const { proposals, proposal, found } = await mixed();
    const ticking = fc.record({
      included: fc.boolean(),
      only: fc.constantFrom(undefined, 'warnings', 'excluded', 'conflicts'),
      field: fc.constantFrom(undefined, 'price', 'doors'),
    });
    const holds = async ({ included, ...selection }) => {
      const [before, matches] = [await found({ only: 'excluded' }), await found(selection)];
      const { counts } = await proposals.tickAll(ANN, proposal.id, { included, ...selection });
      const wanted = new Set(included ? before.filter((each) => !matches.includes(each)) : [...before, ...matches]);
      expect(new Set(await found({ only: 'excluded' }))).toEqual(wanted);
      expect(counts.excluded).toBe(wanted.size);
    };
    await fc.assert(fc.asyncProperty(ticking, holds), { seed: 3, numRuns: 40 });
  });
});

it('exports labels, titles and numbers', async () => {
  const { proposals, proposal } = await mixed();
  const rows = await all((await proposals.exportChanges(ANN, proposal.id, {})).table.rows);
  expect(rows[0]).toEqual(['Car 1', '/Car/c1', 'Price', 100, 110, true, null, 'Changed since', 105, null, null]);
  expect(rows[1][2]).toBe('Blurb (English)');
  expect(rows[2].slice(2, 5)).toEqual(['Maker', null, 'Alvis']);
  expect(rows[3][6]).toBe('Large change');
  expect(rows.at(-1)[4]).toContain('Name (English): Zephyr\nPrice: 5\nColours: red | blue');
});

it.skipIf(IS_REMOTE)('shows how far an approval and an undo have come, under the status from before', async () => {
  const shop = await openEitherShop(2_500);
  const proposal = await shop.propose(shop.cars.map((id) => set(id, { doors: 3 })));
  const status = () => shop.proposals.get(ANN, proposal.id);
  await shop.proposals.amend(ANN, proposal.id, `${proposal.id}.1`, { included: false });
  const beforeCommit = [];
  const { apply } = shop.catalog;
  shop.catalog.apply = (work) =>
    apply((...halves) => work(...halves).finally(async () => beforeCommit.push(await status())));

  await shop.edit(set(12, { doors: 5 }));
  await failure(shop.approve(proposal));
  expect((await status()).progress).toBeUndefined();
  await shop.approve(proposal, { onConflict: 'skip' });
  await shop.undo(proposal);
  expect(beforeCommit.slice(2)).toMatchObject([
    { status: 'pending', progress: { action: 'approve', done: 2_499, total: 2_499 } },
    { status: 'applied', progress: { action: 'undo', done: 2_498, total: 2_498 } },
  ]);
  expect((await status()).progress).toBeUndefined();
});
