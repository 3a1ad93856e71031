import { sql } from 'kysely';
import { BATCH_SIZE, type CatalogReader } from '../catalog/catalog.ts';
import { begun, readAhead } from '../catalog/read-ahead.ts';
import type { CatalogDb, Json, Stage } from '../db/catalog-tables.ts';
import { either, type Sql } from '../db/dialects.ts';
import { cell, rowsOf, setOf } from '../db/json-sql.ts';
import { writeBehind } from '../db/write-behind.ts';
import type { AnyElementType, Value } from '../protocol/elements.ts';
import type { NewElement } from '../protocol/proposals.ts';
import type { Element } from './draft.ts';
import type { Kind } from './kind.ts';
import { KINDS } from './kinds/kinds.ts';
import { fromJson, toJson } from './records.ts';

export interface FieldChange {
  seq: number;
  field: string;
  /** Once a conflict was overwritten, this is the value that was really replaced. */
  before: Value | null;
  after: Value | null;
}

export interface StoredUpdate {
  id: number;
  changes: FieldChange[];
}

export interface StoredCreation {
  seq: number;
  /** Null until the proposal is applied. */
  id: number | null;
  created: NewElement;
}

export interface ChangeBatch {
  elementType: AnyElementType;
  updates: StoredUpdate[];
  creations: StoredCreation[];
}

export type LoadedBatch = ChangeBatch & { elements: Map<number, Element> };

/** What became of a change, where that is more than the plain outcome of its whole proposal. */
export interface Mark {
  seq: number;
  outcome?: 'skipped' | 'failed' | 'kept';
  note?: string | undefined;
  /** Where the field held another value than the proposal had seen. */
  written?: { before: Value | null; after: Value | NewElement | null };
  elementId?: number | undefined;
  stage?: Stage | undefined;
  wasInherited?: boolean | undefined;
}

type Tuple = [
  seq: number,
  elementType: AnyElementType,
  id: number | null,
  field: string | null,
  before: Value | null,
  after: unknown,
];

const STANDS = sql`outcome IS NULL AND stage IS DISTINCT FROM 'taken-back'`;

/** The changes to read. An undo restores in the proposal's order, and then removes what it created, the last first. */
const PASSES = {
  ticked: { condition: sql`outcome IS NULL AND included = 1 AND coalesce(stage, 'sent') = 'sent'`, isBackwards: false },
  'applied-updates': { condition: sql`${STANDS} AND op <> 'create'`, isBackwards: false },
  'applied-creations': { condition: sql`${STANDS} AND op = 'create'`, isBackwards: true },
};
type Pass = keyof typeof PASSES;

/**
 * The changes of a proposal in their order, in batches of one type. The changes of one element are stored next to each
 * other and always come in one batch, so that they are checked and written together.
 */
export async function* changeBatches(
  db: CatalogDb,
  proposalNo: number,
  pass: Pass = 'ticked',
): AsyncIterable<ChangeBatch> {
  let unfinished: ChangeBatch | undefined;
  for (let lastSeq: number | undefined, more = true; more; ) {
    const tuples = await readTuples(db, proposalNo, pass, lastSeq);
    const batches = unfinished ? [unfinished] : [];
    for (const [seq, elementType, id, field, before, after] of tuples) {
      lastSeq = seq;
      if (batches.at(-1)?.elementType !== elementType) batches.push({ elementType, updates: [], creations: [] });
      const { updates, creations } = batches.at(-1) as ChangeBatch;
      if (field === null || id === null) {
        creations.push({ seq, id, created: after as NewElement });
        continue;
      }
      if (updates.at(-1)?.id !== id) updates.push({ id, changes: [] });
      updates.at(-1)?.changes.push({ seq, field, before, after: after as Value | null });
    }
    more = tuples.length === BATCH_SIZE;
    const last = batches.at(-1);
    unfinished = more && last ? { ...last, updates: last.updates.splice(-1), creations: [] } : undefined;
    yield* batches.filter(({ updates, creations }) => updates.length || creations.length);
  }
}

export function sizeOf({ updates, creations }: Omit<ChangeBatch, 'elementType'>): number {
  return updates.reduce((sum, { changes }) => sum + changes.length, creations.length);
}

function quoted(column: string): Sql {
  return either(sql`json_quote(${sql.ref(column)})`, sql`coalesce(to_json(${sql.ref(column)}), 'null')`);
}

