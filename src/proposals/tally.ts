import { sql } from 'kysely';
import type { CatalogDb } from '../db/catalog-tables.ts';
import { either } from '../db/dialects.ts';
import { AnyElementType } from '../protocol/elements.ts';
import type { Proposal } from '../protocol/proposals.ts';
import { listInWords } from '../protocol/text.ts';
import type { Rulebook } from './rulebook.ts';

const COUNTED = {
  elements: sql<number>`count(DISTINCT element_id) + count(*) FILTER (WHERE op = 'create')`,
  changes: sql<number>`count(*)`,
  created: sql<number>`count(*) FILTER (WHERE op = 'create')`,
  deleted: sql<number>`count(*) FILTER (WHERE op = 'delete')`,
  warnings: sql<number>`count(warning)`,
  carriedOver: sql<number>`count(*) FILTER (WHERE carried_over = 1)`,
};

type Counts = Record<keyof typeof COUNTED, number>;

interface Tally {
  byType: (Counts & Proposal['scope'][number])[];
  counts: Counts;
}

/** Counts the stored changes of a proposal. */
export async function tally(db: CatalogDb, proposalNo: number): Promise<Tally> {
  const names = Object.keys(COUNTED) as (keyof Counts)[];
  const byType = await db
    .selectFrom('changes')
    .select(names.map((name) => COUNTED[name].as(name)))
    .select('element_type as elementType')
    .select(sql<string | null>`CASE min(class_name) WHEN max(class_name) THEN min(class_name) END`.as('className'))
    .where('proposal_no', '=', proposalNo)
    .groupBy('element_type')
    .execute();
  const order = AnyElementType.options;
  byType.sort((a, b) => order.indexOf(a.elementType) - order.indexOf(b.elementType));
  const totals = names.map((name) => [name, byType.reduce((sum, counts) => sum + counts[name], 0)]);
  return { byType, counts: Object.fromEntries(totals) };
}

/** "Create 1 tag and change Tags of 31 cars". */
export async function summarize(
  db: CatalogDb,
  rulebook: Rulebook,
  proposalNo: number,
  { byType }: Tally,
): Promise<string> {
  const touched = await db
    .selectFrom('changes')
    .select(['element_type as elementType', 'class_name as className', 'field'])
    .where('proposal_no', '=', proposalNo)
    .groupBy(['element_type', 'class_name', 'field'])
    .orderBy(sql`min(seq)`)
    .execute();
  const phrases: string[] = [];
  for (const { elementType, ...counts } of byType) {
    const fields = touched.filter((each) => each.elementType === elementType);
    phrases.push(...(await rulebook.of(elementType)).summarize({ ...counts, fields }));
  }
  return listInWords(phrases).replace(/^./, (letter) => letter.toUpperCase());
}

/** A field is written by a change to any of its languages, and by a new object that has a value in it. */
export async function countPending(db: CatalogDb, className: string, field: string): Promise<number> {
  const { rows } = await sql<{ total: number }>`
    SELECT count(*) AS total FROM proposals WHERE status = 'pending' AND EXISTS (
      SELECT 1 FROM changes
      WHERE proposal_no = proposals.no AND included = 1 AND element_type = 'object' AND class_name = ${className}
        AND CASE op WHEN 'create' THEN ${either(sql`after`, sql`after::jsonb`)} -> 'data' -> CAST(${field} AS text) IS NOT NULL ELSE instr(field || '.', ${`${field}.`}) = 1 END
    )`.execute(db);
  return rows[0]?.total ?? 0;
}
