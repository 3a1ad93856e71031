import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ON_POSTGRES } from './database.ts';
import { TestSteward } from './steward.ts';

async function steward(options = {}) {
  const started = await TestSteward.start(options);
  onTestFinished(() => started.stop());
  return started;
}

function expectFailure({ code, stdout, stderr }, message) {
  expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
}

it('seeds the demo once, and only into a database that it created', async () => {
  const seeded = await steward();
  const { total } = await seeded.get('/objects');
  await seeded.kill();
  await seeded.serve();
  expect([total > 150, (await seeded.get('/objects')).total]).toEqual([true, total]);

  const empty = await steward({ serve: false });
  await empty.serve('--no-demo');
  await empty.kill();
  await empty.serve();
  expect((await empty.get('/objects')).total).toBe(0);
});

it('explains a port that is taken', async () => {
  const running = await steward({ demo: false });
  expectFailure(await running.run('serve', '--port', new URL(running.url).port), /^.*another program.*--port\.\n$/);
});

it.each([
  [['serve', '--host', '0.0.0.0'], '', /loopback/],
  [['serve', '--port', 'many'], '', /--port.*0 to 65535/],
  [['serve', '--config', 'other.yaml'], '', /other\.yaml: There is no such file/],
  [['serve'], 'langauges: [en]', /steward\.yaml: langauges: .*`languages`/],
])('refuses %j with %j before it creates anything', async (args, config, message) => {
  const idle = await steward({ serve: false });
  idle.write('steward.yaml', config);
  expectFailure(await idle.run(...args), message);
  expect(existsSync(join(idle.folder, 'steward-data'))).toBe(false);
});

it.skipIf(ON_POSTGRES)('refuses a data folder from a newer release', async () => {
  const idle = await steward({ serve: false });
  mkdirSync(join(idle.folder, 'future'));
  idle.write('future/format-version', '999\n');
  expectFailure(await idle.run('--data-dir', 'future', 'serve', '--port', '0'), /newer Steward/);
});
