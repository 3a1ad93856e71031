// `node scripts/ensure.mjs install|build|prepare` installs, and builds, only what is missing or older than its sources.
// Node 12 must be able to parse this file, to get as far as the check of its version.
import '../src/cli/check-node.mjs';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = ['src', 'web', 'demo', 'package-lock.json', 'tsdown.config.ts', 'vite.config.ts'];
const goal = process.argv[2];

function modified(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => modified(join(path, name))));
}

function npm(command) {
  // Standard output is kept for Steward's own.
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status || 1);
}

// `prepare` builds for `npm pack` and for an install from a git URL. npm also runs it after `npm ci`, which needs no build.
if (goal === 'prepare' && process.env.npm_command === 'ci') process.exit();

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.error('Installing dependencies. The first time, this can take a few minutes.');
  npm('ci --include=dev --no-audit');
}

const built = Math.min(modified('dist/server/steward.mjs'), modified('dist/web/index.html'));
if (goal !== 'install' && built < Math.max(...SOURCES.map(modified))) {
  console.error('Building Steward.');
  npm('run --silent build');
}
