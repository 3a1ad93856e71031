import { expect, test } from 'vitest';
import { openShowroom, rawClient } from './raw-client.ts';

const CLASSES = '/class/collection';

test('a session ends when it is used up or expired, and two factors never start one', async () => {
  const { pim, call, logIn } = await openShowroom({ sessionRequests: 1 });
  const status = async () => (await call('GET', CLASSES)).status;
  expect([await status(), await status()]).toEqual([200, 401]);
  await logIn();
  pim.expireSessions();
  expect(await status()).toBe(401);
  pim.addUser({ username: 'ada', password: 'secret', twoFactor: true });
  expect(await logIn('ada', 'secret')).toMatchObject({ status: 200, body: { twoFactorRequired: true } });
  expect(await status()).toBe(401);
});

test('the rate limit counts down and then refuses', async () => {
  const { call } = await openShowroom({ rateLimit: { requests: 2, seconds: 600 } });
  expect((await call('GET', CLASSES)).headers.get('x-ratelimit-remaining')).toBe('0');
  const { status, headers } = await call('GET', CLASSES);
  expect(status).toBe(429);
  expect(Number(headers.get('x-ratelimit-reset'))).toBeGreaterThan(Date.now() / 1000 + 500);
});

test('only the prefix is served, and the server lists its routes', async () => {
  const { pim, get } = await openShowroom({ prefix: '/pim/api', personalization: false });
  const elsewhere = await rawClient({ ...pim, api: `${pim.url}/pimcore-studio/api` }).logIn();
  expect(elsewhere).toMatchObject({ status: 404, body: expect.stringContaining('<html>') });
  const { paths } = await get('/docs/json');
  expect(Object.keys(paths['/pim/api/data-objects/{id}'])).toEqual(['get', 'put']);
  expect(Object.keys(paths).join()).not.toContain('target-groups');
});

test('chosen requests fail, hang or are cut, before or after they take effect', async () => {
  const { pim, objects, put } = await openShowroom();
  const path = `/data-objects/${objects.pebble}`;
  const write = (price) => put(path, { editableData: { price } });
  const price = () => pim.object(objects.pebble).data.price;

  pim.interfere({ method: 'PUT', skip: 1, action: 'html' });
  expect((await write(1)).status).toBe(200);
  expect(await write(2)).toMatchObject({ status: 500, body: expect.stringContaining('<html>') });
  pim.interfere({ path, action: 'string' });
  expect(await write(2)).toMatchObject({ status: 500, body: 'Something broke' });
  expect(price()).toBe(1);

  pim.interfere({ path: /objects/, after: true, action: 'cut' });
  await expect(write(3)).rejects.toThrow();
  const hang = pim.interfere({ action: 'hang' });
  const waiting = write(4);
  await hang.reached;
  expect(price()).toBe(3);
  hang.release();
  await waiting;
  expect(price()).toBe(4);
  expect(pim.requests.map(({ status }) => status)).toEqual([200, 200, 500, 500, undefined, 200]);
});
