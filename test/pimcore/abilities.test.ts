import { expect, it } from 'vitest';
import { WITHHELD } from '../../src/catalog/pimcore/abilities.ts';
import { toolCall } from '../scripted-model.ts';
import { postFile, tryUpload } from '../uploads.ts';
import { showroom, stewardOn, writesTo } from './connect.ts';

const DIRECT = ['data-objects', 'assets', 'documents', 'tags'].map((name) => `pimcore-${name}-direct-write`);

async function open() {
  const shop = await showroom();
  const config = { agents: [{ name: 'writer', pimcoreMcpServers: DIRECT }] };
  return { ...shop, steward: await stewardOn(shop.pim, { model: true, config }) };
}

/** Has the agent make one call a turn, and gives what the model was told. */
async function caller(steward, agentName) {
  const chat = await steward.newChat(agentName);
  const called = new Set();
  const call = async (name, args) => {
    const { requests } = await chat.say('Go', toolCall(name, args));
    called.add(name);
    const text = requests.at(-1).toolResults.at(-1);
    return text?.startsWith('{') ? JSON.parse(text) : text;
  };
  return { chat, call, called };
}

async function approve(steward, { proposalId }) {
  await steward.post(`/proposals/${proposalId}/approve`);
  await expect
    .poll(() => steward.get(`/proposals/${proposalId}`), { timeout: 20_000 })
    .toMatchObject({ status: 'applied' });
}

it('gives an agent only tools that work, and tells it why it lacks the others', async () => {
  const { pim, steward, objects, assets, documents } = await open();
  const { chat, call, called } = await caller(steward, 'data-management');
  const ok = async (name, args) => {
    const result = await call(name, args);
    expect(result.error, name).toBeUndefined();
    return result;
  };

  expect((await ok('list_classes')).classes).toContainEqual(expect.objectContaining({ name: 'Lamp', objects: 6 }));
  const { fields } = await ok('get_class_definition', { className: 'Lamp' });
  expect(fields.find(({ name }) => name === 'margin').locked).toEqual(expect.any(String));
  const { resultId, items } = await ok('search_data_objects', {
    className: 'Lamp',
    pqlFilter: 'price > 100',
    fields: ['price'],
  });
  expect(items.find(({ key }) => key === 'heron-black').inherited).toEqual({ price: objects.heron });
  expect((await ok('get_data_object', { ids: [objects.heronBlack], history: true })).items[0]).toMatchObject({
    data: { price: 149 },
    inherited: { price: objects.heron },
    link: `${pim.url}/pimcore-studio/data-object/${objects.heronBlack}`,
  });
  expect((await ok('aggregate_data_objects', { resultId, metrics: ['max(price)'] })).groups[0].metrics).toEqual({
    'max(price)': 320,
  });
  await ok('show_data_table', { resultId });
  await ok('show_data_object_preview', { resultId });
  await ok('pimcore_open_element', { elementType: 'object', id: objects.heron });
  await approve(
    steward,
    await ok('propose_data_object_update', { proposals: [{ id: objects.pebble, data: { price: 60 } }] }),
  );
  const dune = await ok('create_data_object', {
    className: 'Lamp',
    objects: [{ key: 'dune', data: { 'name.en': 'Dune' } }],
  });
  await approve(steward, dune);
  expect((await ok('get_proposal', { proposalId: dune.proposalId })).status).toBe('applied');
  expect([pim.object(objects.pebble).data.price, pim.objects.at('/Lamps/dune').key]).toEqual([60, 'dune']);

  const photos = await ok('search_assets', { pqlFilter: 'copyright = EMPTY' });
  expect(photos).toMatchObject({ total: 2, metadataNames: expect.arrayContaining(['alt', 'photographer']) });
  expect((await ok('get_asset', { ids: [assets.heron] })).items[0].data.photographer).toBe('Ines Varga');
  await ok('show_asset_preview', { resultId: photos.resultId });
  await approve(
    steward,
    await ok('propose_asset_metadata_update', { resultId: photos.resultId, set: { copyright: 'Us' } }),
  );
  expect(pim.asset(assets.orbit).metadata).toMatchObject([{ name: 'copyright', data: 'Us' }]);

  expect((await ok('search_documents')).total).toBe(3);
  expect((await ok('get_document', { ids: [documents.about] })).items[0].settings).toMatchObject({
    title: 'Our story',
  });
  expect(await ok('get_document_schema', { id: documents.about })).toMatchObject({
    settings: { page: expect.arrayContaining(['title', 'prettyUrl']) },
    note: WITHHELD.editables,
  });
  expect((await ok('list_target_groups')).total).toBe(2);
  const proposals = [{ id: documents.about, data: { settings: { prettyUrl: '/story' } } }];
  await approve(steward, await ok('propose_document_update', { proposals }));
  expect(pim.document(documents.about).settings.prettyUrl).toBe('/story');

  await approve(steward, await ok('create_tag', { paths: ['/Season/Spring'] }));
  await approve(steward, await ok('propose_tag_assignment', { resultId, add: ['Spring'] }));
  expect((await ok('list_tags', { query: 'spring' })).items).toEqual([{ path: '/Season/Spring', objects: 4 }]);
  expect(JSON.stringify(await ok('get_element_tags', { elementType: 'object', elementId: objects.orbit }))).toContain(
    'Spring',
  );

  const file = (await postFile(steward, '/files', 'prices.csv', 'key,price\norbit,330\n')).body;
  await chat.turn(() => chat.post('messages', { text: 'Take this', fileIds: [file.id] }));
  await ok('read_attachment', { fileId: file.id });
  await approve(steward, await ok('propose_import', { fileId: file.id, className: 'Lamp', keyColumn: 'key' }));
  expect(pim.object(objects.orbit).data.price).toBe(330);

  const { system, toolNames } = steward.model.requests[0];
  for (const reason of Object.values(WITHHELD)) expect(system).toContain(reason);
  const needNoCatalogue = [
    'pimcore_switch_agent',
    'ask_user',
    'web_search',
    'web_fetch',
    'load_skill',
    'recall_history',
  ];
  expect(toolNames.filter((name) => !called.has(name) && !needNoCatalogue.includes(name))).toEqual([]);
  const { withheld } = await steward.get('/agent-settings/data-management/prompt');
  expect(withheld).toContainEqual({ name: 'create_document', reason: WITHHELD['create-documents'] });
});

