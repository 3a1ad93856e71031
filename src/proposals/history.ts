import { sql } from 'kysely';
import type { CatalogReader } from '../catalog/catalog.ts';
import type { CatalogDb } from '../db/catalog-tables.ts';
import type { AnyElementType } from '../protocol/elements.ts';
import type { Page } from '../protocol/list.ts';
import type { HistoryEntry, HistoryList, NewElement } from '../protocol/proposals.ts';
import { KINDS } from './kinds/kinds.ts';
import { fromJson } from './records.ts';
import { relatedTitles } from './review.ts';
import { Rulebook } from './rulebook.ts';

export interface Subject {
  elementType: AnyElementType;
  elementId: number;
  field?: string;
}

/** An element's history is the changes that were applied to it. One that was undone appears twice. */
export async function readHistory(
  catalog: CatalogReader,
  db: CatalogDb,
  { elementType, elementId, field }: Subject,
  { offset, limit }: Page,
): Promise<HistoryList> {
  const written = db
    .selectFrom('changes')
    .innerJoin('proposals', 'proposals.no', 'changes.proposal_no')
    .where('element_type', '=', elementType)
    .where('element_id', '=', elementId)
    .where((row) =>
      row.or([row('status', 'in', ['applied', 'failed', 'undone']), row('stage', 'in', ['written', 'partly-written'])]),
    )
    .where((row) => row.or([row('outcome', 'is', null), row('outcome', '=', 'kept')]));
  const creation = field && (await written.select('after').where('op', '=', 'create').executeTakeFirst());
  const firstValue = creation && KINDS[elementType].valuesOf(fromJson(creation.after) as NewElement).get(field);
  const hasFirstValue = Boolean(creation) && firstValue !== undefined;

  let entries = written
    .innerJoin(sql<{ is_undo: number }>`(SELECT 0 AS is_undo UNION ALL SELECT 1)`.as('ways'), (join) => join.onTrue())
    .where((row) => row.or([row('is_undo', '=', 0), row('status', '=', 'undone').and('outcome', 'is', null)]));
  if (field) {
    entries = entries.where((row) =>
      row.or([row('field', '=', field), ...(hasFirstValue ? [row('op', '=', 'create')] : [])]),
    );
  }
  const { total } = await entries.select((row) => row.fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  const rows = await entries
    .selectAll()
    .select(sql<string>`CASE is_undo WHEN 1 THEN undone_at ELSE resolved_at END`.as('at'))
    .orderBy('at', 'desc')
    .orderBy('is_undo', 'desc')
    .orderBy('proposal_no', 'desc')
    .orderBy('seq')
    .limit(limit)
    .offset(offset)
    .execute();

  const held = [] as Parameters<typeof relatedTitles>[1][number][];
  const items = rows.map((row): HistoryEntry => {
    const old = fromJson<HistoryEntry['before']>(row.replaced ?? row.before);
    const set = field && row.op === 'create' ? (firstValue as HistoryEntry['after']) : fromJson<typeof old>(row.after);
    const approver = row.resolved_by ?? row.user_name;
    const path = field ?? row.field;
    held.push({ elementType, className: row.class_name, field: path, values: [old, set] });
    return {
      at: row.at,
      ...(row.is_undo
        ? { user: row.undone_by ?? approver, action: 'undo', before: set, after: old }
        : { user: row.user_name, action: row.op, before: old, after: set }),
      field: path,
      proposalId: row.id,
      proposalStatus: row.status,
      ownerId: row.user_id,
      reviewer: row.reviewer_name,
      summary: row.summary,
      source: row.source,
      chatId: row.chat_id,
      agentName: row.agent_name,
      model: row.model,
      approver,
    };
  });
  return { total, items, titles: await relatedTitles(new Rulebook(catalog), held) };
}
