import { onTestFinished } from 'vitest';
import { StudioClient } from '../../src/catalog/pimcore/client.ts';
import { PimcoreReader } from '../../src/catalog/pimcore/pimcore-reader.ts';
import { parseQuery } from '../../src/catalog/query.ts';
import { PimcoreSettings } from '../../src/config/catalog-settings.ts';
import { seedShowroom, startStandIn } from './stand-in/index.ts';

export function readerOn({ url, username, password }, languages = ['en', 'de']) {
  const client = StudioClient.open(PimcoreSettings.parse({ type: 'pimcore', url, username, password }));
  onTestFinished(() => client.close());
  return PimcoreReader.open(client, { languages, personalization: true }, { atomic: false, withheld: {} });
}

export async function emptyPimcore(options) {
  const pim = await startStandIn(options);
  onTestFinished(pim.close);
  return pim;
}

export async function showroom(options, languages) {
  const pim = await emptyPimcore(options);
  return { pim, ...seedShowroom(pim), reader: readerOn(pim, languages) };
}

export async function allIds(reader, query) {
  const ids = [];
  for await (const batch of reader.findIds(query)) ids.push(...batch);
  return ids;
}

export async function keysOf(reader, search, more = {}) {
  const { items } = await reader.findElements({ ...parseQuery(search), ...more }, { offset: 0, limit: 50 });
  return items.map(({ key }) => key).join(' ');
}

export async function requestsFor(pim, work) {
  const before = pim.requests.length;
  await work();
  return pim.requests.length - before;
}

/** Less the question by which Steward tells the search index, which is meant to be refused. */
export function refusedBy(pim) {
  return pim.requests.filter(({ status, query }) => status >= 400 && !query.pqlQuery?.endsWith(' < 0'));
}
