import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { catalogConfig, IS_REMOTE } from './pimcore/catalog-config.ts';
import { seedShowroom, startStandIn } from './pimcore/stand-in/index.ts';
import { toolCall } from './scripted-model.ts';
import { TestSteward } from './steward.ts';

let steward;
let pim;
let serial = 0;

beforeAll(async () => {
  if (IS_REMOTE) {
    pim = await startStandIn();
    seedShowroom(pim);
    pim.addClass({ id: 'MF', name: 'Manufacturer', fields: [{ name: 'city', fieldtype: 'input' }] });
    for (const key of ['a', 'b']) pim.addObject({ className: 'Manufacturer', key });
  }
  steward = await TestSteward.start({ model: true, config: pim ? { catalog: catalogConfig(pim) } : {} });
});
afterAll(() => Promise.all([steward.stop(), pim?.close()]));

/** Gives the proposal once it is applied. */
async function approve(path, approval = {}) {
  const { status, body } = await steward.request('POST', `${path}/approve`, approval);
  expect([status, body.status]).toEqual(IS_REMOTE ? [202, 'applying'] : [200, 'applied']);
  await expect.poll(async () => (await steward.get(path)).status, { timeout: 30_000 }).toBe('applied');
  return body;
}

const ids = async (path, query) =>
  (await steward.get(path, { sort: 'id', limit: 2, ...query })).items.map(({ id }) => id);
const edit = (path, data) => steward.patch(path, { data });
const twig = (text) => `<p>${text}</p>`;

/**
 * Each kind has two slots that hold a text. `propose` gives the call that sets them, where `undefined` leaves one out,
 * and `write` sets one by hand.
 */
const KINDS = {
  async 'data-object'() {
    const slots = await ids('/objects', { className: 'Manufacturer' });
    return {
      propose: (texts) => ['propose_data_object_update', each(slots, texts, (id, city) => ({ id, data: { city } }))],
      read: async (slot) => (await steward.get(`/objects/${slots[slot]}`)).data.city,
      write: (slot, city) => edit(`/objects/${slots[slot]}`, { city }),
    };
  },

  async 'asset-metadata'() {
    const slots = await ids('/assets');
    const isGermanAlt = ({ name, language }) => name === 'alt' && language === 'de';
    const entry = (id, data) => ({ id, metadata: [{ name: 'alt', language: 'de', data }] });
    return {
      propose: (texts) => ['propose_asset_metadata_update', each(slots, texts, entry)],
      read: async (slot) => (await steward.get(`/assets/${slots[slot]}`)).metadata.find(isGermanAlt).data,
      write: (slot, text) => edit(`/assets/${slots[slot]}`, { 'alt.de': text }),
    };
  },

  async document() {
    if (IS_REMOTE) return documentSettings();
    const key = `kinds-${++serial}`;
    const main = "<h1>{{ pimcore_input('headline') }}</h1>";
    await steward.post('/templates', { data: { key, label: key, type: 'page', main } });
    const page = async (name) =>
      (await steward.post('/documents', { className: 'page', data: { key: name, template: key } })).id;
    const slots = [await page(`${key}-a`), await page(`${key}-b`)];
    const entry = (id, headline) => ({ id, data: { editables: { headline } } });
    return {
      propose: (texts) => ['propose_document_update', each(slots, texts, entry)],
      read: async (slot) => (await steward.get(`/documents/${slots[slot]}`)).editables.headline.data,
      write: (slot, text) => edit(`/documents/${slots[slot]}`, { input_headline: text }),
    };
  },

  async tags() {
    const slots = await ids('/objects', { className: 'Manufacturer' });
    const tagsOf = async (id) => (await steward.get(`/objects/${id}`)).tags;
    const known = (await steward.get('/tags', { limit: 1_000 })).items.map(({ path }) => path);
    for (const key of ['old', 'new', 'newer', 'theirs']) {
      if (!known.includes(`/${key}`)) await steward.post('/tags', { data: { key } });
    }
    const entry = (elementId, text) => ({ elementType: 'object', elementId, add: [`/${text}`], remove: ['/old'] });
    return {
      propose: (texts) => ['propose_tag_assignment', each(slots, texts, entry)],
      read: async (slot) => (await tagsOf(slots[slot])).join().replaceAll('/', ''),
      write: (slot, text) => edit(`/objects/${slots[slot]}`, { tags: [`/${text}`] }),
      asValue: (text) => [`/${text}`],
      // Each tag counts as a field of its own, so overwriting leaves the other person's tag.
      overwritten: 'new,theirs',
    };
  },

  async 'agent-template'() {
    const slug = `kinds-${++serial}`;
    const { id } = await steward.post('/templates', {
      data: { key: slug, label: 'x', type: 'partial', main: twig('x') },
    });
    const stored = async () => (await steward.get(`/templates/${id}`)).data;
    return {
      propose: ([label = 'old', text = 'old']) => [
        'propose_agent_template',
        { action: 'update', type: 'partial', slug, label, main: twig(text) },
      ],
      read: async (slot) => (slot ? (await stored()).main.slice(3, -4) : (await stored()).label),
      write: (slot, text) => edit(`/templates/${id}`, slot ? { main: twig(text) } : { label: text }),
    };
  },
};

