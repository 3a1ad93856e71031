import { execSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { init, parse } from 'es-module-lexer';
import { expect, it } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { COMMAND } from './steward.ts';
import { temporaryFolder } from './temporary.ts';

await init;
const [pack] = JSON.parse(execSync('npm pack --dry-run --ignore-scripts --json', { encoding: 'utf8' }));
const packed = pack.files.map(({ path }) => path);
const importsOf = (path) => parse(readFileSync(path, 'utf8'))[0].filter(({ n }) => n);

it('packs the command, its workers, the interface, the presets and the demo, and no test or source', () => {
  const entries = [manifest.bin, manifest.exports, manifest.imports].flatMap(Object.values).map(posix.normalize);
  const others = ['LICENSE', 'dist/web/index.html', 'dist/demo/red-estate.jpg', 'presets/agents/data-management.yaml'];
  expect(packed).toEqual(expect.arrayContaining([...entries, ...others]));
  const allowed = /^(dist\/|docs\/|examples\/|presets\/|LICENSE$|README\.md$|package\.json$)/;
  expect(packed.filter((path) => !allowed.test(path) || /\.(test|spec|suite)\.|\.(tsx?|map)$/.test(path))).toEqual([]);
});

it('imports only what it packs, what Node has, and its dependencies', () => {
  const modules = packed.filter((path) => /^dist\/(server|api)\/.*\.mjs$/.test(path));
  expect(modules).toContain('dist/server/main.mjs');
  const isThere = (name, path) =>
    name.startsWith('.')
      ? packed.includes(posix.join(path, '..', name))
      : isBuiltin(name) || name.match(/^(@[^/]+\/)?[^/]+/)[0] in manifest.dependencies;
  const missing = modules.flatMap((path) => importsOf(path).flatMap(({ n }) => (isThere(n, path) ? [] : [n])));
  expect(missing).toEqual([]);
});

function runAs(version) {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  return spawnSync(process.execPath, ['--import', pretend, COMMAND, '--version'], { encoding: 'utf8' });
}

it.each(['18.20.4', '20.18.3', '21.7.3', '22.11.0'])('explains in one line that Node %s will not do', (version) => {
  const stderr = expect.stringMatching(new RegExp(`^Steward needs Node.js 20.19 .* this is ${version}.*\n$`));
  expect(runAs(version)).toMatchObject({ status: 1, stdout: '', stderr });
});

it.each(['20.19.0', '22.12.0', '24.0.0'])('starts on Node %s', (version) => {
  expect(runAs(version)).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

it.each([
  ['was built for another Node', 'using\\nNODE_MODULE_VERSION 108', undefined, 'another version of Node'],
  ['was never built', 'not found', 'MODULE_NOT_FOUND', 'install script of better-sqlite3 has not run'],
])('explains in one line that the binary of SQLite %s', (_, fault, code, cause) => {
  const refuse = `data:text/javascript,const { dlopen } = process;
    process.dlopen = (module, file) => {
      if (!file.endsWith('better_sqlite3.node')) return dlopen(module, file);
      throw Object.assign(new Error(file + ' ${fault}'), { code: '${code}' });
    }`;
  const args = ['--import', refuse, COMMAND, 'serve', '--port', '0'];
  const stderr = expect.stringMatching(new RegExp(`^.*${cause}.*npm rebuild better-sqlite3\n$`));
  expect(
    spawnSync(process.execPath, args, { encoding: 'utf8', cwd: temporaryFolder(), timeout: 30_000 }),
  ).toMatchObject({
    status: 1,
    stderr,
  });
});

it('loads nothing before it has checked the version of Node', () => {
  expect(importsOf(COMMAND).map(({ n, d }) => [n, d >= 0 ? 'dynamic' : 'static'])).toEqual([['./main.mjs', 'dynamic']]);
});
