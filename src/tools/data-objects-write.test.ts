import { expect, it } from 'vitest';
import { z } from 'zod';
import { ALL, ANN, failure, openShop, set } from '../proposals/shop.suite.ts';
import { DATA_OBJECTS_WRITE } from './data-objects-write.ts';
import { getProposal, sampleProposal } from './get-proposal.ts';

const [update] = DATA_OBJECTS_WRITE;

async function openTools(carCount = 3) {
  const shop = await openShop(carCount);
  const call = (tool, input, more = {}) =>
    tool.run(tool.input.parse(input), { ...shop, user: ANN, signal: new AbortController().signal, ...more });
  const resultOf = async (ids, className = 'Car') =>
    (
      await shop.results.create(
        { user: ANN },
        { elementType: 'object', className, filter: null, query: null, sort: null },
        [ids],
      )
    ).id;
  return { shop, call, resultOf, resultId: await resultOf(shop.cars) };
}

it('has one plain object as its schema', () => {
  const schema = z.toJSONSchema(update.input);
  expect([schema.type, schema.anyOf, schema.oneOf, schema.required]).toEqual([
    'object',
    undefined,
    undefined,
    undefined,
  ]);
});

it('gives the server a widget with no values, and the model a sample and the word to wait', async () => {
  const { call } = await openTools();
  const { model, widget } = await call(update, {
    proposals: [{ id: 1, data: { price: 123.45 } }],
    set: {},
    resultId: '',
  });
  expect(widget).toEqual({
    widgetType: 'proposal-data-object',
    data: { proposalIds: [model.proposalId], summary: 'Change Price of 1 car' },
  });
  expect(model.sampleChanges).toEqual([{ element: 'Car 1', id: 1, field: 'price', before: 100, after: 123.45 }]);
  expect(model.note).toContain('stop and wait');
});

it('applies constants and formulas to a result set, all from the values before', async () => {
  const { shop, call, resultId } = await openTools(4);
  await shop.edit(set(2, { price: null }), set(3, { doors: 0 }));
  await shop.remove(4);
  const formulas = { price: 'ROUND(price / doors * 1.005, 1)', doors: 'price' };
  const { model } = await call(update, { resultId, set: { name: { de: 'Wagen' } }, formulas });
  expect(model.sampleLeftOut.map(({ reason }) => reason)).toEqual([
    'Price is empty.',
    'The formula divides by zero.',
    'The object no longer exists.',
  ]);
  const proposal = await shop.approve({ id: model.proposalId });
  expect(proposal.rule).toEqual({ className: 'Car', set: { 'name.de': 'Wagen' }, formulas });
  expect(await shop.data(1)).toMatchObject({ price: 50.3, doors: 100, name: { de: 'Wagen' } });
  expect((await shop.data(2)).name).toEqual({ en: 'Car 2' });
});

it('reads a relation as its title, and adds to lists and relations', async () => {
  const { shop, call, resultId } = await openTools();
  await shop.edit(set(1, { maker: shop.maker, colors: ['red'], rivals: [2] }));
  const formulas = {
    'name.de': 'TRIM(maker & " " & UPPER(name.en))',
    colors: 'APPEND(colors, "blue")',
    rivals: 'APPEND(REMOVE(rivals, 2), IF(id = 3, 77, 3))',
    'blurb.en': 'IF(price > 100, "Dear", blurb.en)',
  };
  const { model } = await call(update, { resultId, formulas });
  expect(model.sampleLeftOut.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('77, which does not exist'),
  ]);
  await shop.approve({ id: model.proposalId });
  const [first, second] = [await shop.data(1), await shop.data(2)];
  expect(first).toMatchObject({ name: { de: 'Alvis CAR 1' }, colors: ['red', 'blue'], rivals: [3] });
  expect(second).toMatchObject({ name: { de: 'CAR 2' }, colors: ['blue'], rivals: [3] });
  expect([first.blurb, second.blurb]).toEqual([undefined, { en: 'Dear' }]);
});

it('takes a result set of several classes where each has the field', async () => {
  const { shop, call, resultOf } = await openTools();
  const resultId = await resultOf([1, shop.maker], null);
  const { model, widget } = await call(update, { resultId, set: { published: false } });
  expect(widget.data.summary).toBe('Change Published of 2 objects');
  expect((await shop.proposals.get(ANN, model.proposalId)).rule).toEqual({
    className: null,
    set: { published: false },
  });
  expect((await failure(call(update, { resultId, set: { doors: 4 } }))).message).toContain(
    'Maker has no field `doors`',
  );
});

