import { Command, CommanderError } from 'commander';
import { wholeNumber } from '../bench/whole-number.ts';
import { messageOf } from '../src/protocol/errors.ts';
import { assertReachable, chooseProvider } from './provider.ts';
import { asText, oneLine, type Report, reportOf } from './report.ts';
import { type Run, runTask } from './run-task.ts';
import type { Task } from './task.ts';
import { chooseTasks } from './tasks/all.ts';

const EXIT = { passed: 0, failed: 1, couldNotRun: 2 };
const LONGEST_TIMEOUT = 86_400;

interface Options {
  config?: string;
  provider?: string;
  tasks?: string;
  repeat: number;
  concurrency: number;
  timeout: number;
  list?: true;
  json?: true;
}

function readOptions(): Options {
  const options = new Command('npm run eval --')
    .description('Tells whether a model can drive Steward, by running catalogue tasks on the demo.')
    .option('--config <file>', 'the file that has the provider (default: ./steward.yaml)')
    .option('--provider <name>', 'which of its providers (default: the one that Steward would use)')
    .option('--tasks <names>', 'tasks or groups, with commas between them (default: all)')
    .option('--repeat <number>', 'how often to run each task', wholeNumber, 1)
    .option('--concurrency <number>', 'how many tasks run at once', wholeNumber, 1)
    .option('--timeout <seconds>', 'after which a task has failed', wholeNumber, 600)
    .option('--list', 'print the tasks, and run none')
    .option('--json', 'print JSON')
    .exitOverride()
    .parse()
    .opts<Options>();
  if (options.timeout > LONGEST_TIMEOUT) throw new Error(`--timeout is at most ${LONGEST_TIMEOUT} seconds.`);
  return options;
}

async function evaluate(tasks: readonly Task[], options: Options, stop: AbortController): Promise<Report> {
  const { timeout, repeat } = options;
  const provider = chooseProvider(options.config, options.provider, process.env);
  await assertReachable(provider, stop.signal);

  const results = tasks.map((task) => ({ ...task, runs: [] as Run[] }));
  let done = 0;
  // Each worker takes the next run from the one iterator. All of them end, and so clean up, before an error is reported.
  const queue = (function* () {
    for (let round = 0; round < repeat; round++) yield* results;
  })();
  const work = async (): Promise<void> => {
    for (const task of queue) {
      const run = await runTask(task, provider.settings, { timeout, stopped: stop.signal });
      task.runs.push(run);
      const verdict = run.reason === null ? 'passed' : `failed. ${oneLine(run.reason)}`;
      console.error(`${++done}/${tasks.length * repeat} ${task.name} ${verdict}`);
    }
  };
  const length = Math.min(options.concurrency, tasks.length * repeat);
  await Promise.all(Array.from({ length }, () => work().catch((error) => stop.abort(error))));
  stop.signal.throwIfAborted();
  return reportOf(provider.settings.model, results);
}

async function main(): Promise<number> {
  const options = readOptions();
  const tasks = chooseTasks(options.tasks);
  if (options.list) {
    const listed = tasks.map(({ name, agent, request }) => ({ name, agent, request }));
    console.log(
      options.json ? JSON.stringify(listed) : listed.map(({ name, request }) => name.padEnd(22) + request).join('\n'),
    );
    return EXIT.passed;
  }
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'])
    process.on(name, () => stop.abort(new Error('The evaluation was stopped.')));
  const report = await evaluate(tasks, options, stop);
  console.log(options.json ? JSON.stringify(report) : asText(report));
  return report.passes === report.attempts ? EXIT.passed : EXIT.failed;
}

process.exitCode = await main().catch((error: unknown) => {
  if (error instanceof CommanderError) return error.exitCode ? EXIT.couldNotRun : EXIT.passed;
  console.error(oneLine(messageOf(error)));
  return EXIT.couldNotRun;
});
