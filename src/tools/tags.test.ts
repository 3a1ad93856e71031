import fc from 'fast-check';
import { expect, it } from 'vitest';
import { allElements } from '../catalog/elements.ts';
import { ANN, failure, openShop, set } from '../proposals/shop.suite.ts';
import { TAGS_READ } from './tags-read.ts';
import { TAGS_WRITE } from './tags-write.ts';

const [list, read] = TAGS_READ;
const [assign, create] = TAGS_WRITE;

const on = (elementId, edit) => ({ elementType: 'object', elementId, ...edit });

async function openTools(carCount = 3) {
  const shop = await openShop(carCount);
  const { signal } = new AbortController();
  const call = async (tool, input, more = {}) =>
    (await tool.run(tool.input.parse(input), { ...shop, user: ANN, signal, ...more })).model;
  const propose = async (...args) => shop.proposals.get(ANN, (await call(...args)).proposalId);
  const source = { elementType: 'object', className: 'Car', filter: null, query: null, sort: null };
  const resultOf = async (...batches) => (await shop.results.create({ user: ANN }, source, batches)).id;
  return {
    shop,
    call,
    propose,
    resultOf,
    apply: async (...args) => shop.approve(await propose(...args)),
    paths: async () => (await call(list, {})).items.map(({ path }) => path),
    tagsOf: async (id) => (await call(read, on(id))).tags,
  };
}

it('tags a result set of several batches, creates the missing ancestors once, and undoes both', async () => {
  const { shop, call, propose, resultOf, paths } = await openTools(1_200);
  await shop.remove(5);
  const resultId = await resultOf(shop.cars.slice(0, 1_000), shop.cars.slice(1_000));
  const proposal = await propose(assign, { resultId, add: [' season / Winter '], proposals: [], remove: [] });
  expect(proposal).toMatchObject({
    counts: { created: 2, changes: 1_201, leftOut: 1 },
    rule: { className: 'Car', tags: { add: ['/season/Winter'], remove: [] } },
  });
  expect(await paths()).toEqual([]);
  await shop.approve(proposal);
  expect((await call(list, { query: 'WINTER' })).items).toEqual([{ path: '/season/Winter', objects: 1_199 }]);
  await shop.undo(proposal);
  expect(await paths()).toEqual([]);
});

it('proposes no tag for a result set with nothing in it', async () => {
  const { call, resultOf } = await openTools();
  expect((await call(assign, { resultId: await resultOf([]), add: ['/Sale'] })).proposalId).toBeNull();
});

it('finds a tag in any letter case and by its bare name, and asks where that is ambiguous', async () => {
  const { call, apply, paths, tagsOf } = await openTools();
  await apply(create, { paths: ['/Shop/Sale', '/Shop/New', 'Press/New'] });
  await apply(assign, { proposals: [on(1, { add: ['sale'] }), on(1, { add: ['/shop/Top', '/SHOP/top'] })] });
  expect(await tagsOf(1)).toEqual(['/Shop/Sale', '/Shop/Top']);
  expect(await paths()).toHaveLength(6);
  const { message } = await failure(call(assign, { proposals: [on(1, { add: ['New'] })] }));
  expect(message).toContain('/Shop/New, /Press/New');
});

it('refuses what a model got wrong, with what to do instead', async () => {
  const { shop, call, apply, resultOf } = await openTools();
  await apply(create, { paths: ['/Sale'] });
  const refusal = async (...args) => (await failure(call(...args))).message;
  const listed = (...proposals) => refusal(assign, { proposals });
  expect(await listed(on(1, { remove: ['/Sael'] }))).toContain('Did you mean `/Sale`?');
  expect(await listed(on(1, { add: ['/Sale'], remove: ['sale'] }))).toContain('both added and removed');
  expect(await listed(on(1, { add: ['/New'] }), on(99, { add: ['/New'] }))).toMatch(/proposals\[1\].*no object 99/);
  expect(await refusal(assign, { add: ['/Sale'] })).toContain('either `resultId`');
  expect(await refusal(assign, { resultId: await resultOf([1]), add: ['/a/..'] })).toContain('cannot be “..”');
  expect(await refusal(create, { paths: ['sale'] })).toContain('already exist: /Sale');
  expect(await refusal(read, on(99))).toContain('no object with the id 99');
  expect((await shop.proposals.list(ANN, { status: 'pending' }, { offset: 0, limit: 1 })).total).toBe(0);
});

