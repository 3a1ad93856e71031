import { z } from 'zod';
import { ClassDefinition, FieldDefinition } from './classes.ts';
import { AnyElementType, ElementData, ElementRef, Titles, Value } from './elements.ts';
import { listOf } from './list.ts';
import { TagEdit } from './tags.ts';

export const BuiltInKind = z.enum(['data-object', 'asset-metadata', 'document', 'tags', 'agent-template']);
export type BuiltInKind = z.infer<typeof BuiltInKind>;

export const ProposalKind = z.string().describe(`One of ${BuiltInKind.options.join(', ')}, or a kind of a bundle.`);
export type ProposalKind = z.infer<typeof ProposalKind>;

/** The kind of proposal that is about each type. It can hold changes to other types too, as tagging does. */
export const KIND_OF: Record<AnyElementType, BuiltInKind> = {
  object: 'data-object',
  asset: 'asset-metadata',
  document: 'document',
  'target-group': 'document',
  tag: 'tags',
  template: 'agent-template',
};

/** With `other`, nobody approves their own proposal, and every change waits as one. */
export const ApprovalRule = z.enum(['self', 'other']);
export type ApprovalRule = z.infer<typeof ApprovalRule>;

export const ProposalStatus = z.enum(['pending', 'applying', 'applied', 'rejected', 'refined', 'failed', 'undone']);
export type ProposalStatus = z.infer<typeof ProposalStatus>;

export const ProposalSource = z.enum(['agent', 'direct-write', 'mcp', 'editor', 'class-editor', 'import', 'demo']);
export type ProposalSource = z.infer<typeof ProposalSource>;

/** How a model is to write one field. `from` holds field paths, and for an asset `image`. */
export const Generate = z.object({
  instruction: z.string(),
  from: z.array(z.string()),
  overwrite: z.boolean().optional(),
  keepMarkup: z.boolean().optional(),
});
export type Generate = z.infer<typeof Generate>;

/** What a proposal on a result set does to each element, by field path. */
export const Rule = z.object({
  className: z.string().nullable(),
  set: z.record(z.string(), Value.nullable()).optional(),
  formulas: z.record(z.string(), z.string()).optional(),
  fromFile: z.array(z.string()).optional().describe('For an import: the paths that formulas read from the file.'),
  generate: z.record(z.string(), Generate).optional(),
  tags: TagEdit.optional(),
});
export type Rule = z.infer<typeof Rule>;

export const DecisionProgress = z.object({ action: z.enum(['approve', 'undo']), done: z.int(), total: z.int() });
export type DecisionProgress = z.infer<typeof DecisionProgress>;

export const Proposal = z
  .object({
    id: z.string(),
    kind: ProposalKind,
    kindLabel: z.string().optional().describe('What a bundle calls its kind.'),
    status: ProposalStatus,
    revision: z.int(),
    source: ProposalSource,
    ownerId: z.string(),
    owner: z.string(),
    reviewer: z.string().nullable().describe('The colleague whom it was handed to.'),
    chatId: z.string().nullable(),
    agentName: z.string().nullable(),
    summary: z.string(),
    rule: Rule.nullable(),
    scope: z
      .array(z.object({ elementType: AnyElementType, className: z.string().nullable(), elements: z.int() }))
      .describe('How many elements of each type it touches. `className` is set where they share one.'),
    newClass: ClassDefinition.optional().describe('The class of objects that approving it adds.'),
    newMetadata: z.array(FieldDefinition).optional().describe('The metadata fields of assets that approving it adds.'),
    context: ElementRef.nullable().describe('The element to preview it with, such as a document for a template.'),
    counts: z.object({
      elements: z.int(),
      changes: z.int().describe('Unticked ones included.'),
      created: z.int(),
      deleted: z.int(),
      excluded: z.int().describe('Changes that the reviewer unticked.'),
      edited: z.int().describe('Changes that the reviewer gave another value.'),
      leftOut: z.int().describe('Rows that could not be computed or were not valid.'),
      unchanged: z.int().describe('Elements that already held the proposed values.'),
      warnings: z.int(),
      carriedOver: z.int().describe('Changes taken over from the proposal that this one replaces.'),
      skipped: z.int().describe('Changes not applied, because they were unticked or in conflict.'),
      kept: z.int().describe('Changes that the undo left alone.'),
      failed: z.int().optional().describe('Changes that a remote catalogue did not take.'),
    }),
    replaces: z.string().nullable(),
    replacedBy: z.string().nullable(),
    reason: z.string().nullable().describe('Why it was rejected, or why it failed.'),
    createdAt: z.string(),
    resolvedAt: z.string().nullable(),
    resolvedBy: z.string().nullable(),
    undoneAt: z.string().nullable(),
    progress: DecisionProgress.optional().describe('In changes, while it is being approved or undone.'),
  })
  .meta({ id: 'Proposal' });
export type Proposal = z.infer<typeof Proposal>;

