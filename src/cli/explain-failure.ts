import { messageOf } from '../protocol/errors.ts';

/** The cause of a failure, with what to do where it is that SQLite's binary cannot be loaded. */
export function explainFailure(error: unknown): string {
  const message = messageOf(error);
  if (!message.includes('better_sqlite3.node')) return message;
  if (message.includes('NODE_MODULE_VERSION'))
    return `Steward was installed with another version of Node.js than this one, ${process.versions.node}. Run: npm rebuild better-sqlite3`;
  if (message.startsWith('Could not locate the bindings file'))
    return 'The install script of better-sqlite3 has not run. With npm 12, allow it by `npm install-scripts approve better-sqlite3`. Then run: npm rebuild better-sqlite3';
  return message;
}
