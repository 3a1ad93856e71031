import { Command } from 'commander';
import { VERSION } from '../config/package.ts';
import { backupCommand, restoreCommand } from './backup-commands.ts';
import { doctorCommand } from './doctor-command.ts';
import { explainFailure } from './explain-failure.ts';
import { exportCommand } from './export-command.ts';
import { importCommand } from './import-command.ts';
import { moveCommand } from './move-command.ts';
import { serveCommand } from './serve-command.ts';
import { userCommand } from './user-command.ts';

const program = new Command('steward')
  .description('An AI assistant for product data, whose every change is reviewed and can be undone.')
  .version(VERSION)
  .option('--data-dir <folder>', 'where everything is stored', './steward-data')
  .option('--config <file>', 'the configuration file (default: ./steward.yaml, if there is one)')
  .configureHelp({ showGlobalOptions: true });

for (const command of [
  serveCommand(),
  importCommand(),
  exportCommand(),
  userCommand(),
  backupCommand(),
  restoreCommand(),
  doctorCommand(),
  moveCommand(),
])
  program.addCommand(command.copyInheritedSettings(program));

try {
  await program.parseAsync();
} catch (error) {
  console.error(explainFailure(error));
  process.exitCode = 1;
}
