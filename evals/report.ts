import { sum } from './effort.ts';
import type { Run } from './run-task.ts';

interface Totals {
  passes: number;
  attempts: number;
  toolErrors: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Report extends Totals {
  model: string;
  tasks: (Totals & { name: string; runs: Run[] })[];
}

function totalsOf(runs: readonly Run[]): Totals {
  return {
    passes: runs.filter(({ passed }) => passed).length,
    attempts: runs.length,
    toolErrors: sum(runs, ({ toolErrors }) => toolErrors.length),
    inputTokens: sum(runs, ({ inputTokens }) => inputTokens),
    outputTokens: sum(runs, ({ outputTokens }) => outputTokens),
  };
}

export function reportOf(model: string, tasks: { name: string; runs: Run[] }[]): Report {
  return {
    model,
    ...totalsOf(tasks.flatMap(({ runs }) => runs)),
    tasks: tasks.map(({ name, runs }) => ({ name, ...totalsOf(runs), runs })),
  };
}

/** A reason can quote what a model or its server wrote, which must not steer the terminal. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

export function asText(report: Report): string {
  const rows = [
    ['Task', 'Passes', 'Tool errors', 'Tokens in', 'Tokens out'],
    ...[...report.tasks, { ...report, name: 'All' }].map((row) => [
      row.name,
      `${row.passes}/${row.attempts}`,
      ...[row.toolErrors, row.inputTokens, row.outputTokens].map((amount) => amount.toLocaleString('en-US')),
    ]),
  ];
  const table = rows.map(([name = '', ...cells]) => name.padEnd(22) + cells.map((cell) => cell.padStart(13)).join(''));
  const failures = report.tasks.flatMap(({ name, runs }) =>
    [...new Set(runs.flatMap(({ reason }) => reason ?? []))].map((reason) => `${name}: ${oneLine(reason)}`),
  );
  const verdict = `${report.model} passed ${report.passes} of ${report.attempts}.`;
  return [table.join('\n'), failures.join('\n'), verdict].filter(Boolean).join('\n\n');
}
