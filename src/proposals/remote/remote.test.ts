import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createProposals } from '../engine.ts';
import { ALL, ANN, create, failure, openRemoteShop, QUICK, set } from '../shop.suite.ts';

const PUT = { method: 'PUT', path: /^\/data-objects\/\d+$/ };
const ALWAYS = Number.POSITIVE_INFINITY;
const REFUSAL = { status: 422, body: { message: 'Too many doors', errorKey: 'error_element_validation_failed' } };

const doors = ({ pim, cars }) => cars.map((id) => pim.object(id).data.doors);
const moreDoors = (shop) => shop.propose(shop.cars.map((id) => set(id, { doors: 4 })));
const outcomes = async (shop, proposal) => (await shop.changes(proposal)).map(({ outcome }) => outcome);
const puts = ({ pim }) => pim.requests.filter(({ method }) => method === 'PUT');

/** From the next write on, every request is cut, until the function that it gives is called. */
function goDownAt(pim, order) {
  let outage;
  const action = () => {
    outage = pim.interfere({ action: 'cut', times: ALWAYS });
  };
  pim.interfere({ ...order, action });
  return () => outage.remove();
}

/** Another process on the same database. */
function successor({ catalog, storage }) {
  const proposals = createProposals(catalog, storage.catalog, QUICK);
  onTestFinished(() => proposals.close());
  proposals.resume();
  return proposals;
}

it('refuses a name that the catalogue would, when it is proposed', async () => {
  const shop = await openRemoteShop();
  const { details } = await failure(shop.propose([set(11, { key: 'A/1' }), set(12, { folder: '/Old/<b>' })]));
  expect(details.problems.map(({ field, reason }) => [field, reason])).toEqual([
    ['key', expect.stringContaining('"/"')],
    ['folder', expect.stringContaining('"<"')],
  ]);
});

describe('approving', () => {
  it('answers at once, and shows progress and the history of what has landed', async () => {
    const shop = await openRemoteShop(45);
    const { id } = await moreDoors(shop);
    const held = shop.pim.interfere({ ...PUT, skip: 25, action: 'hang' });
    const begun = await shop.proposals.approve(ANN, id, {});
    expect(begun).toMatchObject({ status: 'applying', progress: { action: 'approve', done: 0, total: 45 } });
    await held.reached;
    expect((await shop.proposals.get(ANN, id)).progress).toEqual({ action: 'approve', done: 20, total: 45 });
    const history = (elementId) => shop.proposals.history({ elementType: 'object', elementId }, ALL);
    expect([(await history(11)).total, (await history(55)).total]).toEqual([1, 0]);
    expect((await failure(shop.undo(begun))).code).toBe('nothing_to_undo');
    held.release();
    const ended = await shop.settled(begun);
    expect([ended.status, ended.progress, puts(shop).length]).toEqual(['applied', undefined, 45]);
  });

  it('goes on past a refusal, says what landed, tells the chat, and can be undone', async () => {
    const shop = await openRemoteShop();
    shop.pim.interfere({ method: 'PUT', path: '/data-objects/12', action: REFUSAL });
    const proposal = await shop.approve(await moreDoors(shop));
    expect(proposal).toMatchObject({ status: 'failed', counts: { failed: 1 } });
    expect(proposal.reason).toMatch(/^2 of 3 changes landed\. \/Car\/c2, doors: .*Too many doors/);
    expect([doors(shop), await outcomes(shop, proposal)]).toEqual([
      [4, 2, 4],
      ['applied', 'failed', 'applied'],
    ]);
    expect((await shop.proposals.outbox.waiting())[0].outcome).toMatchObject({
      status: 'failed',
      reason: proposal.reason,
    });
    expect((await shop.proposals.history({ elementType: 'object', elementId: 12 }, ALL)).total).toBe(0);

    expect(await shop.undo(proposal)).toMatchObject({ status: 'undone', counts: { kept: 0 } });
    expect([doors(shop), await outcomes(shop, proposal)]).toEqual([
      [2, 2, 2],
      ['undone', 'failed', 'undone'],
    ]);
  });

  it('reports a value that was accepted and dropped, and has nothing to undo if that was all', async () => {
    const shop = await openRemoteShop();
    shop.pim.interfere({ ...PUT, after: true, action: () => shop.pim.edit(11, { doors: 2 }) });
    const proposal = await shop.approve(await shop.propose([set(11, { doors: 4 })]));
    expect(proposal).toMatchObject({ status: 'failed', reason: expect.stringContaining('dropped this value') });
    expect((await failure(shop.undo(proposal))).code).toBe('nothing_to_undo');
  });

  it('records a value in the form that it was stored in, so that it can be undone', async () => {
    const shop = await openRemoteShop();
    shop.pim.interfere({ ...PUT, after: true, action: () => shop.pim.edit(11, { price: 1.23 }) });
    const proposal = await shop.approve(await shop.propose([set(11, { price: 1.2345 })]));
    expect([proposal.status, await shop.changes(proposal)]).toMatchObject([
      'applied',
      [{ before: 100, after: 1.23, note: 'The catalogue stored it in this form.' }],
    ]);
    await shop.undo(proposal);
    expect((await shop.data(11)).price).toBe(100);
  });

  it.each([
    [undefined, 'failed', 9, 9],
    ['skip', 'skipped', 9, 9],
    ['overwrite', 'applied', 4, 9],
  ])('with %s meets an edit that is made while it runs', async (onConflict, outcome, held, restored) => {
    const shop = await openRemoteShop();
    shop.pim.interfere({ ...PUT, action: () => shop.pim.edit(13, { doors: 9 }) });
    const proposal = await shop.approve(await moreDoors(shop), { onConflict });
    expect([doors(shop), (await outcomes(shop, proposal))[2]]).toEqual([[4, 4, held], outcome]);
    await shop.undo(proposal);
    expect(doors(shop)).toEqual([2, 2, restored]);
  });

  it.each([false, true])('reads back a write whose answer was lost (it had landed: %s)', async (after) => {
    const shop = await openRemoteShop();
    shop.pim.interfere({ ...PUT, skip: 1, after, action: 'cut' });
    expect((await shop.approve(await moreDoors(shop))).status).toBe('applied');
    expect([doors(shop), puts(shop).length]).toEqual([[4, 4, 4], after ? 3 : 4]);
  });

  it('stops when no write gets an answer', async () => {
    const shop = await openRemoteShop(30);
    shop.pim.interfere({ ...PUT, skip: 2, times: ALWAYS, action: 'html' });
    const proposal = await shop.approve(await moreDoors(shop));
    expect(proposal).toMatchObject({ status: 'failed', counts: { failed: 28 } });
    expect(puts(shop).length).toBe(7);
  });

  it.each([false, true])('says what is not known when the server goes down (it had landed: %s)', async (after) => {
    const shop = await openRemoteShop(4);
    const lose = shop.pim.interfere({ ...PUT, skip: 1, after, action: 'cut' });
    let outage;
    void lose.reached.then(() => {
      outage = shop.pim.interfere({ action: 'cut', times: ALWAYS });
    });
    const proposal = await shop.approve(await moreDoors(shop));
    expect(proposal.reason).toMatch(/^1 of 4 changes landed\. Of 1 more it is not known\./);
    expect(doors(shop)).toEqual([4, after ? 4 : 2, 2, 2]);
    outage.remove();
    expect([(await shop.undo(proposal)).counts.kept, doors(shop)]).toEqual([0, [2, 2, 2, 2]]);
  });

  it('stores nothing of an edit of which nothing landed', async () => {
    const shop = await openRemoteShop();
    shop.pim.interfere({ ...PUT, action: REFUSAL });
    expect((await failure(shop.edit(set(11, { doors: 4 })))).message).toContain('Too many doors');
    expect(await shop.storage.catalog.reader.selectFrom('proposals').selectAll().execute()).toEqual([]);
  });
});

