/** `length` numbers from `first`, each `step` past the one before. */
type Run = [first: number, length: number, step: number];

/** The numbers of a proposal's changes mostly come at even steps, so that half a million fit in a few runs. */
export function toRuns(numbers: Iterable<number>): Run[] {
  const runs: Run[] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.[1] === 1) run[2] = number - run[0];
    if (run && number === run[0] + run[1] * run[2]) run[1] += 1;
    else runs.push([number, 1, 1]);
  }
  return runs;
}

export function fromRuns(runs: readonly Run[]): Uint32Array {
  const numbers = new Uint32Array(runs.reduce((sum, [, length]) => sum + length, 0));
  let index = 0;
  for (const [first, length, step] of runs) {
    for (let place = 0; place < length; place++) numbers[index++] = first + place * step;
  }
  return numbers;
}
