import { statSync } from 'node:fs';
import { Command } from 'commander';
import { LOCAL_USER } from '../access/user.ts';
import { folderReport, refusalReport } from '../assets/folder-report.ts';
import { hasSoundFile, importFolder, tryFolder } from '../assets/import-folder.ts';
import { scanFolder } from '../assets/scan-folder.ts';
import { WITHHELD } from '../catalog/pimcore/abilities.ts';
import { StewardError } from '../protocol/errors.ts';
import { importSheet, type SheetOptions, sheetOptions } from './import-sheet.ts';
import { configOf, isFirstUse, withApp } from './with-app.ts';

interface ImportOptions extends SheetOptions {
  into?: string;
}

/** Gives the report. It fails if a file was left out, so that a script notices. */
async function importFiles(path: string, { into, dryRun = false }: ImportOptions, command: Command): Promise<string> {
  if (configOf(command).catalog) throw new StewardError('withheld', WITHHELD['add-files']);
  const folder = await scanFolder(path, into);
  const isFirst = await isFirstUse(command);
  const result =
    isFirst && (dryRun || !(await hasSoundFile(folder)))
      ? await tryFolder(undefined, folder)
      : await withApp(command, (app) =>
          dryRun ? tryFolder(app.catalog, folder) : importFolder(app, folder, { user: LOCAL_USER, source: 'import' }),
        );
  if (result.refused.length) {
    console.error(refusalReport(result));
    process.exitCode = 1;
  }
  return folderReport(folder, result, dryRun);
}

function importAny(path: string, options: ImportOptions, command: Command): Promise<string> {
  const found = statSync(path, { throwIfNoEntry: false });
  const isFolder = found?.isDirectory() ?? false;
  const flags = command.options.filter((option) => option.attributeName() in options).map(({ long }) => long);
  const stray = flags.find((flag) => flag !== '--dry-run' && (flag === '--into') !== isFolder);
  if (!found && !options.class) throw new StewardError('bad_file', `There is no file or folder ${path}.`);
  if (stray) {
    const message = `${path} is a ${isFolder ? 'folder' : 'file'}, and ${stray} is only for ${isFolder ? 'sheets' : 'folders'}.`;
    throw new StewardError('bad_request', message);
  }
  return (isFolder ? importFiles : importSheet)(path, options, command);
}

export function importCommand(): Command {
  const command = new Command('import')
    .description('create or update objects from a CSV, TSV or XLSX file, or add the files of a folder as assets')
    .argument('<path>', 'a sheet with a header row, or a folder');
  for (const option of sheetOptions()) command.addOption(option);
  return command
    .option('--into <folder>', "where a folder's files go (default: /NAME, after the folder)")
    .option('--dry-run', 'check the files and report what would change, but write nothing')
    .action(async (path, options) => console.log(await importAny(path, options, command)));
}
