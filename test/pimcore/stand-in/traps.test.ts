import { expect, test } from 'vitest';
import { openShowroom, rawClient } from './raw-client.ts';

test('only a session cookie is a credential', async () => {
  const { pim, call } = await openShowroom();
  const stranger = rawClient(pim);
  expect((await stranger.call('GET', '/class/collection', undefined, { authorization: 'Bearer pmcp_x' })).status).toBe(
    401,
  );
  expect(await stranger.logIn()).toMatchObject({ status: 200, body: '' });
  expect((await call('GET', '/class/collection')).body.totalItems).toBe(3);
});

test('a document loses the editables that a write does not name, and never shows them', async () => {
  const { pim, documents, put, get } = await openShowroom();
  const path = `/documents/${documents.home}`;
  const editableData = { teaser: { type: 'input', data: 'New' } };
  expect((await get(path)).editableData).toEqual([]);
  await put(path, { settingsData: { title: 'Hello' } });
  await put(path, { editableData, appendEditables: true });
  expect(Object.keys(pim.document(documents.home).editables)).toHaveLength(3);
  await put(path, { editableData, appendEditables: 1 });
  expect(pim.document(documents.home)).toMatchObject({ settings: { title: 'Hello' } });
  expect(pim.document(documents.home).editables).toEqual(editableData);
});

test('a PUT replaces all metadata, where a PATCH merges', async () => {
  const { assets, put, get, call } = await openShowroom();
  const metadata = [{ name: 'copyright', language: '', type: 'input', data: 'Us' }];
  await call('PATCH', '/assets', { data: [{ id: assets.heron, metadata }] });
  expect((await get(`/assets/${assets.heron}/custom-metadata`)).items).toHaveLength(4);
  await put(`/assets/${assets.heron}`, { metadata });
  expect((await get(`/assets/${assets.heron}/custom-metadata`)).items).toEqual(metadata);
});

test('a write to a brick sets all its fields', async () => {
  const { objects, put } = await openShowroom();
  const write = async (Bulb) =>
    (await put(`/data-objects/${objects.orbit}`, { editableData: { extras: { Bulb } } })).body;
  expect((await write({ watts: 9 })).objectData.extras).toEqual({ Bulb: { socket: null, watts: 9 } });
  expect((await write({ action: 'deleted' })).objectData.extras).toEqual([]);
});

test('unknown fields, forbidden languages and dangling ids are dropped with a 200', async () => {
  const { pim, objects, put } = await openShowroom();
  pim.user.editLanguages = ['en'];
  const { status, body } = await put(`/data-objects/${objects.pebble}`, {
    editableData: {
      nonsense: 1,
      localizedfields: { name: { en: 'Stone', de: 'Stein' } },
      brand: { id: 999, type: 'object' },
      categories: [999, objects.ceiling].map((id) => ({ id, type: 'object' })),
    },
  });
  expect(status).toBe(200);
  expect(body.objectData).not.toHaveProperty('nonsense');
  expect(body.objectData).toMatchObject({
    localizedfields: { name: { en: 'Stone', de: null } },
    brand: null,
    categories: [{ id: objects.ceiling, fullPath: '/Categories/ceiling' }],
  });
});

test('a save by someone who may not publish becomes a draft, which reads as if it were live', async () => {
  const { pim, objects, put } = await openShowroom();
  const path = `/data-objects/${objects.pebble}`;
  expect((await put(path, { task: 'save', editableData: { price: 60 } })).body.draftData).toBeNull();
  pim.user.rights.publish = false;
  const { body } = await put(path, { task: 'save', editableData: { price: 61 } });
  expect(body).toMatchObject({ objectData: { price: 61 }, draftData: { isAutoSave: false } });
  expect(pim.object(objects.pebble).data.price).toBe(60);
  expect((await put(path, { task: 'publish' })).status).toBe(403);
});

test('a PATCH of several objects is a job that goes on past errors', async () => {
  const { pim, objects, call } = await openShowroom();
  const data = [
    { id: objects.pebble, editableData: { sku: 'ORB' } },
    { id: objects.orbit, editableData: { price: 1 } },
  ];
  expect(await call('PATCH', '/data-objects', { data })).toMatchObject({
    status: 201,
    body: { jobRunId: expect.any(Number) },
  });
  await pim.jobsFinished();
  expect([pim.object(objects.pebble).data.sku, pim.object(objects.orbit).data.price]).toEqual(['PEB', 1]);
  expect((await call('PATCH', '/data-objects', { data: data.slice(0, 1) })).status).toBe(422);
});

test('a batch of tags goes to the children, not to the elements that are listed', async () => {
  const { pim, objects, tags, call, get } = await openShowroom();
  await call('POST', `/tags/batch/assign/data-object/${objects.heron}`, { elementIds: [objects.orbit] });
  await pim.jobsFinished();
  expect((await get(`/tags/data-object/${objects.orbit}`)).items).toEqual([]);
  expect((await get(`/tags/data-object/${objects.heronBrass}`)).items).toMatchObject({
    [tags.bestseller]: { text: 'Bestseller' },
  });
});

test('a write that was built on old values wins', async () => {
  const { pim, objects, get, call } = await openShowroom();
  const path = `/data-objects/${objects.pebble}`;
  const { modificationDate } = await get(path);
  pim.edit(objects.pebble, { price: 70 });
  await call(
    'PUT',
    path,
    { data: { modificationDate: modificationDate - 1, editableData: { price: 60 } } },
    { 'if-match': '"old"' },
  );
  expect(pim.object(objects.pebble).data.price).toBe(60);
});

test('three wrong passwords lock out the right one', async () => {
  const { pim, logIn } = await openShowroom();
  for (const _ of [1, 2, 3])
    expect((await logIn(pim.username, 'wrong')).body).toEqual({ error: 'Invalid credentials.' });
  expect(await logIn()).toMatchObject({ status: 401, body: { error: expect.stringMatching(/Too many/) } });
});
