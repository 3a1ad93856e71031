import { onTestFinished } from 'vitest';
import { createPimcoreCatalog } from '../../src/catalog/pimcore/pimcore-catalog.ts';
import { PimcoreSettings } from '../../src/config/catalog-settings.ts';
import { TestSteward } from '../steward.ts';
import { temporaryStorage } from '../temporary.ts';
import { catalogConfig } from './catalog-config.ts';
import { seedShowroom, startStandIn } from './stand-in/index.ts';

// What these start is stopped when the test ends.

/** A stand-in that holds the lamp shop, with the ids of that. */
export async function showroom(options = {}) {
  const pim = await startStandIn(options);
  onTestFinished(() => pim.close());
  return { pim, ...seedShowroom(pim) };
}

/** The built command on the stand-in. `catalog` adds to its settings, and the rest is as for `TestSteward.start`. */
export async function stewardOn(pim, { catalog = {}, config = {}, ...options } = {}) {
  const steward = await TestSteward.start({ ...options, config: { ...config, catalog: catalogConfig(pim, catalog) } });
  onTestFinished(() => steward.stop());
  return steward;
}

/** A bare catalogue on the stand-in: `{catalog, files, storage, close}`. */
export async function catalogOn(pim, { languages = pim.languages, personalization = true, ...settings } = {}) {
  const storage = await temporaryStorage();
  const parsed = PimcoreSettings.parse(catalogConfig(pim, settings));
  const opened = createPimcoreCatalog(storage.catalog, parsed, { languages, personalization });
  onTestFinished(opened.close);
  return { ...opened, storage };
}

/** The requests that could have changed something. */
export function writesTo(pim) {
  const isRead = ({ method, path }) => method === 'GET' || /^\/(login|search\/)|\/grid\b/.test(path);
  return pim.requests.filter((request) => !isRead(request));
}
