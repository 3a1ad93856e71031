import { describe, expect, it, onTestFinished } from 'vitest';
import { StudioClient } from '../../src/catalog/pimcore/client.ts';
import { PimcoreSettings } from '../../src/config/catalog-settings.ts';
import { catalogConfig } from './catalog-config.ts';
import { showroom, stewardOn, writesTo } from './connect.ts';

function clientOn(pim, settings = {}) {
  const client = StudioClient.open(PimcoreSettings.parse(catalogConfig(pim, settings)));
  onTestFinished(() => client.close());
  return client;
}

const failure = (request) =>
  request.then(
    () => expect.unreachable(),
    ({ code, message }) => `${code}: ${message}`,
  );
const logins = (pim) => pim.requests.filter(({ path }) => path === '/login');
const times = (count, work) => Promise.all(Array.from({ length: count }, work));

describe('the session', () => {
  it('is renewed once for all the requests that find it expired', async () => {
    const { pim, objects } = await showroom();
    const client = clientOn(pim);
    await times(20, () => client.get('/settings'));
    pim.expireSessions();
    const write = client.write('PUT', `/data-objects/${objects.tide}`, { data: { editableData: { price: 5 } } });
    await Promise.all([write, times(20, () => client.get('/settings'))]);
    expect(logins(pim)).toHaveLength(2);
    expect(pim.object(objects.tide).data.price).toBe(5);
  });

  it('is not renewed for ever where cookies do not work', async () => {
    const { pim } = await showroom({ sessionRequests: 0 });
    expect(await failure(clientOn(pim).get('/settings'))).toMatch(/^catalog: .*passes cookies on/);
    expect(logins(pim)).toHaveLength(2);
  });

  it('tries a password that was changed meanwhile only once', async () => {
    const { pim } = await showroom();
    const client = clientOn(pim);
    await client.get('/settings');
    pim.user.password = 'a new one';
    pim.expireSessions();
    for (const _ of [1, 2])
      await times(10, () => expect(client.get('/settings')).rejects.toThrow(/rejected the login/));
    expect(logins(pim).map(({ status }) => status)).toEqual([200, 401]);
  });

  it.each([
    ['cut', /broke before it had answered/],
    ['html', /web page instead of data \(status 500\)/],
    [{ status: 500, body: { message: 'Bad request: correct horse 7 staples' } }, /POST \/login with status 500\. Run/],
  ])('is tried again after a login that ended in %j', async (action, message) => {
    const { pim } = await showroom();
    const client = clientOn(pim);
    pim.interfere({ path: '/login', action });
    expect(await failure(client.get('/settings'))).toMatch(message);
    expect(await client.get('/settings')).toHaveProperty('validLanguages');
  });

  it('says what to do about two-factor login and a wrong prefix', async () => {
    const { pim } = await showroom({ prefix: '/studio/api' });
    expect(await failure(clientOn(pim).get('/settings'))).toMatch(
      /^catalog: There is no Studio API.*catalog\.apiPrefix/,
    );
    pim.user.twoFactor = true;
    const client = clientOn(pim, { apiPrefix: '/studio/api/' });
    expect(await failure(client.get('/settings'))).toMatch(/^catalog: .*without two-factor login/);
  });

  it.each(['/login', '/settings'])('follows no redirect of %s', async (path) => {
    const [{ pim }, { pim: other }] = [await showroom(), await showroom()];
    pim.interfere({ path, action: { status: 307, headers: { location: `${other.api}${path}?ticket=1` } } });
    const message = await failure(clientOn(pim).get('/settings'));
    expect(message).toContain(`a redirect to ${other.url}, and`);
    expect(other.requests).toEqual([]);
  });
});

