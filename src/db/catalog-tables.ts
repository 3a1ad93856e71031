import type { Generated, Kysely } from 'kysely';
import type { AnyElementType } from '../protocol/elements.ts';
import type {
  Approval,
  Change,
  ChangeOutcome,
  ChangeWarning,
  DecisionProgress,
  ProposalKind,
  ProposalSource,
  ProposalStatus,
} from '../protocol/proposals.ts';

/** Times are ISO 8601 text in UTC, flags are 0 or 1, and a `Json` column is JSON text. */
export type Json = string;
export type Flag = 0 | 1;

/** How far a change has come on a catalogue that is not atomic. Where it is `sent` or `taking-back`, only reading tells. */
export type Stage = 'sent' | 'written' | 'partly-written' | 'taking-back' | 'taken-back';

export interface CatalogTables {
  /** The classes of objects, and the metadata that assets were given beyond the usual. */
  classes: { element_type: AnyElementType; name: string; definition: Json };
  elements: {
    id: Generated<number>;
    type: AnyElementType;
    class_name: string;
    folder: string;
    key: string;
    published: Flag;
    deleted: Generated<Flag>;
    created_at: string;
    modified_at: string;
    data: Json;
  };
  /** The targets of relation and image fields, to answer "what refers to this?" with no scan. */
  element_links: { source_id: number; field: string; target_id: number };
  element_tags: { element_id: number; tag_id: number };
  /** The values of unique fields. */
  element_claims: { class_name: string; field: string; value: Json; element_id: number };
  /** Folded text for the full-text search. `rowid` is the element's id. */
  element_text: { rowid: number; title: string; body: string };
  proposals: {
    no: Generated<number>;
    id: string;
    kind: ProposalKind;
    status: ProposalStatus;
    revision: number;
    source: ProposalSource;
    user_id: string;
    user_name: string;
    /** The colleague whom it was handed to. */
    reviewer_id: string | null;
    reviewer_name: string | null;
    chat_id: string | null;
    agent_name: string | null;
    model: string | null;
    summary: string;
    rule: Json | null;
    /** What it needs besides the changes, such as a class to create. */
    details: Json | null;
    scope: Json;
    counts: Json;
    replaces: string | null;
    replaced_by: string | null;
    reason: string | null;
    created_at: string;
    resolved_at: string | null;
    resolved_by: string | null;
    undone_at: string | null;
    undone_by: string | null;
  };
  /** The changes of a proposal, and once applied the history of their elements. An empty value is SQL's null. */
  changes: {
    proposal_no: number;
    seq: number;
    op: Change['op'];
    element_type: AnyElementType;
    element_id: number | null;
    class_name: string;
    ref: string;
    field: string | null;
    before: Json | null;
    after: Json | null;
    /** Set only when an approval replaced another value than `before`: that value, `null` included. */
    replaced: Json | null;
    /** Set only once the reviewer has edited `after`: what it was at first, `null` included. */
    proposed: Json | null;
    included: Generated<Flag>;
    carried_over: Generated<Flag>;
    warning: ChangeWarning | null;
    /** Null where the change fared as its proposal did, so that approving and undoing need not rewrite every row. */
    outcome: ChangeOutcome | null;
    note: string | null;
    stage: Stage | null;
    /** The value that it replaced was an ancestor's, so an undo lets the field inherit again. */
    was_inherited: Flag | null;
  };
  /** The approvals and undos that are under way on a catalogue that is not atomic. */
  runs: {
    proposal_no: number;
    action: DecisionProgress['action'];
    on_conflict: NonNullable<Approval['onConflict']> | null;
    user_name: string;
    /** In changes. */
    done: number;
    /** Names the process at work. Any other takes over after `lease_until`. With neither, it waits for a person. */
    lease: string | null;
    lease_until: string | null;
  };
  left_out: {
    proposal_no: number;
    seq: number;
    element_type: AnyElementType;
    element_id: number | null;
    ref: string;
    field: string | null;
    reason: string;
  };
  /** The Pimcore whose elements the proposals name. With the embedded catalogue there is no row. */
  catalog_source: { url: string };
  /** Outcomes that their chat has yet to hear of, committed with the proposal's status. */
  outbox: { no: Generated<number>; chat_id: string; outcome: Json };
}

export type CatalogDb = Kysely<CatalogTables>;