async function documentSettings() {
  const slots = await ids('/documents');
  const entry = (id, description) => ({ id, data: { settings: { description } } });
  return {
    propose: (texts) => ['propose_document_update', each(slots, texts, entry)],
    read: async (slot) => pim.document(slots[slot]).settings.description,
    write: (slot, description) => edit(`/documents/${slots[slot]}`, { description }),
  };
}

const OFFERED = Object.keys(KINDS).filter((name) => !IS_REMOTE || name !== 'agent-template');

function each(slots, texts, entry) {
  return { proposals: slots.flatMap((id, slot) => (texts[slot] ? entry(id, texts[slot]) : [])) };
}

describe.each(OFFERED)('a proposal of the kind %s', (name) => {
  /** Both slots hold "old", and a proposal wants "new" in both. */
  async function proposed() {
    const kind = await KINDS[name]();
    for (const slot of [0, 1]) await kind.write(slot, 'old');
    const chat = await steward.newChat('data-management');
    const pathIn = ({ widgets }) => `/proposals/${widgets[`proposal-${name}`].proposalIds[0]}`;
    const path = pathIn(await chat.say('Change these.', toolCall(...kind.propose(['new', 'new']))));
    const values = async () => [await kind.read(0), await kind.read(1)];
    const changes = async () => (await steward.get(`${path}/changes`)).items;
    expect(await steward.get(path)).toMatchObject({ kind: name, status: 'pending', counts: { changes: 2 } });
    expect(await values()).toEqual(['old', 'old']);
    return { kind, chat, path, pathIn, values, changes };
  }

  it('is approved once, enters the history, and is undone', async () => {
    const { path, values, changes } = await proposed();
    const { id } = await approve(path);
    expect(await values()).toEqual(['new', 'new']);
    expect((await steward.request('POST', `${path}/approve`)).body.error.code).toBe('already_resolved');
    const [{ elementType, elementId, field, before, after }] = await changes();
    const history = await steward.get('/history', { elementType, elementId, field });
    expect(history.items[0]).toMatchObject({ proposalId: id, before, after, agentName: 'data-management' });
    await steward.post(`${path}/undo`);
    expect(await values()).toEqual(['old', 'old']);
  });

  it('is rejected, and the model hears why', async () => {
    const { chat, path, values } = await proposed();
    await steward.post(`${path}/reject`, { reason: 'Not before spring' });
    expect((await steward.request('POST', `${path}/approve`)).status).toBe(409);
    expect(await values()).toEqual(['old', 'old']);
    expect(JSON.stringify((await chat.say('And now?')).requests.at(-1))).toContain('Not before spring');
  });

  it('is replaced by a refined one', async () => {
    const { kind, chat, path, pathIn, values } = await proposed();
    const refine = () => steward.post(`${path}/refine`, { feedback: 'Only the first, and newer.' });
    const next = pathIn(await chat.turn(refine, toolCall(...kind.propose(['newer']))));
    expect((await steward.get(path)).status).toBe('refined');
    await approve(next);
    expect(await values()).toEqual(['newer', 'old']);
  });

  it.each(['skip', 'overwrite'])('reports a conflict, and can %s it', async (onConflict) => {
    const { kind, path, values } = await proposed();
    await kind.write(0, 'theirs');
    expect((await steward.request('POST', `${path}/approve`)).body.error.code).toBe('conflict');
    expect(await values()).toEqual(['theirs', 'old']);
    await approve(path, { onConflict });
    expect(await values()).toEqual([onConflict === 'skip' ? 'theirs' : (kind.overwritten ?? 'new'), 'new']);
    await steward.post(`${path}/undo`);
    expect(await values()).toEqual(['theirs', 'old']);
  });

  it('is approved in part, with an edit that the model hears of', async () => {
    const { kind, chat, path, values, changes } = await proposed();
    const [first, second] = await changes();
    expect((await steward.request('PATCH', `${path}/changes/${first.id}`, { after: 7 })).status).toBe(422);
    await steward.patch(`${path}/changes/${first.id}`, { after: kind.asValue?.('newer') ?? 'newer' });
    const { revision } = await steward.patch(`${path}/changes/${second.id}`, { included: false });
    await approve(path, { revision });
    expect(await values()).toEqual(['newer', 'old']);
    expect((await changes()).map(({ outcome }) => outcome)).toEqual(['applied', 'skipped']);
    expect(JSON.stringify((await chat.say('And now?')).requests.at(-1))).toMatch(/edited .*newer.*unticked/);
    await steward.post(`${path}/undo`);
    expect(await values()).toEqual(['old', 'old']);
  });

  it('is undone but for a value that was changed since', async () => {
    const { kind, path, values } = await proposed();
    await approve(path);
    await kind.write(1, 'theirs');
    expect((await steward.post(`${path}/undo`)).counts.kept).toBe(1);
    expect(await values()).toEqual(['old', 'theirs']);
  });
});
