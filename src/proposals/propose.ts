import { demand } from '../access/user.ts';
import { requireAbility } from '../catalog/withheld.ts';
import type { CatalogDb } from '../db/catalog-tables.ts';
import { newId } from '../db/ids.ts';
import { setOf } from '../db/json-sql.ts';
import type { AnyElementType } from '../protocol/elements.ts';
import type { BuiltInKind } from '../protocol/proposals.ts';
import { ownersFor } from '../protocol/rights.ts';
import { cut } from '../protocol/text.ts';
import { addedKind } from './added-kinds.ts';
import type { Draft } from './draft.ts';
import type { StagedEntry } from './gather-rows.ts';
import { KINDS } from './kinds/kinds.ts';
import { Problems } from './problems.ts';
import type { Proposed } from './proposals.ts';
import {
  type Details,
  detailsOf,
  dropProposal,
  type ProposalRecord,
  type Transaction,
  toJson,
  updateProposal,
} from './records.ts';
import { readLeftOut } from './review.ts';
import { Rulebook } from './rulebook.ts';
import { Scratch } from './scratch.ts';
import { Staging } from './staging.ts';
import { type ChangeBatch, changeBatches } from './stored-changes.ts';
import { summarize, tally } from './tally.ts';

const MAIN_TYPE: Record<BuiltInKind, AnyElementType> = {
  'data-object': 'object',
  'asset-metadata': 'asset',
  document: 'document',
  tags: 'tag',
  'agent-template': 'template',
};

const SUMMARY_CHARACTERS = 300;
const FIRST_LEFT_OUT = { offset: 0, limit: 10 };

/** Validates a draft and stores it as a pending proposal. `record` is null, and nothing stored, if nothing would change. */
export async function storeDraft(
  transaction: Transaction,
  draft: Draft,
): Promise<Omit<Proposed, 'proposal'> & { record: ProposalRecord | null }> {
  const { db, writer, kinds } = transaction;
  demand(draft.origin.user, 'propose');
  const added = addedKind(kinds, draft.kind);
  const old = await findRefined(db, draft);
  const carriedFrom = draft.refines?.keepOthers ? old : undefined;
  const inherited = detailsOf(carriedFrom);
  const schema = [...(draft.schema ?? []), ...(inherited.schema ?? [])];
  if (schema.length) requireAbility(writer, 'edit-classes');
  const details: Details = { schema, context: draft.context ?? inherited.context, kindLabel: added?.label };
  const rulebook = new Rulebook(writer, { ...details, isDemo: draft.origin.source === 'demo' }, added);
  const record = await insertProposal(db, draft, details, old);

  const scratch = await Scratch.open(db);
  const elementType = added?.elementType ?? MAIN_TYPE[draft.kind as BuiltInKind];
  const staging = new Staging({
    ...transaction,
    proposalNo: record.no,
    elementType,
    rulebook,
    scratch,
    rule: draft.rule,
  });
  const problems = draft.onInvalid === 'fail' ? new Problems() : undefined;
  for await (const entries of draft.entries) await staging.add(entries, problems);
  problems?.throwIfAny();
  if (carriedFrom) {
    // An old change that is no longer valid is not the fault of this draft, so it is listed and fails nothing.
    for await (const batch of changeBatches(db, carriedFrom.no)) {
      await staging.add(await carriedEntries(db, record.no, batch));
    }
  }

  const leftOut = await readLeftOut(writer, db, record, FIRST_LEFT_OUT);
  const stored = await tally(db, record.no);
  const unchanged = await scratch.close();
  const counts = { ...stored.counts, leftOut: leftOut.total, unchanged, excluded: 0, edited: 0, skipped: 0, kept: 0 };
  const proposed = { counts, leftOut: leftOut.items };
  // An edit of a class is worth keeping by itself. Other drafts change classes only for the sake of their values.
  if (!counts.changes && draft.origin.source !== 'class-editor') {
    await dropProposal(db, record.no);
    return { ...proposed, record: null };
  }

  if (old)
    await updateProposal(db, old.no, { status: 'refined', replaced_by: record.id, resolved_at: record.created_at });
  const summary = draft.summary?.trim() || (await summarize(db, rulebook, record.no, stored));
  const finished = {
    rule: toJson(draft.rule),
    scope: JSON.stringify(
      stored.byType.map(({ elementType, className, elements }) => ({ elementType, className, elements })),
    ),
    counts: JSON.stringify(counts),
    summary: cut(summary.toWellFormed(), SUMMARY_CHARACTERS),
  };
  return { ...proposed, record: await updateProposal(db, record.no, finished) };
}

async function findRefined(db: CatalogDb, { refines, kind, origin }: Draft): Promise<ProposalRecord | undefined> {
  if (!refines) return undefined;
  return db
    .selectFrom('proposals')
    .selectAll()
    .where((row) => row.and({ id: refines.proposalId, status: 'pending', kind }))
    .where('user_id', 'in', ownersFor(origin.user))
    .executeTakeFirst();
}

function insertProposal(
  db: CatalogDb,
  { kind, origin }: Draft,
  details: Details,
  old: ProposalRecord | undefined,
): Promise<ProposalRecord> {
  return db
    .insertInto('proposals')
    .values({
      id: newId('prop'),
      kind,
      status: 'pending',
      revision: 1,
      source: origin.source,
      user_id: origin.user.id,
      user_name: origin.user.name,
      reviewer_id: old?.reviewer_id,
      reviewer_name: old?.reviewer_name,
      chat_id: origin.chatId,
      agent_name: origin.agentName,
      model: origin.model,
      summary: '',
      details: toJson(details),
      scope: '[]',
      counts: '{}',
      replaces: old?.id,
      created_at: new Date().toISOString(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** A new element that the draft creates itself is not carried over. */
async function carriedEntries(db: CatalogDb, proposalNo: number, batch: ChangeBatch): Promise<StagedEntry[]> {
  const { elementType, updates } = batch;
  const kind = KINDS[elementType];
  const creations = batch.creations.map(({ created }) => {
    const values = kind.valuesOf(created);
    return { className: created.className, values, ref: kind.build(created.className, values).ref };
  });
  const named = !creations.length
    ? []
    : await db
        .selectFrom('changes')
        .select('ref')
        .where((row) => row.and({ proposal_no: proposalNo, element_type: elementType, op: 'create' }))
        .where('ref', 'in', setOf(creations.map(({ ref }) => ref)))
        .execute();
  const namedRefs = new Set(named.map(({ ref }) => ref));
  return [
    ...creations
      .filter(({ ref }) => !namedRefs.has(ref))
      .map(({ className, values }) => ({
        op: 'create' as const,
        elementType,
        className,
        values: Object.fromEntries(values),
        carried: new Map(),
      })),
    ...updates.map(({ id, changes }) => ({
      op: 'set' as const,
      elementType,
      id,
      values: Object.fromEntries(changes.map(({ field, after }) => [field, after])),
      carried: new Map(changes.map(({ field, before }) => [field, before])),
    })),
  ];
}
