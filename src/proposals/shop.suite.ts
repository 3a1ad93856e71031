import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { IS_REMOTE } from '../../test/pimcore/catalog-config.ts';
import { asPimcoreClass } from '../../test/pimcore/classes.ts';
import { catalogOn } from '../../test/pimcore/connect.ts';
import { emptyPimcore } from '../../test/pimcore/reading.ts';
import { temporaryStorage } from '../../test/temporary.ts';
import { createEmbeddedCatalog } from '../catalog/embedded/embedded-catalog.ts';
import { ResultSets } from '../results/result-sets.ts';
import { createProposals } from './engine.ts';

export const ANN = { id: 'ann', name: 'Ann', role: 'admin' };
export const BOB = { id: 'bob', name: 'Bob', role: 'admin' };
export const ALL = { offset: 0, limit: 1_000 };
export const IN_CHAT = { user: ANN, source: 'agent', chatId: 'chat_1', agentName: 'editor', model: 'some-model' };

const SETTINGS = { languages: ['en', 'de'], personalization: true };
export const QUICK = { leaseMilliseconds: 400, retryMilliseconds: [1, 1] };

const MAKER = {
  name: 'Maker',
  label: 'Maker',
  pluralLabel: 'Makers',
  fields: [{ name: 'country', label: 'Country', type: 'text' }],
};
const CAR = {
  name: 'Car',
  label: 'Car',
  pluralLabel: 'Cars',
  titleField: 'name',
  fields: [
    { name: 'name', label: 'Name', type: 'text', localized: true, mandatory: true },
    { name: 'blurb', label: 'Blurb', type: 'longText', localized: true },
    { name: 'sku', label: 'SKU', type: 'text', unique: true },
    { name: 'price', label: 'Price', type: 'number', min: 0 },
    { name: 'doors', label: 'Doors', type: 'number', integer: true },
    { name: 'colors', label: 'Colours', type: 'list', options: ['red', 'blue', 'null', '"', '[1]'] },
    { name: 'condition', label: 'Condition', type: 'select', options: ['new', 'used'] },
    { name: 'maker', label: 'Maker', type: 'relation', className: 'Maker' },
    { name: 'rivals', label: 'Rivals', type: 'relations', className: 'Car' },
  ],
};

export const set = (id, values, place = undefined) => ({ op: 'set', id, values, place });
export const create = (values, className = 'Car') => ({ op: 'create', className, values });

/** The error that a promise is rejected with. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('This should have failed.')),
    (error) => error,
  );

export { IS_REMOTE };

const carData = (n) => ({ name: { en: `Car ${n}` }, sku: `S${n}`, price: n * 100, doors: 2 });

async function openEmbedded(numbers, skippedIds) {
  const storage = await temporaryStorage();
  const catalog = createEmbeddedCatalog(storage.catalog, SETTINGS);
  const ids = await catalog.apply(async (writer) => {
    for (const definition of [MAKER, CAR]) await writer.createClass(definition);
    const made = (className, key, data) => ({ className, key, folder: `/${className}`, published: true, data });
    const fillers = Array.from({ length: skippedIds }, (_, n) => made('Maker', `${n}`, {}));
    await writer.removeElements(await writer.createElements(fillers));
    return writer.createElements([...numbers.map((n) => made('Car', `c${n}`, carData(n))), made('Maker', 'Alvis', {})]);
  });
  return { storage, catalog, ids, remove: (id) => catalog.apply((writer) => writer.removeElements([id])) };
}

async function openRemote(numbers, skippedIds) {
  const pim = await emptyPimcore({ languages: SETTINGS.languages });
  for (const definition of [MAKER, CAR]) pim.addClass({ ...asPimcoreClass(definition), allowInherit: true });
  for (const folder of ['/Car', '/Maker']) pim.addFolder(folder);
  const add = (className, key, data, n) =>
    pim.addObject({ id: skippedIds + n, className, key, folder: `/${className}`, data });
  const ids = [
    ...numbers.map((n) => add('Car', `c${n}`, carData(n), n)),
    add('Maker', 'Alvis', {}, numbers.length + 1),
  ];
  return { pim, ...(await catalogOn(pim)), ids, remove: async (id) => pim.remove(id) };
}

/** The embedded catalogue with one maker and some cars, whose ids are 1, 2, 3 and so on. */
export const openShop = (carCount = 3) => shopOn(openEmbedded, carCount, 0);

/** The same on the stand-in for Pimcore, where folders have the first ids: the cars' are 11, 12, 13 and so on. */
export const openRemoteShop = (carCount = 3) => shopOn(openRemote, carCount, 10);

/** For the tests that run on both catalogues. The ids are those of `openRemoteShop`. */
export const openEitherShop = (carCount = 3) => shopOn(IS_REMOTE ? openRemote : openEmbedded, carCount, 10);

async function shopOn(open, carCount, skippedIds) {
  const numbers = Array.from({ length: carCount }, (_, index) => index + 1);
  const { storage, catalog, ids, ...own } = await open(numbers, skippedIds);
  const [cars, maker] = [ids.slice(0, -1), ids.at(-1)];
  const proposals = createProposals(catalog, storage.catalog, QUICK);
  onTestFinished(() => proposals.close());
  const settled = async (proposal) => {
    for (let now = proposal; ; now = await proposals.get(ANN, proposal.id)) {
      if (now.status !== 'applying') return now;
      await sleep(5);
    }
  };
  const draft = (entries, more) => ({
    kind: 'data-object',
    origin: IN_CHAT,
    onInvalid: 'fail',
    entries: [entries],
    ...more,
  });
  const object = async (id) => (await catalog.getElements([id])).get(id);

  return {
    ...own,
    settled,
    storage,
    catalog,
    proposals,
    results: new ResultSets(storage.chats),
    cars,
    maker,
    draft,
    object,
    data: async (id) => (await object(id)).data,
    propose: async (entries, more = {}) => (await proposals.propose(draft(entries, more))).proposal,
    /** Somebody else's write, applied at once. */
    edit: async (...entries) =>
      (await proposals.applyAtOnce(draft(entries, { origin: { user: BOB, source: 'editor' } }))).proposal,
    approve: (proposal, approval = {}) => proposals.approve(ANN, proposal.id, approval).then(settled),
    undo: (proposal) => proposals.undo(proposal.source === 'editor' ? BOB : ANN, proposal.id),
    status: async (proposal) => (await proposals.get(ANN, proposal.id)).status,
    changes: async (proposal, only = undefined) => (await proposals.changes(ANN, proposal.id, ALL, { only })).items,
    /** All that the catalogue holds, but for times of modification. */
    async snapshot() {
      const { items } = await catalog.findElements({}, { offset: 0, limit: 10_000 });
      return { classes: await catalog.classes(), objects: items.map(({ modificationDate, ...rest }) => rest) };
    },
  };
}
