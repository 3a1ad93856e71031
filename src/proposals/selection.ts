import { sql } from 'kysely';
import type { CatalogReader } from '../catalog/catalog.ts';
import type { CatalogDb } from '../db/catalog-tables.ts';
import type { Sql } from '../db/dialects.ts';
import { atomsOf, jsonGroup, scalar, setOf } from '../db/json-sql.ts';
import { type List, type Page, pageOf } from '../protocol/list.ts';
import type { ChangedField, ChangeSelection } from '../protocol/proposals.ts';
import { fold } from '../protocol/text.ts';
import { conflictOf } from './conflicts.ts';
import { KINDS } from './kinds/kinds.ts';
import { type ProposalRecord, toProposal } from './records.ts';
import { changeBatches, loadElements } from './stored-changes.ts';

/** One proposal, and where to read it and its elements. */
export interface Reading {
  catalog: CatalogReader;
  db: CatalogDb;
  record: ProposalRecord;
}

const FILTERS = {
  conflicts: sql`included = 1`,
  warnings: sql`warning IS NOT NULL`,
  excluded: sql`included = 0`,
  edited: sql`proposed IS NOT NULL`,
  skipped: sql`outcome = 'skipped'`,
  failed: sql`outcome = 'failed'`,
  kept: sql`outcome = 'kept'`,
};

/** A change is found by its values, by its element's path, and by all that the catalogue's own search finds. */
async function searchSql({ catalog, record }: Reading, text: string): Promise<Sql> {
  const ids: number[] = [];
  for (const { elementType, className } of toProposal(record).scope) {
    const reader = catalog.of(elementType);
    // A class that the proposal creates is not there to be searched.
    if (className && !(await reader.classes()).some(({ name }) => name === className)) continue;
    for await (const batch of reader.findIds({ className: className ?? undefined, text })) ids.push(...batch);
  }
  const holds = (haystack: Sql, needle: string): Sql => sql`instr(fold(${haystack}), ${fold(needle)}) > 0`;
  const inJson = holds(sql`concat_ws('\n', coalesce(replaced, before), after)`, JSON.stringify(text).slice(1, -1));
  // The JSON of a new element also names its fields, which every one of them would match.
  const values = atomsOf(sql`after, '$.data'`, sql`after::jsonb -> 'data'`);
  const inNew = sql`EXISTS (SELECT 1 FROM ${values} WHERE ${holds(scalar(sql`atom`, 'text'), text)})`;
  return sql`(element_id IN ${setOf(ids)} OR ${holds(sql`ref`, text)} OR ${inJson} AND (op <> 'create' OR ${inNew}))`;
}

/** Conflicts are not stored, since any edit can make or end one. */
async function findConflicts({ catalog, db, record }: Reading): Promise<Set<number>> {
  const found = new Set<number>();
  if (record.status !== 'pending') return found;
  for await (const { elementType, updates } of changeBatches(db, record.no)) {
    const kind = KINDS[elementType];
    const elements = await loadElements(kind, catalog, updates);
    for (const { id, changes } of updates) {
      for (const change of changes) if (conflictOf(kind, elements.get(id), change)) found.add(change.seq);
    }
  }
  return found;
}

/** The numbers of all the changes that match, in order. */
export async function findChanges(reading: Reading, selection: ChangeSelection): Promise<number[]> {
  const { db, record } = reading;
  const { only, field, op, order } = selection;
  const search = selection.search?.trim();
  const conflicts = only === 'conflicts' ? await findConflicts(reading) : undefined;
  if (conflicts?.size === 0) return [];
  const conditions = [sql`proposal_no = ${record.no}`];
  if (only) conditions.push(FILTERS[only]);
  if (field) conditions.push(sql`field = ${field}`);
  if (op) conditions.push(sql`op = ${op}`);
  if (search) conditions.push(await searchSql(reading, search));
  const hasWarningsFirst = order === 'warnings-first' && toProposal(record).counts.warnings > 0;
  const { rows } = await sql<{ numbers: string }>`
    SELECT ${jsonGroup(hasWarningsFirst ? sql`seq ORDER BY warning IS NULL, seq` : sql`seq ORDER BY seq`)} AS numbers
    FROM changes WHERE ${sql.join(conditions, sql` AND `)}`.execute(db);
  const numbers: number[] = JSON.parse(rows[0]?.numbers ?? '[]');
  return conflicts ? numbers.filter((number) => conflicts.has(number)) : numbers;
}

export async function findPage(reading: Reading, selection: ChangeSelection, page: Page): Promise<List<number>> {
  if (Object.values(selection).some(Boolean)) return pageOf(await findChanges(reading, selection), page);
  const { db, record } = reading;
  const all = db.selectFrom('changes').select('seq').where('proposal_no', '=', record.no);
  const rows = await all.orderBy('seq').limit(page.limit).offset(page.offset).execute();
  return { total: toProposal(record).counts.changes, items: rows.map(({ seq }) => seq) };
}

/** In the order in which the proposal first changes them. */
export async function changedFields({ db, record }: Reading): Promise<List<ChangedField>> {
  const items = await db
    .selectFrom('changes')
    .select(['element_type as elementType', 'class_name as className', 'field'])
    .select((row) => row.fn.countAll<number>().as('changes'))
    .where('proposal_no', '=', record.no)
    .groupBy(['element_type', 'class_name', 'field'])
    .orderBy(sql`min(seq)`)
    .execute();
  return { total: items.length, items };
}
