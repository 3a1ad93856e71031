import type { User } from '../access/user.ts';
import type { AnyElementType, ElementRef } from '../protocol/elements.ts';
import type { ProposalKind, ProposalSource, Rule } from '../protocol/proposals.ts';
import type { SchemaChange } from './schema-changes.ts';

export interface Origin {
  user: User;
  source: ProposalSource;
  chatId?: string;
  agentName?: string;
  model?: string;
}

/** Unchecked values, by field path or in the nested form. */
export type Values = Record<string, unknown>;

/** What the engine knows of an element, whatever its kind. */
export interface Element {
  id: number;
  className: string;
  path: string;
  title: string;
  deleted: boolean;
  inherited?: Record<string, number> | undefined;
}

/** What is wanted for one element. `place` says where it came from, such as "Row 12" or "proposals[3]". */
export type Entry = {
  place?: string;
  /** For the values that a `change-field` converts, which a deleted element needs when it is restored. */
  evenIfDeleted?: boolean;
  /** By default, the type that the draft's kind is about. */
  elementType?: AnyElementType;
} /**
 * A maker that read the whole element while making this batch gives it as `current`, which saves a second read.
 * The "before" values come from it, so a field to which it gives an older value is in conflict.
 */ & (
  | { op: 'set'; id: number; values: Values; current?: Element }
  /** `values` holds `key`, and may hold the other system fields. */
  | { op: 'create'; className: string; values: Values }
  /** Its maker already knows that it is bad, as with a formula on an empty value. */
  | { op: 'invalid'; id?: number; ref: string; field?: string; reason: string }
);

export interface EntryProblem {
  place: string | undefined;
  ref: string;
  field: string | null;
  /** A whole sentence. */
  reason: string;
}

export interface Draft {
  kind: ProposalKind;
  origin: Origin;
  /** Without one, it is written from the changes. */
  summary?: string;
  /** Stored once the entries have been read, so their maker can still complete it. */
  rule?: Rule;
  /** What the entries need of the classes. Approval makes these changes first, and undo takes back the unused ones. */
  schema?: SchemaChange[];
  /** The element to preview the proposal with. */
  context?: ElementRef;
  /**
   * Read once, batch by batch, while the catalogue's write lock is held: read the catalogue in it, never write.
   * A new element that others need, such as a tag, comes in their batch or an earlier one.
   */
  entries: AsyncIterable<Entry[]> | Iterable<Entry[]>;
  /**
   * With `fail`, any invalid entry throws `invalid_value` and nothing is stored; its `details` are
   * `{problems: EntryProblem[], problemCount}`, with the first problems only. With `leave-out` such entries are listed.
   */
  onInvalid: 'fail' | 'leave-out';
  /** The proposal that is being refined. It is replaced only if it is still pending and of the same kind. */
  refines?: { proposalId: string; keepOthers: boolean };
}
