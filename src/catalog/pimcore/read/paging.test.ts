import fc from 'fast-check';
import { expect, it } from 'vitest';
import { allIds, emptyPimcore, readerOn, refusedBy, requestsFor } from '../../../../test/pimcore/reading.ts';
import { rawClient } from '../../../../test/pimcore/stand-in/raw-client.ts';
import { parseQuery } from '../../query.ts';

async function parts(amount) {
  const pim = await emptyPimcore();
  pim.addClass({ id: 'P', name: 'Part', fields: [{ name: 'price', fieldtype: 'numeric' }] });
  const add = (_, n) => pim.addObject({ className: 'Part', key: `p${n}`, data: { price: n % 7 } });
  const ids = Array.from({ length: amount }, add);
  const reader = readerOn(pim);
  await reader.getElements(ids.slice(0, 1));
  return { pim, reader, ids };
}

it("goes past the search engine's window, sorted or not", async () => {
  const { pim, reader, ids } = await parts(10_030);
  const dearestFirst = ids.toSorted((a, b) => pim.object(b).data.price - pim.object(a).data.price);
  const query = parseQuery({ className: 'Part', sort: '-price' });
  const page = async (offset, asked = query) => {
    const { total, items } = await reader.findElements(asked, { offset, limit: 20 });
    return [total, items.map(({ id }) => id)];
  };
  expect(await requestsFor(pim, async () => expect(await allIds(reader, query)).toEqual(dearestFirst))).toBe(11);
  expect(await page(9_980)).toEqual([10_030, dearestFirst.slice(9_980, 10_000)]);
  expect(await page(9_990)).toEqual([10_030, dearestFirst.slice(9_990, 10_010)]);
  const next = async () => expect(await page(10_020)).toEqual([10_030, dearestFirst.slice(10_020)]);
  expect(await requestsFor(pim, next)).toBe(2);
  expect(await page(10_020, { ids: ids.toReversed() })).toEqual([10_030, ids.slice(0, 10).reverse()]);
  expect(refusedBy(pim)).toEqual([]);
});

it('stops with an error if Pimcore does not page by id', async () => {
  const { pim, reader } = await parts(1_001);
  pim.interfere({
    path: /grid/,
    times: Infinity,
    action: ({ body }) => Object.assign(body.filters, { columnFilters: [] }),
  });
  await expect(allIds(reader, {})).rejects.toMatchObject({ code: 'catalog' });
});

it('looks up more values than one query takes', async () => {
  const { pim, reader, ids } = await parts(450);
  const keys = ids.map((id) => pim.object(id).key);
  const all = async () => expect([...(await reader.lookUp('Part', 'key', keys)).values()].flat()).toEqual(ids);
  expect(await requestsFor(pim, all)).toBe(3);
});

it('finds the tags of every element, in not much more than a request each at worst', async () => {
  const { pim, reader, ids } = await parts(20);
  const tags = Array.from({ length: 30 }, (_, n) => pim.addTag({ name: `t${n}` }));
  const held = (variety) =>
    fc.array(fc.subarray(tags.slice(0, variety), { maxLength: 2 }), { minLength: 20, maxLength: 20 });
  const finds = async (given) => {
    for (const [at, id] of ids.entries()) pim.object(id).tags = given[at];
    let found;
    const read = async () => {
      found = await reader.getElements(ids);
    };
    expect(await requestsFor(pim, read)).toBeLessThan(2 * ids.length);
    expect(ids.map((id) => found.get(id).tags)).toEqual(given.map((own) => own.map((id) => `/t${id - 1}`).sort()));
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(2, 5, 30).chain(held), finds), { seed: 1, numRuns: 25 });
});

it('knows the tags that it just changed, while the index lags behind', async () => {
  const { pim, reader, ids } = await parts(2);
  const [gains, loses] = ids;
  const tag = pim.addTag({ name: 'New' });
  pim.object(loses).tags = [tag];
  pim.tagsLag = true;
  const raw = rawClient(pim);
  await raw.logIn();
  await raw.call('POST', `/tags/assign/data-object/${gains}/${tag}`);
  await raw.call('DELETE', `/tags/data-object/${loses}/${tag}`);
  for (const id of ids) reader.wrote(id, { tags: true });
  expect(await allIds(reader, parseQuery({ filter: 'tags = "New"' }))).not.toContain(loses);
  expect([...(await reader.getElements(ids)).values()].map(({ tags }) => tags)).toEqual([['/New'], []]);
  expect((await reader.of('tag').referrers([tag])).get(tag)).toEqual([{ elementType: 'object', id: gains }]);
});