describe('an inherited value', () => {
  async function family() {
    const shop = await openRemoteShop();
    const child = shop.pim.addObject({ className: 'Car', key: 'child', parentId: 11, data: { sku: 'C' } });
    return { shop, child, own: () => shop.pim.object(child).data.price ?? null };
  }

  it('is inherited again after an undo', async () => {
    const { shop, child, own } = await family();
    const proposal = await shop.approve(await shop.propose([set(child, { price: 150 })]));
    expect(own()).toBe(150);
    expect([(await shop.undo(proposal)).counts.kept, own()]).toEqual([0, null]);
  });

  it.each([
    [110, null],
    [120, 120],
  ])('is no conflict when its ancestor changes in the same proposal, the child to %s', async (price, held) => {
    const { shop, child, own } = await family();
    const proposal = await shop.approve(await shop.propose([set(11, { price: 110 }), set(child, { price })]));
    expect([proposal.status, own(), (await shop.data(child)).price]).toEqual(['applied', held, price]);
    expect([(await shop.undo(proposal)).counts.kept, own(), (await shop.data(child)).price]).toEqual([0, null, 100]);
  });

  it('shows through when the own one is emptied, and cannot be emptied itself', async () => {
    const { shop, child, own } = await family();
    expect((await shop.approve(await shop.propose([set(child, { price: null })]))).reason).toContain('is inherited');
    shop.pim.edit(child, { price: 150 });
    const proposal = await shop.approve(await shop.propose([set(child, { price: null })]));
    expect([proposal.status, own(), await shop.changes(proposal)]).toMatchObject(['applied', null, [{ after: 100 }]]);
    await shop.undo(proposal);
    expect(own()).toBe(150);
  });
});

