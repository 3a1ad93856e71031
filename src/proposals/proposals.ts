import type { Reviewer } from '../access/reviewers.ts';
import type { User } from '../access/user.ts';
import type { AnyElementRef, Reference } from '../protocol/elements.ts';
import type { List, Page } from '../protocol/list.ts';
import type { Preview, PreviewRequest } from '../protocol/previews.ts';
import type {
  Approval,
  Change,
  ChangedField,
  ChangeEdit,
  ChangeList,
  ChangeSelection,
  HistoryList,
  LeftOutRow,
  Proposal,
  ProposalSource,
  ProposalStatus,
  Ticking,
} from '../protocol/proposals.ts';
import type { AddedKind } from './added-kinds.ts';
import type { Draft } from './draft.ts';
import type { Subject } from './history.ts';
import type { ReviewExport } from './review-tables.ts';

export interface Proposed {
  /** Null when no change was left, and then nothing is stored. */
  proposal: Proposal | null;
  counts: Proposal['counts'];
  /** The first few rows that were left out. */
  leftOut: LeftOutRow[];
}

/** What became of a proposal that came from a chat. */
export interface Outcome {
  proposalId: string;
  status: Extract<ProposalStatus, 'applied' | 'rejected' | 'failed' | 'undone'>;
  summary: string;
  reason: string | null;
  counts: Proposal['counts'];
  /** The first few changes that the reviewer unticked or edited. */
  amendments: Pick<Change, 'ref' | 'field' | 'after' | 'included'>[];
}

/** Outcomes wait here until their chat has taken them. Taking one twice must do no harm. */
export interface Outbox {
  /** Oldest first. */
  waiting(): Promise<{ no: number; chatId: string; outcome: Outcome }[]>;
  remove(numbers: readonly number[]): Promise<void>;
  /** The listener is called after each commit that added an outcome. */
  onOutcome(listener: () => void): void;
}

/** Someone else's proposal is `not_found`, unless it was handed to the user. */
export interface Proposals {
  propose(draft: Draft): Promise<Proposed>;
  /** Proposes and approves in one step, for an edit, an import or a direct write. If it fails, nothing is stored.
   * Where a colleague has to approve, the proposal that it gives is pending, and where only some of it landed, failed. */
  applyAtOnce(draft: Draft, onWritten?: (share: number) => void): Promise<Proposed>;
  /** Unticks, ticks or edits one change of a pending proposal, which raises its revision. */
  amend(user: User, id: string, changeId: string, edit: ChangeEdit): Promise<Proposal>;
  /** Ticks or unticks all the changes that match. The revision rises if any was not so already. */
  tickAll(user: User, id: string, ticking: Ticking): Promise<Proposal>;
  /** Lets a colleague see and resolve a pending proposal. With null, it takes that back. */
  handOver(user: User, id: string, to: Reviewer | null): Promise<Proposal>;
  /** On a catalogue that is not atomic, it gives the proposal as `applying`, and goes on in the background. */
  approve(user: User, id: string, approval: Approval): Promise<Proposal>;
  reject(user: User, id: string, reason: string | undefined): Promise<Proposal>;
  undo(user: User, id: string): Promise<Proposal>;
  get(user: User, id: string): Promise<Proposal>;
  /** Newest first. */
  list(
    user: User,
    filter: { status?: ProposalStatus; source?: ProposalSource; chatId?: string },
    page: Page,
  ): Promise<List<Proposal>>;
  changes(user: User, id: string, page: Page, selection?: ChangeSelection): Promise<ChangeList>;
  /** With these, any page of a selection can be read by `numberedChanges`, and nothing is searched for again. */
  changeNumbers(user: User, id: string, selection: ChangeSelection): Promise<number[]>;
  numberedChanges(user: User, id: string, numbers: readonly number[]): Promise<ChangeList>;
  changedFields(user: User, id: string): Promise<List<ChangedField>>;
  exportChanges(user: User, id: string, selection: ChangeSelection): Promise<ReviewExport>;
  exportLeftOut(user: User, id: string): Promise<ReviewExport>;
  leftOut(user: User, id: string, page: Page): Promise<List<LeftOutRow>>;
  /** Newest first. With `field`, the element's creation appears as the first value of that field, if it had one. */
  history(of: Subject, page: Page): Promise<HistoryList>;
  /** The elements that use this one, which its deletion would leave without it. */
  users(of: AnyElementRef, page: Page): Promise<List<Reference>>;
  /** A document or template as a page, with the changes of a proposal if one is named. */
  preview(user: User, request: PreviewRequest): Promise<Preview>;
  /** How many pending proposals, of any user, write this field of a class of objects. */
  countPending(className: string, field: string): Promise<number>;
  /** For a chat that is being deleted: drops its proposals that never wrote nor were handed over, and keeps the others with no chat. */
  detachChat(chatId: string): Promise<void>;
  addKind(name: string, kind: AddedKind): void;
  /** From now on, it goes on with the approvals and undos that a process left unfinished. */
  resume(): void;
  /** Stops what is under way, so that the next process can go on with it. */
  close(): Promise<void>;
  readonly outbox: Outbox;
}
