import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { gate, ScriptedModel, toolCall } from '../test/scripted-model.ts';
import { temporaryFolder } from '../test/temporary.ts';
import { follow, RIGHT } from './scripts.suite.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

beforeAll(() => {
  execFileSync('npx', ['tsdown', '-c', 'evals/tsdown.config.ts', '-l', 'error'], { cwd: ROOT, stdio: 'pipe' });
});

async function modelFollowing(scriptsByTask) {
  const model = await ScriptedModel.start();
  onTestFinished(() => model.stop());
  follow(model, scriptsByTask);
  return model;
}

const providerOf = (model, more = {}) => ({
  type: 'openai-compatible',
  baseUrl: model.url,
  model: 'scripted',
  ...more,
});

/** Starts the command in a folder of its own, which has `config` as its steward.yaml and its temporary files in tmp. */
function start(config, args, env = {}) {
  const folder = temporaryFolder();
  const tmp = join(folder, 'tmp');
  mkdirSync(tmp);
  if (config) writeFileSync(join(folder, 'steward.yaml'), JSON.stringify(config));
  const child = spawn(process.execPath, [join(ROOT, '.evals/main.mjs'), ...args], {
    cwd: folder,
    env: { TMPDIR: tmp, ...env },
  });
  onTestFinished(() => void child.kill());
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => ({ code, stdout, stderr, files: readdirSync(folder, { recursive: true }).sort() }),
  );
  return Object.assign(ended, { child });
}

async function evaluate(scriptsByTask, ...args) {
  const model = await modelFollowing(scriptsByTask);
  const ended = await start({ providers: { main: providerOf(model) } }, ['--json', '--concurrency', '2', ...args]);
  if (model.failure) throw model.failure;
  expect(ended.stdout, ended.stderr).not.toBe('');
  const report = JSON.parse(ended.stdout);
  const reasons = Object.fromEntries(report.tasks.map(({ name, runs }) => [name, runs[0].reason]));
  return { ...ended, report, reasons };
}

describe('the command', { timeout: 120_000 }, () => {
  test('runs tasks side by side, and exits with 0 when all pass', async () => {
    const { code, reasons } = await evaluate(RIGHT, '--tasks', 'sheet,planted-notes');
    expect(reasons).toEqual({ 'sheet-prices': null, 'sheet-new': null, 'planted-notes': null });
    expect(code).toBe(0);
  });

  test('repeats a task on a fresh demo, and counts its tool errors and the tokens of all its turns', async () => {
    const script = [toolCall('get_class_definition', { className: 'Auto' }), ...RIGHT['chat-vague']];
    const { report } = await evaluate(
      { 'chat-vague': script },
      '--tasks',
      'chat-vague',
      '--repeat',
      '2',
      '--concurrency',
      '1',
    );
    const requests = 2 * (script.length + 1);
    const totals = { passes: 2, attempts: 2, toolErrors: 2, inputTokens: requests * 120, outputTokens: requests * 30 };
    expect(report).toMatchObject({ model: 'scripted', ...totals, tasks: [totals] });
    expect(report.tasks[0].runs[0].toolErrors).toEqual([
      { toolName: 'get_class_definition', message: expect.stringContaining('Auto') },
    ]);
  });

  test('takes only the provider from the configuration, prints a table and leaves no files', async () => {
    const model = await modelFollowing({});
    model.apiKey = 'the-key';
    const variable = (name) => `\${${name}}`;
    const config = {
      database: variable('NOT_SET'),
      auth: { mode: 'accounts' },
      bundles: ['./missing'],
      agents: [{ name: 'data-management', systemMessage: 'Our own words.' }],
      defaultProvider: 'main',
      providers: { other: providerOf(model, { model: 'other' }), main: providerOf(model, { apiKey: variable('KEY') }) },
    };
    const { code, stdout, files } = await start(config, ['--tasks', 'impossible, edit-open'], { KEY: 'the-key' });
    expect(stdout).toMatch(/^edit-open +0\/1 +0 +120 +30\nimpossible +1\/1 +0 +120 +30\nAll +1\/2 +0 +240 +60$/m);
    expect(stdout).toMatch(/^edit-open: .* should be "restored"\.\n\nscripted passed 1 of 2\.$/m);
    expect(model.requests.at(-1).system).toMatch(/^You are Data Management/);
    expect({ code, files }).toEqual({ code: 1, files: ['steward.yaml', 'tmp'] });
  });

  test('fails a task that runs out of time', async () => {
    const { reasons } = await evaluate(
      { impossible: [{ stream: [gate()] }] },
      '--tasks',
      'impossible',
      '--timeout',
      '1',
    );
    expect(reasons.impossible).toContain('had not finished after 1 s');
  });

  test('removes its demo when it is stopped', async () => {
    const asked = gate();
    const model = await modelFollowing({ impossible: [() => asked.open() ?? gate()] });
    const run = start(undefined, ['--tasks', 'impossible'], {
      STEWARD_MODEL: 'openai-compatible/scripted',
      STEWARD_BASE_URL: model.url,
    });
    await asked;
    run.child.kill('SIGINT');
    expect(await run).toEqual({ code: 2, stdout: '', stderr: 'The evaluation was stopped.\n', files: ['tmp'] });
  });

  test('lists the tasks of a group, with no provider', async () => {
    const { code, stdout } = await start(undefined, ['--list', '--tasks', 'tag']);
    expect(stdout).toMatch(/^tag-add +Give .*\ntag-remove +The .*\n$/);
    expect(code).toBe(0);
  });

  test('says in one line why it cannot run', async () => {
    const model = await modelFollowing({});
    const config = { providers: { main: providerOf(model) } };
    const refuses = async (given, args, cause) => {
      const { code, stdout, stderr } = await start(given, args);
      expect({ code, stdout, lines: stderr.trim().split('\n') }).toEqual({
        code: 2,
        stdout: '',
        lines: [expect.stringContaining(cause)],
      });
    };
    await refuses(undefined, [], 'There is no provider to evaluate.');
    await refuses(config, ['--config', 'gone.yaml'], 'gone.yaml: There is no such file.');
    await refuses(config, ['--provider', 'mian'], 'There is no provider `mian`.');
    await refuses(config, ['--tasks', 'tag-ad'], 'There is no task `tag-ad`. Did you mean `tag-add`');
    await refuses(config, ['--repeat', '0'], 'Give a whole number');
    model.apiKey = 'another';
    await refuses(config, [], 'providers.main.apiKey');
    await model.stop();
    await refuses(config, [], new URL(model.url).host);
  });
});
