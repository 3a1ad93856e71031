import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { LOCAL_USER } from '../access/user.ts';
import { loadConfig } from '../config/load-config.ts';
import { schemaOf } from '../imports/map-columns.ts';
import { planImport } from '../imports/plan.ts';
import { type Spelling, withAdvice } from '../imports/questions.ts';
import { importReport } from '../imports/report.ts';
import { checkFirstImport, runImport } from '../imports/run-import.ts';
import { surveyFile } from '../imports/survey-file.ts';
import { StewardError } from '../protocol/errors.ts';
import { ColumnType, ImportRequest } from '../protocol/imports.ts';
import { describeIssues } from '../protocol/zod-issues.ts';
import { ProgressBar } from './progress-bar.ts';
import { isFirstUse, withApp } from './with-app.ts';

type Pairs = Record<string, string>;

export interface SheetOptions extends Pick<ImportRequest, 'mode' | 'decimal' | 'dateOrder' | 'sheet' | 'encoding'> {
  class?: string;
  key?: string;
  match?: string;
  map?: Pairs;
  type?: Pairs;
  formula?: Pairs;
  dryRun?: boolean;
}

const word = (text: string): string => (/^\w+$/.test(text) ? text : JSON.stringify(text));
const FLAGS: Spelling = {
  option: (name, value) => `--${name === 'dateOrder' ? 'date-order' : name} ${word(value)}`,
  mapping: (column, path) => `--map ${word(`${column}=${path}`)}`,
};

/** A header or a formula can hold `=`, and a field path or a type cannot, which says where to divide. */
function pairOption(flags: string, description: string, divide: 'indexOf' | 'lastIndexOf'): Option {
  return new Option(flags, `${description}; repeatable`).argParser((text, earlier: Pairs = {}): Pairs => {
    const at = text[divide]('=');
    const name = text.slice(0, at).trim();
    if (at < 1) throw new InvalidArgumentError(`Write it as ${flags.replace(/[<>]/g, '')}.`);
    if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is named twice.`);
    return { ...earlier, [name]: text.slice(at + 1).trim() };
  });
}

export function sheetOptions(): Option[] {
  const { mode, decimal, dateOrder } = ImportRequest.shape;
  return [
    new Option('--class <name>', 'the class of the objects; a new name creates it from the columns'),
    new Option('--key <column>', "the column that holds each object's key"),
    new Option('--match <field>', 'find objects by this field instead of their key'),
    new Option('--mode <mode>', 'whether to update, create or do both (default: upsert)').choices(
      mode.unwrap().options,
    ),
    pairOption('--map <column=field>', 'the field path for a column, or none to leave it out', 'lastIndexOf'),
    pairOption('--type <column=type>', `for a new class: ${ColumnType.options.join(', ')}`, 'lastIndexOf'),
    pairOption('--formula <field=formula>', "compute a field from the row's cells", 'indexOf'),
    new Option('--decimal <mark>', 'the decimal mark in numbers like 1,234').choices(decimal.unwrap().options),
    new Option('--date-order <order>', 'the order in dates like 01/02/2024').choices(dateOrder.unwrap().options),
    new Option('--sheet <name>', 'the worksheet, in a workbook that has several'),
    new Option('--encoding <name>', "a text file's encoding, such as windows-1252 (default: a guess)"),
  ];
}

function requestOf({ class: className, key, match, map, type, formula, ...others }: SheetOptions): ImportRequest {
  if (className === undefined || key === undefined) {
    const message = 'A sheet needs --class NAME and --key COLUMN. To add files as assets, name their folder instead.';
    throw new StewardError('bad_request', message);
  }
  const named = { className, keyColumn: key, matchField: match, mapping: map, types: type, formulas: formula };
  const { data, error } = ImportRequest.safeParse({ ...others, ...named });
  if (error) throw new StewardError('bad_request', describeIssues(error.issues));
  return data;
}

async function run(path: string, options: SheetOptions, command: Command, bar: ProgressBar): Promise<string> {
  const request = requestOf(options);
  const isDryRun = options.dryRun ?? false;
  const survey = await surveyFile({ path, name: basename(path) }, request, (share) => bar.show('Reading', share));
  const onRead = (share: number): void => bar.show('Preparing', share);

  const { config } = command.optsWithGlobals<{ config?: string }>();
  if (await isFirstUse(command)) {
    const plan = planImport(
      survey,
      request,
      { classes: [], languages: loadConfig(config, process.env).languages },
      false,
    );
    const result = await checkFirstImport(plan, (share) => bar.show('Checking', share));
    if (isDryRun) return importReport(plan, result, isDryRun);
  }

  return withApp(command, async (app) => {
    const plan = planImport(survey, request, await schemaOf(app.catalog), false);
    const onWritten = (share: number): void => bar.show('Writing', share);
    const result = await runImport(app, plan, { user: LOCAL_USER, source: 'import' }, { isDryRun, onRead, onWritten });
    return importReport(plan, result, isDryRun);
  });
}

/** Gives the report. */
export async function importSheet(path: string, options: SheetOptions, command: Command): Promise<string> {
  const bar = new ProgressBar();
  try {
    return await run(path, options, command, bar);
  } catch (error) {
    throw withAdvice(error, FLAGS);
  } finally {
    bar.clear();
  }
}
