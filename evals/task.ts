import type { CatalogElement } from '../src/protocol/elements.ts';
import type { ExpectedChange } from './judge-changes.ts';
import type { Snapshot } from './snapshot.ts';
import type { Display, User } from './user.ts';

/** Gives what is wrong with what the model showed, or nothing. */
export type DisplayJudge = (displays: readonly Display[]) => string | undefined;

/** `demo` is the catalogue as the model finds it. Every expectation is worked out from that. */
export interface Task {
  name: string;
  agent: 'general-assistant' | 'data-management';
  request: string;
  /** Edits to objects, made before the chat begins. */
  prepare?(demo: Snapshot): [object: CatalogElement, data: object][];
  /** The element that is open beside the chat. */
  open?(demo: Snapshot): CatalogElement;
  /** An attached CSV file. */
  sheet?(demo: Snapshot): string;
  /** What the request leaves out. The model must ask for it before it proposes anything. */
  answer?: string;
  /** What the user does after the first reply. */
  goOn?(user: User): Promise<void>;
  shows?(demo: Snapshot): DisplayJudge;
  /** All that may change, and must, once every proposal is approved. */
  changes?(demo: Snapshot): ExpectedChange[];
}

/** Ends a task as failed. The message is the reason in the report. */
export class TaskFailure extends Error {}
