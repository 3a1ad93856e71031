import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openShowroom } from './raw-client.ts';

test('writing back what was read freezes inherited values', async () => {
  const { pim, objects, get, put } = await openShowroom();
  const path = `/data-objects/${objects.heronBlack}`;
  const { objectData, inheritanceData } = await get(path);
  expect(inheritanceData.metaData.localizedfields.name.de).toEqual({ objectId: objects.heron, inherited: true });
  expect((await put(path, { editableData: objectData })).body.objectData).toEqual(objectData);
  pim.edit(objects.heron, { price: 1 });
  expect((await get(path)).objectData.price).toBe(149);
  expect((await put(path, { editableData: { price: null } })).body.objectData.price).toBe(1);
});

test('a new object is unpublished, and needs its mandatory fields to be published', async () => {
  const { pim, call, put, get } = await openShowroom();
  expect(await call('POST', '/elements/data-object/folder/1', { folderName: 'New' })).toMatchObject({ body: '' });
  const folder = await get('/elements/data-object/path?elementPath=/New');
  const add = () => call('POST', `/data-objects/add/${folder.id}`, { key: 'kite', classId: 'BR', type: 'object' });
  const { id } = (await add()).body;
  expect((await add()).status).toBe(409);
  expect((await put(`/data-objects/${id}`, { editableData: { country: 'IT' } })).status).toBe(200);
  expect((await put(`/data-objects/${id}`, { task: 'publish' })).status).toBe(422);
  await put(`/data-objects/${id}`, { task: 'publish', editableData: { name: 'Kite' } });
  expect(pim.object(id)).toMatchObject({ published: true, data: { name: 'Kite', country: 'IT' } });
});

test('a delete takes the children along, and relations forget what is gone', async () => {
  const { pim, objects, call, get } = await openShowroom();
  const remove = (id) => call('DELETE', `/elements/data-object/delete/${id}`);
  expect([(await remove(objects.lumo)).status, (await remove(objects.heron)).status]).toEqual([200, 201]);
  await pim.jobsFinished();
  expect((await get(`/data-objects/${objects.heronBrass}`)).errorKey).toBe('error_element_not_found');
  expect((await get(`/data-objects/${objects.pebble}`)).objectData.brand).toBeNull();
});

test('permissions hold for a user, and below a folder', async () => {
  const { pim, objects, documents, call, put } = await openShowroom();
  pim.object(pim.addFolder('/Lamps')).rights = { save: false };
  expect((await put(`/data-objects/${objects.heronBrass}`, { editableData: {} })).status).toBe(403);
  expect((await put(`/data-objects/${objects.lumo}`, { editableData: {} })).status).toBe(200);
  pim.user.rights.settings = false;
  expect((await put(`/documents/${documents.home}`, { settingsData: { title: 'A' } })).status).toBe(403);
  pim.user.permissions = ['assets'];
  expect((await call('GET', `/data-objects/${objects.lumo}`)).status).toBe(403);
});

test('images have real bytes, and an upload under a taken name is renamed', async () => {
  const { pim, assets, call, get } = await openShowroom();
  const small = await call(
    'GET',
    `/assets/${assets.heron}/image/stream/custom?mimeType=PNG&resizeMode=scaleByWidth&width=80`,
  );
  expect(await sharp(small.bytes).metadata()).toMatchObject({ format: 'png', width: 80, height: 60 });
  const form = new FormData();
  form.set('file', new Blob([small.bytes]), 'orbit.png');
  const { id } = (await call('POST', `/assets/add/${pim.addFolder('/Photos', 'asset')}`, form)).body;
  expect(await get(`/assets/${id}`)).toMatchObject({ fullPath: '/Photos/orbit_1.png', type: 'image', width: 80 });
  expect((await call('GET', `/assets/${id}/download`)).bytes).toEqual(small.bytes);
  expect((await get(`/assets/${id}/custom-metadata`)).items.map(({ data }) => data)).toEqual([null, null, null]);
});

test('tags nest, and deleting one takes its children off every element', async () => {
  const { pim, objects, tags, call, get } = await openShowroom();
  const { body } = await call('POST', '/tag', { name: 'Frost', parentId: tags.winter });
  expect(body).toMatchObject({ text: 'Frost', path: '/Season/Winter/Frost' });
  await call('POST', `/tags/assign/data-object/${objects.heron}/${body.id}`);
  expect(pim.object(objects.heron).tags).toEqual([tags.bestseller, body.id]);
  expect((await get('/tags?page=1&pageSize=1&filter=fro')).items).toMatchObject([
    { text: 'Season', children: [{ text: 'Winter', children: [{ text: 'Frost' }] }] },
  ]);
  await call('DELETE', `/tags/${tags.season}`);
  expect(pim.object(objects.heron).tags).toEqual([tags.bestseller]);
});

test('classes, layouts, units, settings and target groups are listed', async () => {
  const { objects, get } = await openShowroom();
  expect(await get('/class/definition/Lamp')).toMatchObject({ id: 'LMP', allowInherit: true });
  const fields = (await get(`/data-objects/${objects.heron}/layout`)).children[0].children;
  expect([fields[0].fieldtype, fields.at(-1).allowedTypes]).toEqual(['localizedfields', ['Bulb']]);
  expect((await get(`/class/object-brick/${objects.heron}/object/layout`)).items).toMatchObject([{ key: 'Bulb' }]);
  expect((await get('/unit/quantity-value/unit-list')).items.map(({ id }) => id)).toContain('kg');
  expect((await get('/settings')).validLanguages).toEqual(['en', 'de', 'fr']);
  expect((await get('/bundle/personalization/target-groups')).totalItems).toBe(2);
  expect((await get('/search?searchTerm=pebble&page=1&pageSize=9')).items).toHaveLength(2);
});