it('refuses what is withheld or locked with its reason, however it is asked for', async () => {
  const { pim, steward, objects, assets, documents, tags } = await open();
  const { call } = await caller(steward, 'data-management');
  const refusal = async (name, args) => (await call(name, args)).error.message;
  const { resultId } = await call('search_data_objects', { className: 'Lamp' });
  const update = (args) => refusal('propose_data_object_update', args);
  const generate = { margin: { instruction: 'Guess.', from: ['price'] } };
  for (const rule of [{ set: { margin: '1%' } }, { formulas: { margin: 'sku' } }, { generate }]) {
    expect(await update({ resultId, ...rule })).toContain('Margin is read-only.');
  }
  expect(await update({ resultId, set: { deleted: true } })).toContain(WITHHELD.delete);
  const metadata = [{ name: 'photografer', data: 'Bo' }];
  expect(await refusal('propose_asset_metadata_update', { proposals: [{ id: assets.heron, metadata }] })).toMatch(
    /`photographer`.*defined in Pimcore/,
  );
  const editables = { id: documents.home, data: { editables: { headline: 'Hi' } } };
  expect(await refusal('propose_document_update', { proposals: [editables] })).toContain(WITHHELD.editables);
  expect(await refusal('get_document', { ids: [documents.home], targetGroupId: 'Architects' })).toBe(WITHHELD.variants);

  const { proposalId } = await call('create_data_object', {
    className: 'Lamp',
    objects: [{ key: 'a', data: { 'name.en': 'A' } }],
  });
  const [change] = (await steward.get(`/proposals/${proposalId}/changes`)).items;
  for (const [method, path, body, reason] of [
    ['PATCH', `/proposals/${proposalId}/changes/${change.id}`, { after: { margin: '1%' } }, 'Margin is read-only.'],
    ['PATCH', `/objects/${objects.heron}`, { data: { margin: '1%' } }, 'Margin is read-only.'],
    ['DELETE', `/objects/${objects.heron}`, undefined, WITHHELD.delete],
    ['DELETE', `/tags/${tags.summer}`, undefined, WITHHELD.delete],
    ['POST', '/classes', {}, WITHHELD['edit-classes']],
    ['POST', '/documents', {}, WITHHELD['create-documents']],
    ['POST', '/target-groups', {}, WITHHELD['edit-target-groups']],
    ['POST', '/templates', {}, WITHHELD.templates],
    ['POST', '/previews', {}, WITHHELD.templates],
    ['POST', '/demo/remove', {}, WITHHELD.delete],
  ]) {
    expect((await steward.request(method, path, body)).body.error.message, path).toContain(reason);
  }
  expect(await tryUpload(steward, 'a.txt', 'A')).toEqual({
    status: 400,
    body: { error: { code: 'withheld', message: WITHHELD['add-files'] } },
  });

  const tryImport = (content, className = 'Lamp') =>
    steward.run('import', steward.write('a.csv', content), '--class', className, '--key', 'key', '--dry-run');
  expect((await tryImport('key,price,margin\nheron,150,38%\n')).stdout).toContain('1 to update');
  expect((await tryImport('key,margin\nheron,40%\n')).stderr).toMatch(/Row 2.*Margin is read-only/);
  expect((await tryImport('key,price\nheron,150\n', 'Lump')).stderr).toMatch(/`Lamp`.*defined in Pimcore/);
  expect(writesTo(pim)).toEqual([]);
});

