import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { loadConfig } from '../../src/config/load-config.ts';
import { TestSteward } from '../steward.ts';
import { catalogConfig } from './catalog-config.ts';
import { showroom, stewardOn } from './connect.ts';

function reconfigure(steward, catalog) {
  const config = JSON.parse(readFileSync(join(steward.folder, 'steward.yaml'), 'utf8'));
  steward.write('steward.yaml', JSON.stringify({ ...config, catalog }));
}

const exportBrands = (steward) => steward.run('export', '--class', 'Brand', '--fields', 'name');

it.each([
  [{ type: 'akeneo' }, /catalog\.type: Expected `pimcore`/],
  [{ url: 'pim.example.com' }, /catalog\.url: Expected an address/],
  [{ url: 'https://pim.example.com/pimcore-studio' }, /with no path/],
  [{ url: 'https://me:20240501@pim.example.com' }, /not in the address/],
  [{ password: 20_240_501 }, /catalog\.password: Expected text: put it in quotes/],
  [{ password: undefined }, /catalog\.password: Give the password/],
  [{ apiPrefix: 'api' }, /catalog\.apiPrefix: Expected a path/],
  [{ pasword: '20240501' }, /catalog\.pasword: There is no such setting.*password/],
])('explains the setting %j, without the password', (setting, message) => {
  const steward = new TestSteward();
  onTestFinished(() => steward.stop());
  const catalog = catalogConfig({ url: 'https://pim.example.com', username: 'me', password: '20240501' }, setting);
  const load = () => loadConfig(steward.write('steward.yaml', JSON.stringify({ catalog })), {});
  expect(load).toThrow(message);
  expect(load).not.toThrow(/20240501/);
});

it('refuses the data of another catalogue, unless the same Pimcore has moved', async () => {
  const [{ pim }, { pim: other }] = [await showroom(), await showroom()];
  const steward = await stewardOn(pim, { serve: false });
  expect((await exportBrands(steward)).stdout).toContain('Lumo Nord');

  reconfigure(steward, undefined);
  expect((await exportBrands(steward)).stderr).toMatch(/was used with the Pimcore at.*Put `catalog` back/);
  reconfigure(steward, catalogConfig(other));
  await expect(steward.serve()).rejects.toThrow(`add \`movedFrom: ${pim.url}\``);
  expect(other.requests).toEqual([]);
  expect((await steward.run('doctor')).stdout).toMatch(/failed +Catalogue: This data folder/);

  reconfigure(steward, catalogConfig(other, { movedFrom: pim.url }));
  expect((await exportBrands(steward)).code).toBe(0);
  reconfigure(steward, catalogConfig(other));
  expect((await exportBrands(steward)).code).toBe(0);
});

it("refuses a folder that holds Steward's own catalogue", async () => {
  const { pim } = await showroom();
  const steward = await stewardOn(pim, { serve: false });
  reconfigure(steward, undefined);
  steward.write('parts.csv', 'sku\nA\n');
  expect((await steward.run('import', 'parts.csv', '--class', 'Part', '--key', 'sku')).code).toBe(0);
  reconfigure(steward, catalogConfig(pim, { movedFrom: pim.url }));
  expect((await exportBrands(steward)).stderr).toMatch(/was used with Steward's own catalogue.*--data-dir/);
});

it('imports a sheet into a class that Pimcore has, and says why it adds no class or file', async () => {
  const { pim } = await showroom();
  const steward = await stewardOn(pim, { serve: false });
  steward.write('brands.csv', 'name,country\nSolis,IT\n');
  const run = (className, ...flags) =>
    steward.run('import', 'brands.csv', '--class', className, '--key', 'name', ...flags);
  const size = pim.objects.size;
  expect(await run('Brand', '--dry-run')).toMatchObject({ code: 0, stderr: '' });
  expect((await run('Maker')).stderr).toMatch(/Pimcore Studio/);
  steward.write('photos/a.txt', 'a');
  expect((await steward.run('import', 'photos')).stderr).toMatch(/Upload files in Pimcore Studio/);
  expect(pim.objects.size).toBe(size);
  expect(await run('Brand')).toMatchObject({ code: 0, stderr: '' });
  expect((await exportBrands(steward)).stdout).toContain('Solis');
});

it('has the doctor check the login, permissions, languages and routes, and write nothing', async () => {
  const { pim } = await showroom();
  const sound = await (await stewardOn(pim, { serve: false })).run('doctor');
  expect(sound.stdout.match(/^\w+ +Pimcore \w+/gm)).toEqual(
    ['login', 'permissions', 'languages', 'search', 'routes'].map((subject) => `ok      Pimcore ${subject}`),
  );
  expect(sound.code).toBe(0);
  expect(pim.requests.filter(({ method }) => method !== 'GET').map(({ path }) => path)).toEqual(['/login']);

  const { pim: poor } = await showroom({ withoutRoutes: ['PUT /assets/{id}'] });
  Object.assign(poor.user, {
    permissions: ['objects', 'tags_search'],
    editLanguages: ['en'],
    rights: { publish: false },
  });
  const steward = await stewardOn(poor, { serve: false });
  const { code, stdout } = await steward.run('doctor');
  expect(code).toBe(1);
  expect(stdout).toMatch(/warning Pimcore permissions: .*tags_assignment \(for tagging\).*publish at the root/);
  expect(stdout).toMatch(/warning Pimcore languages: The user may not view and edit de and fr/);
  expect(stdout).toMatch(/failed +Pimcore routes: Pimcore does not list PUT \/assets\/\{id\}\./);
  poor.languages = ['en'];
  expect((await steward.run('doctor')).stdout).toMatch(/failed +Pimcore languages: Pimcore does not have de and fr/);
});

it('keeps the password out of every answer, log and stored file', async () => {
  const { pim, objects } = await showroom();
  const steward = await stewardOn(pim, { config: { database: undefined, logLevel: 'debug' } });
  await steward.request('PATCH', `/objects/${objects.tide}`, { data: { price: 5 } });
  const { paths } = await steward.get('/openapi.json');
  const routes = Object.keys(paths).filter((path) => paths[path].get && !/\{|events|export/.test(path));
  expect(routes.length).toBeGreaterThan(10);
  const said = [await steward.run('doctor'), await steward.run('backup', 'copy')];
  for (const path of routes) said.push(await (await fetch(`${steward.url}/api${path.replace(/^\/api/, '')}`)).text());
  await steward.kill('SIGTERM');
  expect((await steward.run('restore', 'copy', '--data-dir', 'restored')).code).toBe(0);
  const files = readdirSync(steward.folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && file.name !== 'steward.yaml')
    .map((file) => readFileSync(join(file.parentPath ?? file.path, file.name), 'latin1'));
  expect([JSON.stringify(said), steward.server.stderr, ...files].filter((text) => text.includes(pim.password))).toEqual(
    [],
  );
});
