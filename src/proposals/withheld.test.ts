import { expect, it } from 'vitest';
import { createProposals } from './engine.ts';
import { create, failure, openShop, set } from './shop.suite.ts';

/** The ids go on from the shop's three cars and their maker. */
const [TEMPLATE, GROUP, PAGE] = [5, 6, 7];

/** The shop with a page, whose catalogue from then on withholds these. */
async function shopWithout(...withheld) {
  const shop = await openShop();
  const main = "{{ pimcore_input('headline') }}";
  const template = create({ key: 'plain', label: 'Plain', type: 'page', main }, 'Template');
  await shop.proposals.applyAtOnce(shop.draft([template], { kind: 'agent-template' }));
  const group = { ...create({ key: 'Dealers' }, 'TargetGroup'), elementType: 'target-group' };
  const page = create({ key: 'home', template: 'plain' }, 'page');
  await shop.proposals.applyAtOnce(shop.draft([group, page], { kind: 'document' }));

  const abilities = { atomic: true, withheld: Object.fromEntries(withheld.map((name) => [name, `No ${name} here.`])) };
  const limited = (reader) =>
    new Proxy(reader, {
      get(target, name) {
        if (name === 'abilities') return abilities;
        if (name === 'of') return (type) => limited(target.of(type));
        if (name === 'apply') return (work) => target.apply((writer, db) => work(limited(writer), db));
        return typeof target[name] === 'function' ? target[name].bind(target) : target[name];
      },
    });
  return { ...shop, limited: createProposals(limited(shop.catalog), shop.storage.catalog) };
}

const field = { name: 'vin', label: 'VIN', type: 'text' };
const schema = [{ op: 'add-fields', elementType: 'object', className: 'Car', fields: [field] }];

it.each([
  ['delete', set(1, { deleted: true }), {}],
  ['edit-classes', set(1, { vin: 'A1' }), { schema }],
  ['create-documents', create({ key: 'new', template: 'plain' }, 'page'), { kind: 'document' }],
  ['editables', set(PAGE, { input_headline: 'Hello' }), { kind: 'document' }],
  ['variants', set(PAGE, { [`input_headline.${GROUP}`]: 'Hello' }), { kind: 'document' }],
  ['edit-target-groups', { ...set(GROUP, { key: 'Traders' }), elementType: 'target-group' }, { kind: 'document' }],
  ['templates', set(TEMPLATE, { label: 'Simple' }), { kind: 'agent-template' }],
])('refuses a draft that needs %s with the declared reason', async (ability, entry, more) => {
  const { limited, draft } = await shopWithout(ability);
  expect((await failure(limited.propose(draft([entry], more)))).message).toContain(`No ${ability} here.`);
  expect((await limited.propose(draft([set(1, { price: 1 })]))).proposal.status).toBe('pending');
});
