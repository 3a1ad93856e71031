import { Command, Option } from 'commander';
import { firstLoad, typing } from './browser.ts';
import { bulk } from './bulk.ts';
import { bulkOnPostgres } from './bulk-postgres.ts';
import { crowd } from './crowd.ts';
import { median, type Sample, timed } from './measure.ts';
import { pimcore } from './pimcore.ts';
import { refusals } from './refusals.ts';
import { cpu, latency } from './streaming.ts';
import { prompts, tokens } from './tokens.ts';
import { wholeNumber } from './whole-number.ts';

const BENCHMARKS = [cpu, latency, tokens, bulk, typing, firstLoad, prompts, bulkOnPostgres, crowd, refusals, pimcore];
const RUNS = 3;
const NAMES = BENCHMARKS.flatMap(({ rows }) => Object.keys(rows));

const rounded = (value: number): number => Number(value.toPrecision(4));

function summarize(samples: readonly Sample[]): Sample & { ratio: number | null } {
  const steward = median(samples.map((sample) => sample.steward));
  const baselines = samples.flatMap(({ baseline }) => baseline ?? []);
  if (!baselines.length) return { ratio: null, steward: rounded(steward), baseline: null };
  const baseline = median(baselines);
  return { ratio: rounded(steward / baseline), steward: rounded(steward), baseline: rounded(baseline) };
}

const options = new Command('npm run bench --')
  .description('Measures the built product beside its baselines.')
  .addOption(new Option('--rows <names...>', 'the rows to measure').choices(NAMES).default(NAMES, 'all'))
  .option('--runs <number>', `how many runs each median is taken from (default: ${RUNS}, or 1 for some)`, wholeNumber)
  .option('--json', 'print an array of {name, ratio, steward, baseline, unit}')
  .parse()
  .opts<{ rows: string[]; runs?: number; json?: true }>();

const results = [];
for (const { rows, lacks, runsOnce, run } of BENCHMARKS) {
  const wanted = Object.entries(rows).filter(([name]) => options.rows.includes(name));
  const names = wanted.map(([name]) => name);
  if (!wanted.length) continue;
  if (lacks) {
    console.error(`Left out, since ${lacks} is not installed: ${names.join(', ')}`);
    continue;
  }
  const runs: Record<string, Sample>[] = [];
  const times = options.runs ?? (runsOnce ? 1 : RUNS);
  while (runs.length < times) {
    const { ms, result } = await timed(() => run(names));
    runs.push(result);
    console.error(`Run ${runs.length} of ${times}, ${Math.round(ms / 1000)} s: ${names.join(', ')}`);
  }
  for (const [name, row] of wanted)
    results.push({ name, ...summarize(runs.map((each) => each[name] as Sample)), ...row });
}

if (options.json) console.log(JSON.stringify(results.map(({ atMost, ...result }) => result)));
else {
  const lines = results.map(({ name, steward, baseline, unit, ratio, atMost }) => {
    const holds = atMost === null ? null : (ratio ?? steward) <= atMost;
    return [name, { steward, baseline, unit, ratio, 'at most': atMost, holds }];
  });
  console.table(Object.fromEntries(lines));
}