it('makes no proposal, and says why, when nothing would change', async () => {
  const { call, resultId } = await openTools();
  const { model, widget } = await call(update, { resultId, formulas: { doors: 'doors * 1' } });
  expect([model.proposalId, widget]).toEqual([null, undefined]);
  expect(model.note).toContain('3 elements already hold these values');
});

it('fails the call for a fault of the call itself, and stores nothing', async () => {
  const { shop, call, resultId } = await openTools();
  const proposals = [{ id: 1, data: { price: 'cheap' } }];
  for (const [input, code, message] of [
    [{}, 'bad_request', 'Say what to change'],
    [{ resultId }, 'bad_request', 'Say what to change'],
    [{ set: { doors: 1 } }, 'bad_request', 'need a `resultId`'],
    [{ resultId, proposals }, 'bad_request', 'not both'],
    [{ proposals }, 'invalid_value', 'proposals[0], /Car/c1, price: Price must be a number'],
    [{ resultId: 'res_0', set: { doors: 1 } }, 'not_found', 'no result set'],
    [{ resultId, set: { condition: 'uzed' } }, 'invalid_value', 'set, condition: Condition has no option "uzed"'],
    [{ resultId, set: { maker: 77 } }, 'invalid_value', 'does not exist'],
    [{ resultId, formulas: { price: 'price * ' } }, 'bad_formula', 'formulas, price: Bad formula at position 9'],
    [{ resultId, formulas: { price: '2 * prize' } }, 'bad_formula', 'position 5: Car has no field `prize`'],
    [{ resultId, formulas: { price: 'maker + 1' } }, 'bad_formula', 'is not a number'],
    [{ resultId, formulas: { prize: '1' } }, 'bad_formula', 'Did you mean `price`?'],
    [{ resultId, formulas: { sku: 'name' } }, 'bad_formula', 'name a language'],
    [{ resultId, set: { price: 1 }, formulas: { price: '2' } }, 'bad_formula', 'in `set` too'],
  ]) {
    expect(await failure(call(update, input))).toMatchObject({ code, message: expect.stringContaining(message) });
  }
  await failure(call(update, { resultId, set: { doors: 5 } }, { signal: AbortSignal.abort() }));
  expect((await shop.proposals.list(ANN, {}, ALL)).total).toBe(0);
});

it('refines the proposal that the chat names', async () => {
  const { shop, call, resultId } = await openTools();
  const old = (await call(update, { resultId, set: { doors: 4 } })).model.proposalId;
  const chat = { id: 'chat_1', agentName: 'editor', model: { name: 'some-model' }, refining: old };
  const { model } = await call(update, { proposals: [{ id: 2, data: { doors: 2 } }], keepOthers: true }, { chat });
  expect(model.sampleChanges.map(({ id }) => id)).toEqual([1, 3]);
  expect(await shop.proposals.get(ANN, model.proposalId)).toMatchObject({ replaces: old, chatId: 'chat_1' });
});

it('answers in a bounded size, and pages with get_proposal', async () => {
  const { shop, call, resultId } = await openTools(1_200);
  const { model } = await call(update, {
    resultId,
    set: { 'blurb.en': '🚗'.repeat(500) },
    formulas: { price: 'price - 3000' },
  });
  expect(model.counts).toEqual({ elements: 1_171, changes: 2_342, leftOut: 29, unchanged: 0 });
  expect(JSON.stringify(model).length).toBeLessThan(2_000);

  const { proposalId } = model;
  await shop.proposals.reject(ANN, proposalId, 'Too cheap');
  const read = (await call(getProposal, { proposalId, offset: 20 })).model;
  expect(read).toMatchObject({
    status: 'rejected',
    reason: 'Too cheap',
    rule: { formulas: { price: 'price - 3000' } },
  });
  expect([read.changes.items[0].id, read.leftOut.items.length, read.note]).toEqual([
    40,
    9,
    expect.stringContaining('40'),
  ]);
  expect((await sampleProposal(shop, ANN, proposalId, 3)).sampleChanges).toHaveLength(3);
});
