export interface Sample {
  steward: number;
  baseline: number | null;
}

/** Rows that share their setting up. One run gives a sample for each wanted row. */
export interface Benchmark {
  /** `atMost` bounds the ratio or, in a row with no baseline, the figure itself. */
  rows: Record<string, { unit: string; atMost: number | null }>;
  /** A program that it needs, and that is not installed. */
  lacks?: string;
  /** For counts, which do not vary, and for slow rows that are held to no ratio. `--runs` overrides it. */
  runsOnce?: true;
  run(wanted: readonly string[]): Promise<Record<string, Sample>>;
}

export async function timed<Result>(work: () => Result): Promise<{ ms: number; result: Awaited<Result> }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

/** The two sides take turns, so that both meet the same machine. */
export async function alternate<Side>(
  { steward, baseline }: Record<keyof Sample, Side>,
  measure: (side: Side) => Promise<number | number[]>,
  times: number,
): Promise<Sample> {
  const [ours, theirs]: [(number | number[])[], (number | number[])[]] = [[], []];
  while (ours.length < times) {
    ours.push(await measure(steward));
    theirs.push(await measure(baseline));
  }
  return { steward: median(ours.flat()), baseline: median(theirs.flat()) };
}
