import assert from 'node:assert/strict';
import { calling, PAST_LIMITS, sheetWays } from '../test/past-limits.ts';
import type { TestSteward } from '../test/steward.ts';
import { workbook } from '../test/workbooks.ts';
import { type Benchmark, type Sample, timed } from './measure.ts';
import { withShop } from './shop.ts';

type Way = () => Promise<string | undefined>;

interface Limit {
  named: string;
  /** How many products the catalogue needs, where a few will not do. */
  products?: number;
  ways(steward: TestSteward): Way[] | Promise<Way[]>;
}

const TARGET_MILLISECONDS = 2_000;
const TEXTS = ['name.en', 'name.de', 'description.en', 'brand', 'category', 'ean'];

function longSheet(): (string | number)[][] {
  const rows = Array.from({ length: 500_001 }, (_, at) => [`P-${at}`, `Product ${at}`, at / 100, at % 500]);
  return [['sku', 'name', 'price', 'stock'], ...rows];
}

const LIMITS: Record<string, Limit> = {
  ...PAST_LIMITS,
  'csv-rows': { named: '500,000 rows', ways: (steward) => sheetWays(steward, 'long.csv', longSheet().join('\n')) },
  'xlsx-rows': {
    named: '500,000 rows',
    ways: async (steward) => sheetWays(steward, 'long.xlsx', await workbook({ Long: longSheet() })),
  },
  changes: {
    named: '500,000 changes',
    products: 50_001,
    async ways(steward) {
      const texts = Object.fromEntries(TEXTS.map((path) => [path, 'New']));
      const set = { ...texts, price: 1, stock: 501, weight: 21, released: '2030-01-01' };
      return [await calling(steward, 'propose_data_object_update', (resultId: string) => ({ resultId, set }))];
    },
  },
};

function slowestRefusal({ named, products = 10, ways }: Limit): Promise<Sample> {
  return withShop(products, async ({ steward }) => {
    await steward.kill();
    steward.env = { NODE_OPTIONS: '--max-old-space-size=512' };
    await steward.serve();
    let slowest = 0;
    for (const send of await ways(steward)) {
      const { ms, result } = await timed(send);
      assert(result?.includes(named), `The limit of ${named} was not named: ${result}`);
      slowest = Math.max(slowest, ms);
    }
    return { steward: slowest, baseline: null };
  });
}

export const refusals: Benchmark = {
  rows: Object.fromEntries(
    Object.keys(LIMITS).map((name) => [`refuse-${name}`, { unit: 'ms', atMost: TARGET_MILLISECONDS }]),
  ),
  runsOnce: true,
  async run(wanted) {
    const samples: Record<string, Sample> = {};
    for (const [name, limit] of Object.entries(LIMITS)) {
      if (wanted.includes(`refuse-${name}`)) samples[`refuse-${name}`] = await slowestRefusal(limit);
    }
    return samples;
  },
};
