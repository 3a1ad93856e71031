import type { StewardError } from '../../protocol/errors.ts';
import type { Element } from '../draft.ts';
import type { Kind } from '../kind.ts';
import type { Planned } from '../plan.ts';
import type { Mark } from '../stored-changes.ts';
import type { Run, Stages } from './run.ts';

export interface Place {
  run: Run;
  kind: Kind;
}

/** What is about to be written for one element. `intents` are stored first, so that a crash leaves a trace. */
export interface Attempt<Step> extends Planned {
  step: Step;
  intents: Mark[];
  /** The element's, once it is known. */
  id: number | undefined;
  error?: StewardError | undefined;
}

/** How the steps of one sort are applied. A step is all the changes of one element. */
export interface Way<Step> {
  numbersOf(step: Step): number[];
  /** Reads the catalogue as it is now. `marks` settle the changes that need no write. */
  plan(place: Place, steps: Step[], stages: Stages): Promise<{ attempts: Attempt<Step>[]; marks: Mark[] }>;
  write(place: Place, attempt: Attempt<Step>): Promise<void>;
  readBack(place: Place, attempts: Attempt<Step>[]): Promise<Map<number, Element>>;
  /** What became of each change, going by the element as it was read back. */
  judge(place: Place, attempt: Attempt<Step>, element: Element | undefined): Mark[];
}

export function fail(seq: number, note: string | undefined): Mark {
  return { seq, outcome: 'failed', note };
}
