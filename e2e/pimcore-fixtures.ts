import { catalogConfig } from '../test/pimcore/catalog-config.ts';
import { seedShowroom, startStandIn } from '../test/pimcore/stand-in/index.ts';
import { test as base } from './fixtures.ts';

/** Each test's Steward works on a stand-in Pimcore of its own: `shop` is that, and the ids of what it holds. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  shop: async ({}, use) => {
    const pim = await startStandIn();
    await use({ pim, ...seedShowroom(pim) });
    await pim.close();
  },
  config: ({ shop }, use) => use({ catalog: catalogConfig(shop.pim) }),
});
