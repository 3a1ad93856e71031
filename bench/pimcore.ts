import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { catalogConfig } from '../test/pimcore/catalog-config.ts';
import { startStandIn } from '../test/pimcore/stand-in/index.ts';
import { toolCall } from '../test/scripted-model.ts';
import { TestSteward } from '../test/steward.ts';
import { PRICES } from './edits.ts';
import type { Benchmark, Sample } from './measure.ts';

const AMOUNT = 1_000;

type StandIn = Awaited<ReturnType<typeof startStandIn>>;

function stock(pim: StandIn): number[] {
  const name = { name: 'name', fieldtype: 'input' };
  pim.addClass({ id: 'BR', name: 'Brand', fields: [name] });
  const brand = { name: 'brand', fieldtype: 'manyToOneRelation', classes: ['Brand'] };
  const fields = [{ ...name, localized: true }, { name: 'price', fieldtype: 'numeric' }, brand];
  pim.addClass({ id: 'PR', name: 'Product', fields });
  const brands = ['Aster', 'Birch'].map((key) => pim.addObject({ className: 'Brand', key, data: { name: key } }));
  return Array.from({ length: AMOUNT }, (_, n) => {
    const data = { name: { en: `Product ${n}` }, price: 100, brand: brands[n % brands.length] };
    return pim.addObject({ className: 'Product', folder: '/Products', key: `product-${n}`, data });
  });
}

async function countRequests(pim: StandIn, steward: TestSteward): Promise<Record<string, Sample>> {
  let counted = 0;
  function sinceLast(): Sample {
    const steward = pim.requests.length - counted;
    counted += steward;
    return { steward, baseline: null };
  }
  const chat = await steward.newChat('data-management');
  const find = toolCall('search_data_objects', { className: 'Product', pqlFilter: 'price > 50' });
  const { resultId, total } = (await chat.say('Find the products.', find, 'I found them.')).requests.at(-1).lastResult;
  assert.equal(total, AMOUNT);
  await steward.get(`/results/${resultId}`);
  const search = sinceLast();

  const raise = toolCall('propose_data_object_update', { resultId, formulas: PRICES.formulas });
  const { widgets } = await chat.say(PRICES.request, raise, 'Please review the proposal.');
  const route = `/proposals/${widgets['proposal-data-object'].proposalIds[0]}`;
  const propose = sinceLast();

  let { status } = await steward.post(`${route}/approve`);
  while (status === 'applying') ({ status } = await setTimeout(200).then(() => steward.get(route)));
  assert.equal(status, 'applied');
  return { 'pimcore-search': search, 'pimcore-propose': propose, 'pimcore-apply': sinceLast() };
}

const requests = { unit: 'requests', atMost: null };

export const pimcore: Benchmark = {
  rows: { 'pimcore-search': requests, 'pimcore-propose': requests, 'pimcore-apply': requests },
  runsOnce: true,
  async run() {
    const pim = await startStandIn();
    const ids = stock(pim);
    const steward = await TestSteward.start({ model: true, demo: false, config: { catalog: catalogConfig(pim) } });
    try {
      const samples = await countRequests(pim, steward);
      assert.ok(ids.every((id) => pim.object(id).data.price === 105));
      return samples;
    } finally {
      await steward.stop();
      await pim.close();
    }
  },
};
