import { Command } from 'commander';
import { StewardError } from '../protocol/errors.ts';
import { configOf } from './with-app.ts';

function sqliteFolder(command: Command): string {
  if (!configOf(command).database) return command.optsWithGlobals<{ dataDir: string }>().dataDir;
  throw new StewardError(
    'bad_setting',
    'With the setting `database`, all data and files are in PostgreSQL. Back it up with pg_dump and restore it with pg_restore. docs/backups.md has the commands, which leave the secrets out.',
  );
}

/** Lets the work clear away its temporary files when it is told to stop. */
function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stop.abort());
  return stop.signal;
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('write the databases and the files, without provider keys, into one file; Steward can keep running')
    .argument('<file>', 'the file to write; an older one is replaced only by a complete one')
    .action(async (file: string, _, command: Command) => {
      const { backUp } = await import('../backups/back-up.ts');
      const bytes = await backUp(sqliteFolder(command), file, stopSignal());
      const megabytes = (bytes / 1024 / 1024).toLocaleString('en-US', { maximumSignificantDigits: 3 });
      console.log(`Wrote ${file} (${megabytes} MB). It holds no provider key, and not the configuration file.`);
    });
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('check a backup, and fill a new or empty data folder from it')
    .argument('<file>', 'a file that `steward backup` wrote')
    .action(async (file: string, _, command: Command) => {
      const { restore } = await import('../backups/restore.ts');
      const dataDir = sqliteFolder(command);
      const { createdAt } = await restore(file, dataDir, stopSignal());
      console.log(`Restored the backup of ${createdAt.slice(0, 16).replace('T', ' ')} UTC into ${dataDir}.`);
      console.log('Provider keys that were saved in Settings must be entered again, and everyone must log in again.');
    });
}
