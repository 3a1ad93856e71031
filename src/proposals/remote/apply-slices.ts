import { StewardError } from '../../protocol/errors.ts';
import { recheck } from '../claims.ts';
import { KINDS } from '../kinds/kinds.ts';
import type { Rulebook } from '../rulebook.ts';
import { changeBatches, type Mark } from '../stored-changes.ts';
import { rulebookFor } from './check.ts';
import { CREATIONS } from './creations.ts';
import { Interrupted, type Run, SLICE_SIZE } from './run.ts';
import { type Attempt, fail, type Place, type Way } from './slice.ts';
import { UPDATES } from './updates.ts';

/** After this many writes in a row with no clear answer, the catalogue is taken to be down. */
const MOST_UNCLEAR = 5;

/** For when the catalogue cannot be read back: its answer is all that is known. */
function unverified({ numbers, error, id }: Attempt<unknown>): Mark[] {
  return numbers.map((seq): Mark => {
    if (!error) return { seq, stage: 'written', elementId: id, note: 'It was accepted, but could not be read back.' };
    if (error.code !== 'catalog') return fail(seq, error.message);
    return { seq, stage: 'sent', note: 'It is not known whether this arrived. An undo takes it back if it did.' };
  });
}

class Applying {
  readonly #rulebook: Rulebook;
  /** The changes that have had their second try. */
  readonly #retried = new Set<number>();
  #unclear = 0;

  constructor(private readonly run: Run) {
    this.#rulebook = rulebookFor(run.remote, run.record);
  }

  async all(): Promise<void> {
    const { run } = this;
    for await (const { elementType, creations, updates } of changeBatches(run.remote.db, run.record.no)) {
      const place = { run, kind: KINDS[elementType] };
      await this.#drain(place, CREATIONS, creations);
      await this.#drain(place, UPDATES, updates);
      this.#rulebook.wrote(elementType);
      this.#retried.clear();
    }
  }

  async #drain<Step>(place: Place, way: Way<Step>, queue: Step[]): Promise<void> {
    while (queue.length) queue.unshift(...(await this.#slice(place, way, queue.splice(0, SLICE_SIZE))));
  }

  /** Reads, notes what it will write, writes, reads back, and notes what landed. It gives the steps to take again. */
  async #slice<Step>(place: Place, way: Way<Step>, steps: Step[]): Promise<Step[]> {
    const { run } = this;
    const attempts = await this.#prepare(place, way, steps);
    const untried = [...attempts];
    const tried: Attempt<Step>[] = [];
    while (untried.length && tried.at(-1)?.error?.code !== 'catalog') {
      const attempt = untried.shift() as Attempt<Step>;
      attempt.error = await run.write(() => way.write(place, attempt));
      this.#unclear = attempt.error?.code === 'catalog' ? this.#unclear + 1 : 0;
      tried.push(attempt);
    }
    const unsent = ({ numbers }: Attempt<Step>): Mark[] => numbers.map((seq) => ({ seq }));
    await run.mark(untried.flatMap(unsent));

    const elements = await run
      .read(() => way.readBack(place, tried))
      .catch(async (error: unknown) => {
        if (run.isStopped) throw new Interrupted();
        await run.mark(tried.flatMap(unverified));
        throw error;
      });
    const again: Attempt<Step>[] = [];
    const marks = tried.flatMap((attempt) => {
      const judged = way.judge(place, attempt, elements.get(attempt.id ?? 0));
      if (!this.#deservesRetry(attempt, judged)) return judged;
      again.push(attempt);
      return attempt.error?.code === 'conflict' ? unsent(attempt) : [];
    });
    await run.mark(marks);
    if (this.#unclear >= MOST_UNCLEAR) throw new StewardError('catalog', tried.at(-1)?.error?.message ?? '');
    return [...again, ...untried].map(({ step }) => step);
  }

  async #prepare<Step>(place: Place, way: Way<Step>, steps: Step[]): Promise<Attempt<Step>[]> {
    const stages = await this.run.stagesOf(steps.flatMap(way.numbersOf));
    const { attempts, marks, faulty } = await this.run.read(async () => {
      const plan = await way.plan(place, steps, stages);
      return { ...plan, faulty: await recheck(await this.#rulebook.of(place.kind.elementType), plan.attempts) };
    });
    for (const [{ numbers }, faults] of faulty) {
      // What it needs was left out, as when the new tag of a tagging was unticked.
      const outcome = faults.every(({ needs }) => needs) ? 'skipped' : 'failed';
      marks.push(...numbers.map((seq): Mark => ({ seq, outcome, note: faults[0]?.reason })));
    }
    const valid = attempts.filter((attempt) => !faulty.has(attempt));
    await this.run.mark([...marks, ...valid.flatMap(({ intents }) => intents)]);
    return valid;
  }

  /** Once, if nothing landed, and the element had changed under the write or the answer was lost. */
  #deservesRetry({ error, numbers: [first = 0] }: Attempt<unknown>, judged: readonly Mark[]): boolean {
    const isPassing = error?.code === 'conflict' || (error?.code === 'catalog' && this.#unclear < MOST_UNCLEAR);
    if (!isPassing || this.#retried.has(first) || judged.some(({ outcome }) => outcome !== 'failed')) return false;
    this.#retried.add(first);
    return true;
  }
}

/** Writes what is left of a proposal. It throws only where it cannot go on. */
export function applySlices(run: Run): Promise<void> {
  return new Applying(run).all();
}