it.each([
  [403, { message: 'No right', errorKey: 'error_x' }, /^forbidden: .*: No right\.$/],
  [404, { message: '' }, /^not_found: Pimcore answered PUT \/tags\/1 with status 404\./],
  [409, { message: 'Taken', errorKey: 'error_element_exists' }, /^invalid_value: .*: Taken\.$/],
  [422, { message: 'Bad', violations: [{ propertyPath: 'key', message: 'Blank.' }] }, /: Bad; key: Blank\.$/],
  [422, { message: 'Expected a value', position: 3, query: 'a =' }, /^bad_filter: .*: Expected a value\.$/],
  [500, { message: 'Not saved', detail: '#0 /var/www/a.php' }, /^invalid_value: .*: Not saved\.$/],
  [500, { message: 'Oops in /var/www/a.php:3\nStack trace:\n#0 main' }, /: Oops\.$/],
  [500, '"A bare string"', /^invalid_value: .*: A bare string\.$/],
  [500, '<html>#0 /var/www/a.php</html>', /^catalog: .*a web page instead of data \(status 500\)\. Look in [^#]*$/],
  [200, '<html>Maintenance</html>', /^catalog: .*a web page instead of data/],
  [504, { error: 'Gateway' }, /^catalog: .*status 504: Gateway\./],
])('explains the answer %i %j, and does not repeat the write', async (status, body, message) => {
  const { pim } = await showroom();
  pim.interfere({ method: 'PUT', action: { status, body } });
  expect(await failure(clientOn(pim).write('PUT', '/tags/1', { name: 'x' }))).toMatch(message);
  expect(writesTo(pim)).toHaveLength(1);
});

it('gives up on a request that hangs', async () => {
  const { pim } = await showroom();
  const client = clientOn(pim, { timeoutSeconds: 0.2 });
  pim.interfere({ action: 'hang' });
  expect(await failure(client.get('/settings'))).toMatch(/^catalog: .*within 0\.2 s.*catalog\.timeoutSeconds/);
});

describe('the rate limit', () => {
  const refused = (pim) => pim.requests.filter(({ status }) => status === 429);

  it('is kept by its headers', async () => {
    const { pim } = await showroom({ rateLimit: { requests: 12, seconds: 1 } });
    const client = clientOn(pim);
    await times(25, () => client.get('/settings'));
    expect(refused(pim)).toEqual([]);
  });

  it('is waited for when another program has used it up', async () => {
    const { pim } = await showroom({ rateLimit: { requests: 3, seconds: 2 } });
    await times(2, () => clientOn(pim).get('/settings'));
    expect(refused(pim).length).toBeLessThanOrEqual(2);
    expect(pim.requests.filter(({ path, status }) => path === '/settings' && status === 200)).toHaveLength(2);
  });

  it.each([
    ['0', 5, /in 1 min/],
    ['3600', 1, /in 60 min/],
  ])('is not waited for without end, at Retry-After %s', async (seconds, tries, message) => {
    const { pim } = await showroom();
    pim.interfere({ path: '/settings', times: 99, action: { status: 429, headers: { 'retry-after': seconds } } });
    expect(await failure(clientOn(pim).get('/settings'))).toMatch(message);
    expect(refused(pim)).toHaveLength(tries);
  });

  it('leaves people a share during background work, whose waiting ends on closing', async () => {
    const { pim } = await showroom({ rateLimit: { requests: 50, seconds: 600 } });
    const client = clientOn(pim);
    const background = Promise.allSettled(Array.from({ length: 60 }, () => client.inBackground().get('/settings')));
    await expect.poll(() => pim.requests.length, { timeout: 20_000 }).toBeGreaterThanOrEqual(40);
    await times(5, () => client.get('/class/collection'));
    client.close();
    const reasons = (await background).flatMap(({ reason }) => reason?.message ?? []);
    expect(reasons.length).toBeGreaterThanOrEqual(16);
    expect(new Set(reasons)).toEqual(new Set(['Steward is stopping, and no longer waits for Pimcore.']));
    expect(refused(pim)).toEqual([]);
  });

  it('has at most six requests under way, and closing ends those too', async () => {
    const { pim } = await showroom();
    const client = clientOn(pim);
    pim.interfere({ path: '/settings', times: 99, action: 'hang' });
    const messages = times(30, () => failure(client.get('/settings')));
    await expect.poll(() => pim.requests.length, { timeout: 20_000 }).toBeGreaterThanOrEqual(7);
    client.close();
    expect(new Set(await messages).size).toBe(1);
    expect(pim.requests).toHaveLength(7);
  });
});

it('starts while Pimcore is out of reach, says so, and works once it is back', async () => {
  const { pim } = await showroom();
  const outage = pim.interfere({ times: Number.POSITIVE_INFINITY, action: 'cut' });
  const steward = await stewardOn(pim);
  await expect.poll(() => steward.server.stderr, { timeout: 20_000 }).toMatch(/Warning: The connection to Pimcore/);
  expect((await steward.request('GET', '/objects')).status).toBe(502);
  outage.remove();
  expect((await steward.get('/objects', { className: 'Brand' })).total).toBe(2);
  expect(await steward.get('/demo')).toEqual({ elements: 0 });
  expect(writesTo(pim)).toEqual([]);

  await pim.close();
  const { code, stderr } = await steward.run('export', '--class', 'Lamp');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/cannot be reached \(ECONNREFUSED\).*catalog\.url/)]);
});

it('says what landed of a write that failed half way, and undoes that', async () => {
  const { pim, objects } = await showroom();
  const steward = await stewardOn(pim);
  const prices = () => [objects.pebble, objects.orbit].map((id) => pim.object(id).data.price);
  pim.interfere({ method: 'PUT', path: `/data-objects/${objects.orbit}`, action: 'string' });
  steward.write('prices.csv', 'sku,price\nPEB,60\nORB,330\n');
  const run = await steward.run('import', 'prices.csv', '--class', 'Lamp', '--key', 'sku', '--match', 'sku');
  expect([run.code, run.stderr]).toEqual([1, expect.stringMatching(/1 of 2 changes landed.*Something broke/)]);
  expect(prices()).toEqual([60, 320]);
  const [proposal] = (await steward.get('/proposals')).items;
  expect(proposal.status).toBe('failed');
  await steward.post(`/proposals/${proposal.id}/undo`);
  expect(prices()).toEqual([59.5, 320]);
});

it('stops at once while a request waits for Pimcore', async () => {
  const { pim } = await showroom();
  const steward = await stewardOn(pim, { config: { shutdownSeconds: 600 }, catalog: { timeoutSeconds: 300 } });
  const hang = pim.interfere({ path: '/tags', action: 'hang' });
  const waiting = steward.request('GET', '/tags');
  await hang.reached;
  await steward.kill('SIGTERM');
  expect((await waiting).body.error.message).toMatch(/Steward is stopping/);
  expect(steward.server.process.exitCode).toBe(0);
});