/** As one text, which crosses from the connection's thread far quicker than a thousand objects do. */
async function readTuples(
  db: CatalogDb,
  proposalNo: number,
  pass: Pass,
  lastSeq: number | undefined,
): Promise<Tuple[]> {
  const { condition, isBackwards } = PASSES[pass];
  const onward = isBackwards
    ? sql`seq < ${lastSeq ?? Number.MAX_SAFE_INTEGER} ORDER BY seq DESC`
    : sql`seq > ${lastSeq ?? 0} ORDER BY seq`;
  const { rows } = await sql<{ tuples: Json | null }>`
    SELECT '[' || string_agg(concat_ws(',',
      '[' || seq, ${quoted('element_type')}, ${quoted('element_id')}, ${quoted('field')},
      coalesce(replaced, before, 'null'), coalesce(after, 'null') || ']'
    ), ',') || ']' AS tuples
    FROM (
      SELECT seq, element_type, element_id, field, replaced, before, after FROM changes
      WHERE proposal_no = ${proposalNo} AND ${condition} AND ${onward} LIMIT ${BATCH_SIZE}
    ) batch`.execute(db);
  return (fromJson<Tuple[]>(rows[0]?.tuples ?? null) ?? []).sort(([a], [b]) => (isBackwards ? b - a : a - b));
}

export function loadElements(
  kind: Kind,
  catalog: CatalogReader,
  holders: readonly { id: number | null }[],
): Promise<Map<number, Element>> {
  return kind.load(catalog, [...new Set(holders.flatMap(({ id }) => id ?? []))]);
}

/**
 * Gives each batch the elements that it updates. They are read while the batch before is being written, which holds
 * none of them, unless that is of another type: renaming a tag, say, shows in the elements that have it.
 */
export async function* withElements(
  catalog: CatalogReader,
  batches: AsyncIterable<ChangeBatch>,
): AsyncIterable<LoadedBatch> {
  const load = (batch: ChangeBatch): Promise<LoadedBatch> =>
    begun(loadElements(KINDS[batch.elementType], catalog, batch.updates).then((elements) => ({ ...batch, elements })));
  let held: { elementType: AnyElementType; loaded: Promise<LoadedBatch> } | undefined;
  for await (const batch of readAhead(batches)) {
    const early = held?.elementType === batch.elementType ? load(batch) : undefined;
    if (held) yield held.loaded;
    held = { elementType: batch.elementType, loaded: early ?? load(batch) };
  }
  if (held) yield held.loaded;
}

export async function skipUnticked(db: CatalogDb, proposalNo: number): Promise<void> {
  await db
    .updateTable('changes')
    .set({ outcome: 'skipped', note: 'It was unticked.' })
    .where('proposal_no', '=', proposalNo)
    .where('included', '=', 0)
    .execute();
}

export async function markChanges(db: CatalogDb, proposalNo: number, marks: readonly Mark[]): Promise<void> {
  if (!marks.length) return;
  const rows = marks.map((mark) => [
    mark.seq,
    mark.outcome ?? null,
    mark.note ?? null,
    mark.written ? JSON.stringify(mark.written.before) : null,
    toJson(mark.written?.after),
    mark.elementId ?? null,
    mark.stage ?? null,
    mark.wasInherited === undefined ? null : Number(mark.wasInherited),
  ]);
  // Without the list of numbers, the database walks the whole proposal for each batch.
  const numbers = either(sql`(SELECT seq FROM marks)`, setOf(marks.map(({ seq }) => seq)));
  const update = sql`
    WITH marks AS MATERIALIZED (
      SELECT ${cell(0, 'integer')} AS seq, ${cell(1)} AS outcome, ${cell(2)} AS note, ${cell(3)} AS replaced,
        ${cell(4)} AS after, ${cell(5, 'integer')} AS element_id, ${cell(6)} AS stage,
        ${cell(7, 'integer')} AS was_inherited
      FROM ${rowsOf(rows)} given
    )
    UPDATE changes SET
      outcome = marks.outcome,
      note = marks.note,
      replaced = coalesce(marks.replaced, changes.replaced),
      after = CASE WHEN marks.replaced IS NULL THEN changes.after ELSE marks.after END,
      element_id = coalesce(marks.element_id, changes.element_id),
      stage = marks.stage,
      was_inherited = coalesce(marks.was_inherited, changes.was_inherited)
    FROM marks
    WHERE proposal_no = ${proposalNo} AND changes.seq = marks.seq AND changes.seq IN ${numbers}`;
  await writeBehind(db, update);
}