it('keeps the other tags of an element through a refinement, and can take one back', async () => {
  const { shop, propose, tagsOf } = await openTools();
  const old = await propose(assign, { proposals: [1, 2, 3].map((id) => on(id, { add: ['/Sale'] })) });
  const proposals = [on(1, { add: ['/Top'] }), on(2, { remove: ['/Sale'] })];
  await shop.approve(await propose(assign, { proposals, keepOthers: true }, { chat: { refining: old.id, model: {} } }));
  expect(await Promise.all(shop.cars.map(tagsOf))).toEqual([['/Sale', '/Top'], [], ['/Sale']]);
});

it('approves two proposals that create one tag, and keeps it while either is applied', async () => {
  const { shop, propose, paths, tagsOf } = await openTools();
  const one = await propose(assign, { proposals: [on(1, { add: ['/Sale'] })] });
  const other = await propose(assign, { proposals: [on(2, { add: ['/Sale/Deep'] }), on(3, { add: ['/Sale'] })] });
  await shop.approve(one);
  await shop.approve(other);
  expect((await shop.undo(one)).counts.kept).toBe(1);
  expect([await paths(), await tagsOf(1), await tagsOf(3)]).toEqual([['/Sale', '/Sale/Deep'], [], ['/Sale']]);
});

it('approves after another tag of the element was renamed, and refuses once its own is deleted', async () => {
  const { shop, apply, propose, tagsOf } = await openTools();
  await apply(assign, { proposals: [on(1, { add: ['/Old'] }), on(3, { add: ['/Sale'] })] });
  const [old, sale] = await allElements(shop.catalog.of('tag'));
  const one = await propose(assign, { proposals: [on(1, { add: ['/Sale'] })] });
  const other = await propose(assign, { proposals: [on(2, { add: ['/Sale'] })] });
  await shop.edit({ ...set(old.id, { key: 'Vintage' }), elementType: 'tag' });
  await shop.approve(one);
  expect(await tagsOf(1)).toEqual(['/Sale', '/Vintage']);
  await shop.edit({ ...set(sale.id, { deleted: true }), elementType: 'tag' });
  expect((await failure(shop.approve(other))).message).toContain('There is no tag /Sale');
});

it('leaves every tag with its parent, whatever is created, moved, deleted and undone in whatever order', async () => {
  const { shop, call } = await openTools(1);
  const all = () => allElements(shop.catalog.of('tag'));
  const step = fc.record({
    action: fc.constantFrom('tag', 'tag', 'rename', 'move', 'delete', 'undo', 'undo'),
    one: fc.nat(),
    other: fc.nat(),
    names: fc.array(fc.constantFrom('a', 'b', 'ab'), { minLength: 1, maxLength: 3 }),
  });
  const done = [];
  for (const { action, one, other, names } of fc.sample(step, { seed: 7, numRuns: 150 })) {
    const tags = await all();
    const [tag, parent] = [tags[one % tags.length], tags[other % (tags.length + 1)]];
    const values = { rename: { key: names[0] }, move: { folder: parent?.path ?? '/' }, delete: { deleted: true } };
    if (action === 'tag') {
      const { proposalId } = await call(assign, { proposals: [on(1, { add: [`/${names.join('/')}`] })] });
      if (proposalId) done.push(await shop.approve({ id: proposalId }));
    } else if (action === 'undo') {
      for (const proposal of done.splice(one % done.length, 1)) await shop.undo(proposal);
    } else if (tag) {
      const edited = await shop
        .edit({ ...set(tag.id, values[action]), elementType: 'tag' })
        .catch(({ code }) => void expect(code).toBe('invalid_value'));
      if (edited) done.push(edited);
    }
    const now = await all();
    const parents = ['/', ...now.map(({ path }) => path)];
    for (const { folder } of now) expect(parents).toContain(folder);
  }
});