it('never calls a change saved that landed only in part, and undoes that part', async () => {
  const { pim, steward, objects, assets, documents } = await open();
  const path = `/data-objects/${objects.pebble}`;
  const refuseTagging = () =>
    pim.interfere({ path: /^\/tags\/assign/, action: { status: 403, body: { message: 'No.' } } });

  refuseTagging();
  const data = { price: 70, tags: ['/Bestseller', '/Season/Winter'] };
  const { status, body } = await steward.request('PATCH', `/objects/${objects.pebble}`, { data });
  expect([status, body.error.code, body.error.message]).toEqual([
    502,
    'partly_applied',
    expect.stringContaining('1 of 2'),
  ]);
  await steward.post(`/proposals/${body.error.details.proposalId}/undo`);
  expect(pim.object(objects.pebble).data.price).toBe(59.5);

  const { call } = await caller(steward, 'writer');
  const written = expect.stringContaining('The change is written.');
  for (const [name, args] of [
    ['update_data_object', { id: objects.orbit, data: { price: 1 } }],
    ['update_asset', { id: assets.orbit, metadata: [{ name: 'title', data: 'Orbit' }] }],
    ['update_document', { id: documents.care, data: { settings: { title: 'Care' } } }],
    ['unassign_tag', { elementType: 'object', elementId: objects.heron, tag: 'Bestseller' }],
  ]) {
    expect(await call(name, args), name).toMatchObject({ note: written });
  }
  refuseTagging();
  const partly = await call('assign_tag', { elementType: 'object', elementId: objects.orbit, tag: '/New' });
  expect(partly.note).toMatch(/only in part.*1 of 2 changes landed.*undo/);

  pim.interfere({ method: 'PUT', path, action: { status: 422, body: { message: 'Too dear.' } } });
  steward.write('prices.csv', 'key,price\nheron,150\npebble,900\n');
  const run = await steward.run('import', 'prices.csv', '--class', 'Lamp', '--key', 'key');
  expect([run.code, run.stdout, run.stderr]).toEqual([
    1,
    '',
    expect.stringMatching(/1 of 2 changes landed.*Too dear.*undo/s),
  ]);
});
