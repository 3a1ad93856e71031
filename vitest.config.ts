import { defineConfig } from 'vitest/config';
import { findPostgres } from './test/postgres-server.ts';

const ONLY_POSTGRES = '{src,test}/**/*.postgres.test.ts';

/** The suites that use a database, less those that only need one to start. */
const ON_BOTH = [
  'demo/{seed,removal/demo}',
  'src/{assets/add-files,catalog/embedded/embedded-catalog,classes/class-editor,http/routes/proposals}',
  'src/{imports/draft-import,imports/round-trip,imports/run-import,models/registry,uploads/uploads}',
  'src/proposals/{amend,apply,delete,propose,remote/remote,selection,undo}',
  'src/tools/{data-objects-read/group,data-objects-write,tags}',
  'test/{agent-tools,attachments,basic-mode,chats,context-window,generate,questions,restarts,switching,turns}',
  'test/{asset-tools,assets,documents,five-kinds,objects,review,tags,templates,tool-groups}',
  'test/{agent-settings,export,http,import-command,import-folder,providers}',
  'test/pimcore/{crash,set-up}',
  'test/{bundle-tools,four-eyes,logins,mcp-server,roles,single-sign-on,usage}',
].map((names) => `${names}.test.ts`);

const sqlite = { name: 'sqlite', include: ['{src,web,demo,test,chaos,evals}/**/*.test.ts'], exclude: [ONLY_POSTGRES] };
const postgres = {
  name: 'postgres',
  include: [...ON_BOTH, ONLY_POSTGRES],
  env: { TEST_DATABASE: 'postgres' },
  globalSetup: 'test/postgres-setup.ts',
};

/** The proposal suite once more, on the stand-in for Pimcore. */
const pimcore = {
  name: 'pimcore',
  include: ['src/proposals/{amend,apply,propose,selection,undo}.test.ts', 'test/five-kinds.test.ts'],
  env: { TEST_CATALOG: 'pimcore' },
};

function hasPostgres(): boolean {
  if (findPostgres()) return true;
  const cause = 'PostgreSQL is not installed. Install it, and put its initdb on PATH.';
  if (process.env.CI === 'true') throw new Error(`THE POSTGRESQL TESTS CANNOT RUN: ${cause}`);
  console.error(`\n*** THE POSTGRESQL TESTS ARE SKIPPED: ${cause} ***\n`);
  return false;
}

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [sqlite, pimcore, ...(hasPostgres() ? [postgres] : [])].map((test) => ({
      extends: true,
      test,
    })),
  },
});