/** The `after` of a change whose `op` is `create`. */
export const NewElement = z.object({
  className: z.string(),
  key: z.string(),
  folder: z.string(),
  published: z.boolean(),
  tags: z.array(z.string()).optional(),
  data: ElementData,
});
export type NewElement = z.infer<typeof NewElement>;

export const ChangeOutcome = z.enum(['applied', 'skipped', 'failed', 'undone', 'kept']);
export type ChangeOutcome = z.infer<typeof ChangeOutcome>;

export const ChangeWarning = z.enum(['emptied', 'large-change', 'referenced']);
export type ChangeWarning = z.infer<typeof ChangeWarning>;

export const Change = z
  .object({
    id: z.string(),
    op: z.enum(['set', 'create', 'delete']).describe('A `delete` sets the field `deleted`.'),
    elementType: AnyElementType,
    elementId: z.int().nullable(),
    className: z.string(),
    ref: z.string(),
    title: z.string(),
    field: z.string().nullable(),
    before: Value.nullable(),
    after: z.union([Value, NewElement]).nullable(),
    included: z.boolean(),
    edited: z
      .object({ proposed: z.union([Value, NewElement]).nullable() })
      .nullable()
      .describe('Set where the reviewer changed `after`.'),
    outcome: ChangeOutcome.nullable(),
    note: z.string().nullable().describe('Why it was skipped, failed or was kept, or what its warning is about.'),
    warning: ChangeWarning.nullable(),
    carriedOver: z.boolean(),
    inherited: z
      .literal(true)
      .optional()
      .describe("Set while the field of a pending change holds an ancestor's value."),
    conflict: z
      .object({ now: Value.nullable(), missing: z.boolean().describe('The element no longer exists.') })
      .nullable()
      .describe('Set while the field of a pending change no longer holds `before`, or that of a kept one `after`.'),
  })
  .meta({ id: 'Change' });
export type Change = z.infer<typeof Change>;

export const ChangeEdit = z.object({
  after: z.unknown().optional().describe('`null` clears. For a new element, an object of the values to change.'),
  included: z.boolean().nullish(),
});
export type ChangeEdit = z.infer<typeof ChangeEdit>;

export const ChangeFilter = z.enum(['conflicts', 'warnings', 'excluded', 'edited', 'skipped', 'failed', 'kept']);
export type ChangeFilter = z.infer<typeof ChangeFilter>;

/** Some of a proposal's changes. All that is given must hold. */
export const ChangeSelection = z.object({
  only: ChangeFilter.optional(),
  field: z.string().optional().describe('A field path.'),
  op: Change.shape.op.optional(),
  search: z.string().max(200).optional().describe('Text in the element, in its path or in the values of the change.'),
  order: z.literal('warnings-first').optional().describe('By default, they come as they were proposed.'),
});
export type ChangeSelection = z.infer<typeof ChangeSelection>;

export const Ticking = ChangeSelection.omit({ order: true }).extend({ included: z.boolean() }).strict();
export type Ticking = z.infer<typeof Ticking>;

export const ChangeNumbers = z.object({
  total: z.int(),
  runs: z.array(z.tuple([z.int(), z.int(), z.int()])).describe('Each is a first number, a length and a step.'),
});
export type ChangeNumbers = z.infer<typeof ChangeNumbers>;

export const ChangedField = Change.pick({ elementType: true, className: true, field: true }).extend({
  changes: z.int(),
});
export type ChangedField = z.infer<typeof ChangedField>;

export const ChangeList = listOf(Change).extend({ titles: Titles });
export type ChangeList = z.infer<typeof ChangeList>;

export const LeftOutRow = z.object({
  elementType: AnyElementType,
  elementId: z.int().nullable(),
  ref: z.string(),
  title: z.string(),
  field: z.string().nullable(),
  reason: z.string(),
});
export type LeftOutRow = z.infer<typeof LeftOutRow>;

export const Approval = z.object({ revision: z.int().nullish(), onConflict: z.enum(['skip', 'overwrite']).nullish() });
export type Approval = z.infer<typeof Approval>;

export const HistoryEntry = z
  .object({
    at: z.string(),
    user: z.string().describe('Who approved, edited, imported or undid.'),
    action: z.enum(['set', 'create', 'delete', 'undo']),
    field: z.string().nullable().describe('Null where the whole element was created or removed.'),
    before: z.union([Value, NewElement]).nullable(),
    after: z.union([Value, NewElement]).nullable(),
    proposalId: z.string(),
    proposalStatus: ProposalStatus,
    ownerId: z.string().describe('Only they and the reviewer can open the proposal.'),
    reviewer: z.string().nullable(),
    summary: z.string(),
    source: ProposalSource,
    chatId: z.string().nullable(),
    agentName: z.string().nullable(),
    model: z.string().nullable(),
    approver: z.string(),
  })
  .meta({ id: 'HistoryEntry' });
export type HistoryEntry = z.infer<typeof HistoryEntry>;

export const HistoryList = listOf(HistoryEntry).extend({ titles: Titles });
export type HistoryList = z.infer<typeof HistoryList>;
