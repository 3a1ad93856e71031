import { execFileSync } from 'node:child_process';
import { defineConfig } from 'tsdown';

const server = defineConfig({
  name: 'server',
  entry: {
    steward: 'src/cli/start.ts',
    'draw-demo': 'demo/draw.ts',
    'page-process': 'src/internet/page-process.ts',
    'sqlite-worker': 'src/db/sqlite-worker.ts',
    'svg-process': 'src/files/svg-process.ts',
    'template-worker': 'src/templates/template-worker.ts',
  },
  outDir: 'dist/server',
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warn',
  // A build that fails leaves the last good one in place.
  clean: false,
  hash: false,
  hooks: { 'build:done': () => void execFileSync(process.execPath, ['dist/server/draw-demo.mjs']) },
});

/** What the authors of bundles import: types, and no code. */
const api = defineConfig({
  name: 'api',
  entry: { index: 'src/index.ts', browser: 'src/protocol/bundle-browser-api.ts' },
  outDir: 'dist/api',
  dts: { oxc: true },
  deps: { neverBundle: ['react'] },
  logLevel: 'warn',
  clean: false,
  hash: false,
});

export default [server, api];