describe('undoing', () => {
  it('shows progress, pauses when the server goes down, and goes on when asked again', async () => {
    const shop = await openRemoteShop(25);
    const proposal = await shop.approve(await moreDoors(shop));
    const held = shop.pim.interfere({ ...PUT, skip: 21, action: 'hang' });
    const comeBack = goDownAt(shop.pim, { ...PUT, skip: 22 });
    const undoing = failure(shop.undo(proposal));
    await held.reached;
    expect((await shop.proposals.get(ANN, proposal.id)).progress).toEqual({ action: 'undo', done: 20, total: 25 });
    held.release();
    const { code, message } = await undoing;
    expect([code, message]).toEqual(['catalog', expect.stringMatching(/stopped after at least 20 of 25.*Undo again/)]);
    const paused = await shop.proposals.get(ANN, proposal.id);
    expect([paused.status, paused.reason, paused.progress]).toEqual(['applied', message, undefined]);
    comeBack();
    expect(await shop.undo(proposal)).toMatchObject({ status: 'undone', reason: null, counts: { kept: 0 } });
    expect(new Set(doors(shop))).toEqual(new Set([2]));
  });

  it('keeps what the server refuses, with its reason', async () => {
    const shop = await openRemoteShop();
    const proposal = await shop.approve(await moreDoors(shop));
    shop.pim.interfere({ ...PUT, action: REFUSAL });
    await shop.undo(proposal);
    expect([doors(shop), await shop.changes(proposal, 'kept')]).toMatchObject([
      [4, 2, 2],
      [{ note: expect.stringContaining('Too many doors') }],
    ]);
  });
});

describe('another process', () => {
  const isWrite = ({ method, path }) => method === 'PUT' || method === 'DELETE' || /\/(add|assign)\//.test(path);

  /** Stops the engine at a write, and lets that write through or not. */
  function interruptAt(shop, proposals, skip, after) {
    let closed;
    const close = () => {
      closed = proposals.close();
    };
    const stop = shop.pim.interfere({ when: isWrite, skip, after, action: close });
    const cut = shop.pim.interfere({ when: isWrite, skip, after, action: 'cut' });
    return { reached: stop.reached.then(() => closed), remove: () => [stop.remove(), cut.remove()] };
  }

  it('goes on with an approval and an undo that were cut off at any write', async () => {
    const shop = await openRemoteShop();
    for (const name of ['Sale', 'Rare']) shop.pim.addTag({ name });
    const before = await shop.snapshot();
    const entries = [
      create({ key: 'new', 'name.en': 'New', price: 5, tags: ['/Sale'] }),
      set(11, { price: 1, 'name.de': 'Eins' }),
      set(12, { doors: null, tags: ['/Rare', '/Sale'] }),
      set(13, { key: 'three' }),
    ];
    const brief = async () => (await shop.snapshot()).objects.map(({ path, tags, data }) => [path, tags, data]);
    const whole = await shop.approve(await shop.propose(entries));
    const wanted = await brief();
    await shop.undo(whole);

    const ended = (id, status) =>
      vi.waitFor(async () => expect(await shop.proposals.get(ANN, id)).toMatchObject(status), { timeout: 20_000 });
    const property = fc.asyncProperty(fc.nat(7), fc.nat(5), fc.boolean(), async (applied, undone, after) => {
      const { id } = await shop.propose(entries);
      const first = successor(shop);
      const inApproval = interruptAt(shop, first, applied, after);
      await first.approve(ANN, id, {});
      await inApproval.reached;
      const second = successor(shop);
      await ended(id, { status: 'applied', counts: { skipped: 0 } });
      expect(await brief()).toEqual(wanted);

      const inUndo = interruptAt(shop, second, undone, after);
      await Promise.all([second.undo(ANN, id).catch(() => {}), inUndo.reached]);
      const third = successor(shop);
      await ended(id, { status: 'undone', counts: { kept: 0 } });
      expect(await shop.snapshot()).toEqual(before);
      await third.close();
    });
    await fc.assert(property, { seed: 11, numRuns: 24 });
  });

  it('takes over once the lease is no longer renewed, and waits for a server that is down', async () => {
    const shop = await openRemoteShop();
    const { id } = await moreDoors(shop);
    const held = shop.pim.interfere({ ...PUT, skip: 1, action: 'hang' });
    await shop.proposals.approve(ANN, id, {});
    await held.reached;
    const leases = () => shop.storage.catalog.reader.selectFrom('runs').selectAll().executeTakeFirst();
    const { lease, lease_until } = await leases();
    await vi.waitFor(async () => expect((await leases()).lease_until > lease_until).toBe(true), { timeout: 20_000 });
    expect((await leases()).lease).toBe(lease);

    const closed = shop.proposals.close();
    held.release();
    await closed;
    const outage = shop.pim.interfere({ action: 'cut', times: ALWAYS });
    const next = successor(shop);
    const waiting = { status: 'applying', reason: expect.stringContaining('goes on when') };
    await vi.waitFor(async () => expect(await next.get(ANN, id)).toMatchObject(waiting), { timeout: 20_000 });
    outage.remove();
    expect(await shop.settled({ id, status: 'applying' })).toMatchObject({ status: 'applied', reason: null });
    expect([doors(shop), puts(shop).length]).toEqual([[4, 4, 4], 3]);
  });
});
