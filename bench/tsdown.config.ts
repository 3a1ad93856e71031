import { defineConfig } from 'tsdown';

// Node 20 runs no TypeScript. The bundle lies as deep as `test/`, whose helpers find the built command from there.
export default defineConfig({
  entry: ['main.ts', 'report-cpu.ts', 'report-peak.ts', 'sdk-server.ts'],
  outDir: '../.bench',
  platform: 'node',
  deps: { skipNodeModulesBundle: true },
});
