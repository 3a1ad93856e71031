import { expect, it } from 'vitest';
import { showroom, stewardOn, writesTo } from './connect.ts';

async function start(options = {}) {
  const shop = await showroom(options);
  const steward = await stewardOn(shop.pim);
  const edit = (path, data) => steward.request('PATCH', path, { data });
  return { ...shop, steward, edit };
}

const signatures = (requests) => requests.map(({ method, path }) => `${method} ${path}`);

it('works by the session cookie, which is all that REST takes', async () => {
  const { pim, steward } = await start();
  const pages = await Promise.all([1, 2, 3].map(() => steward.get('/objects', { className: 'Brand' })));
  expect(pages.map(({ total }) => total)).toEqual([2, 2, 2]);
  expect(pim.requests.filter(({ path }) => path === '/login')).toHaveLength(1);
  expect(pim.requests.filter(({ status }) => status === 401)).toEqual([]);
});

it('changes a setting of a page, and erases no editable', async () => {
  const { pim, documents, edit } = await start();
  const page = Object.assign(pim.document(documents.home), { missingRequiredEditable: true });
  const before = structuredClone(page);
  expect((await edit(`/documents/${page.id}`, { title: 'Hello' })).status).toBe(200);
  expect(page.settings).toEqual({ ...before.settings, title: 'Hello' });
  expect(page.editables).toEqual(before.editables);
  expect(page.missingRequiredEditable).toBe(true);
});

it('keeps the other metadata of an asset, also what Steward does not show', async () => {
  const { pim, assets, objects, steward, edit } = await start();
  const asset = pim.asset(assets.heron);
  asset.metadata.push(
    { name: 'shows', language: '', type: 'object', data: { id: objects.heron, type: 'object' } },
    { name: 'alt', language: 'ja', type: 'input', data: '真鍮のランプ' },
  );
  const before = structuredClone(asset.metadata);
  const { body } = await edit(`/assets/${asset.id}`, { 'alt.de': 'Eine Messingleuchte' });
  expect(asset.metadata).toEqual([
    ...before,
    { name: 'alt', language: 'de', type: 'input', data: 'Eine Messingleuchte' },
  ]);
  await steward.post(`/proposals/${body.proposalId ?? (await steward.get('/proposals')).items[0].id}/undo`);
  expect(asset.metadata).toEqual(before);

  await edit(`/assets/${assets.orbit}`, { title: 'Orbit' });
  expect(pim.asset(assets.orbit).metadata).toEqual([{ name: 'title', language: '', type: 'input', data: 'Orbit' }]);
});

it('keeps the other fields of a brick', async () => {
  const { pim, objects, steward, edit } = await start();
  const { fields } = (await steward.get('/classes')).items.find(({ name }) => name === 'Lamp');
  const watts = fields.find(({ label }) => label === 'Bulb: Watts').name;
  await edit(`/objects/${objects.orbit}`, { [watts]: 9 });
  expect(pim.object(objects.orbit).data.extras).toEqual({ Bulb: { socket: 'E27', watts: 9 } });
});

it('reports a value that was dropped with a 200', async () => {
  const { pim, objects, edit } = await start();
  pim.user.editLanguages = ['en'];
  const { status, body } = await edit(`/objects/${objects.pebble}`, { 'name.de': 'Kiesel' });
  expect(writesTo(pim).map((request) => request.status)).toEqual([200]);
  expect(status).toBeGreaterThanOrEqual(400);
  expect(body.error.message).toMatch(/name\.de.*dropped/);
});

it('makes no draft of a change to a published object, and says so if Pimcore does', async () => {
  const { pim, objects, edit } = await start();
  const pebble = pim.object(objects.pebble);
  pebble.rights = { publish: false };
  expect((await edit(`/objects/${pebble.id}`, { price: 61 })).body.error.message).toMatch(/only become a draft/);
  expect(writesTo(pim)).toEqual([]);

  pebble.rights = {};
  pim.interfere({ method: 'PUT', action: () => void Object.assign(pebble.rights, { publish: false }) });
  expect((await edit(`/objects/${pebble.id}`, { price: 61 })).body.error.message).toMatch(/kept the change as a draft/);
  expect(pebble.data.price).toBe(59.5);

  await edit(`/objects/${objects.tide}`, { price: 20 });
  expect(pim.object(objects.tide)).toMatchObject({ published: false, data: { price: 20 } });
});

it('writes one object a request, and starts no job', async () => {
  const { pim, objects, steward } = await start();
  steward.write('prices.csv', 'sku,price\nPEB,60\nORB,330\n');
  const { code, stderr } = await steward.run(
    'import',
    'prices.csv',
    '--class',
    'Lamp',
    '--key',
    'sku',
    '--match',
    'sku',
  );
  expect(code, stderr).toBe(0);
  expect(writesTo(pim).map(({ method, path, body }) => [method, path, body])).toEqual([
    ['PUT', `/data-objects/${objects.pebble}`, { data: { editableData: { price: 60 } } }],
    ['PUT', `/data-objects/${objects.orbit}`, { data: { editableData: { price: 330 } } }],
  ]);
  expect(pim.jobs).toEqual([]);
});

it('tags an object, and not its children', async () => {
  const { pim, objects, tags, steward } = await start();
  const element = { elementType: 'object', elementId: objects.heron };
  await steward.post('/tags/assignments', { ...element, add: ['/Season/Summer'], remove: ['/Bestseller'] });
  expect(signatures(writesTo(pim))).toEqual([
    `POST /tags/assign/data-object/${objects.heron}/${tags.summer}`,
    `DELETE /tags/data-object/${objects.heron}/${tags.bestseller}`,
  ]);
  expect([objects.heron, objects.heronBrass].map((id) => pim.object(id).tags)).toEqual([[tags.summer], []]);
});

it('does not overwrite a value that was changed in Studio a moment before', async () => {
  const { pim, objects, edit } = await start();
  const path = `/data-objects/${objects.pebble}`;
  pim.interfere({ method: 'GET', path, action: () => pim.edit(objects.pebble, { price: 70 }) });
  const { body } = await edit(`/objects/${objects.pebble}`, { price: 61 });
  expect(body.error.message).toMatch(/price.* was changed/);
  expect(writesTo(pim)).toEqual([]);
  expect(pim.object(objects.pebble).data.price).toBe(70);
});

it('tries a rejected password once, and never prints it', async () => {
  const { pim } = await showroom();
  const password = 'not the right one';
  const steward = await stewardOn(pim, { catalog: { password }, config: { logLevel: 'debug' } });
  const ask = () => steward.request('GET', '/objects');
  const answers = [...(await Promise.all([ask(), ask(), ask()])), await ask()];
  for (const { status, body } of answers) {
    expect(status).toBe(502);
    expect(body.error.message).toMatch(/rejected the login of "steward".*catalog\.password/);
  }
  expect(signatures(pim.requests)).toEqual(['POST /login']);
  await expect.poll(() => steward.server.stderr).toMatch(/Warning: Pimcore rejected the login/);
  const doctor = await steward.run('doctor');
  expect(doctor.stdout).toMatch(/failed +Pimcore login: Pimcore rejected/);
  expect(signatures(pim.requests)).toEqual(['POST /login', 'POST /login']);
  expect(JSON.stringify([answers, doctor, steward.server.stdout, steward.server.stderr])).not.toContain(password);
});
