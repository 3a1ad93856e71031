import type { CatalogReader } from '../catalog/catalog.ts';
import type { CatalogDb, Stage } from '../db/catalog-tables.ts';
import { setOf } from '../db/json-sql.ts';
import type { AnyElementType, Titles, Value } from '../protocol/elements.ts';
import { titleKey } from '../protocol/links.ts';
import type { List, Page } from '../protocol/list.ts';
import type { Change, ChangeList, LeftOutRow, NewElement, ProposalStatus } from '../protocol/proposals.ts';
import { conflictOf } from './conflicts.ts';
import type { Element } from './draft.ts';
import { KINDS } from './kinds/kinds.ts';
import { detailsOf, fromJson, type ProposalRecord } from './records.ts';
import { Rulebook } from './rulebook.ts';
import type { Reading } from './selection.ts';
import { loadElements } from './stored-changes.ts';

function byType<Row extends { elementType: AnyElementType }>(rows: readonly Row[]): [AnyElementType, Row[]][] {
  const types = new Set(rows.map(({ elementType }) => elementType));
  return [...types].map((type) => [type, rows.filter(({ elementType }) => elementType === type)]);
}

/** The titles of the elements that some changes refer to. Where `field` is null, the values are whole elements. */
export async function relatedTitles(
  rulebook: Rulebook,
  changes: readonly { elementType: AnyElementType; className: string; field: string | null; values: unknown[] }[],
): Promise<Titles> {
  const titles: Titles = {};
  for (const [type, own] of byType(changes)) {
    const values = own.flatMap(({ className, field, values: held }) =>
      held.flatMap((value) => {
        if (field !== null) return { className, field, value: value as Value | null };
        const parts = value ? [...KINDS[type].valuesOf(value as NewElement)] : [];
        return parts.map(([path, part]) => ({ className, field: path, value: part }));
      }),
    );
    Object.assign(titles, await (await rulebook.of(type)).titlesIn(values));
  }
  return titles;
}

type Subject = { elementType: AnyElementType; id: number | null };

async function elementsOf(
  catalog: CatalogReader,
  rows: readonly Subject[],
): Promise<(row: Subject) => Element | undefined> {
  const found = new Map<string, Element>();
  for (const [type, own] of byType(rows)) {
    for (const [id, element] of await loadElements(KINDS[type], catalog, own)) found.set(titleKey(type, id), element);
  }
  return ({ elementType, id }) => found.get(titleKey(elementType, id ?? 0));
}

/** Of a change that has none of its own. */
function plainOutcome(status: ProposalStatus, stage: Stage | null): Change['outcome'] {
  if (status === 'undone' || stage === 'taken-back') return 'undone';
  return status === 'applied' || status === 'failed' || (stage && stage !== 'sent') ? 'applied' : null;
}

/** The changes with these numbers, in that order. */
export async function readChanges(
  { catalog, db, record }: Reading,
  numbers: readonly number[],
): Promise<Omit<ChangeList, 'total'>> {
  const rows = await db
    .selectFrom('changes')
    .selectAll()
    .select(['element_id as id', 'element_type as elementType'])
    .where('proposal_no', '=', record.no)
    .where('seq', 'in', setOf(numbers))
    .execute();
  const places = new Map(numbers.map((number, place) => [number, place]));
  rows.sort((a, b) => (places.get(a.seq) ?? 0) - (places.get(b.seq) ?? 0));
  const rulebook = new Rulebook(catalog, detailsOf(record));
  const elementOf = await elementsOf(catalog, rows);

  const items: Change[] = [];
  for (const row of rows) {
    const { op, field, ref, elementType } = row;
    const element = elementOf(row);
    const before = fromJson<Value>(row.replaced ?? row.before);
    const after = fromJson<Change['after']>(row.after);
    const conflictWith = (from: unknown, to: unknown): Change['conflict'] =>
      field === null
        ? null
        : conflictOf(KINDS[elementType], element, { field, before: from as Value, after: to as Value });
    items.push({
      id: `${record.id}.${row.seq}`,
      op,
      elementType,
      elementId: row.id,
      className: row.class_name,
      ref,
      title: element?.title ?? (op === 'create' ? (await rulebook.of(elementType)).titleOf(after as NewElement) : ref),
      field,
      before,
      after,
      included: row.included === 1,
      edited: row.proposed === null ? null : { proposed: JSON.parse(row.proposed) },
      outcome: row.outcome ?? plainOutcome(record.status, row.stage),
      note: row.note,
      warning: row.warning,
      carriedOver: row.carried_over === 1,
      ...(record.status === 'pending' && field && element?.inherited?.[field] !== undefined && { inherited: true }),
      conflict:
        (record.status === 'pending' && row.included === 1 && conflictWith(before, after)) ||
        (row.outcome === 'kept' ? conflictWith(after, before) : null),
    });
  }
  const held = items.map((item) => ({
    ...item,
    values: [item.before, item.after, item.conflict?.now ?? null, item.edited?.proposed ?? null],
  }));
  return { items, titles: await relatedTitles(rulebook, held) };
}

export async function readLeftOut(
  catalog: CatalogReader,
  db: CatalogDb,
  record: ProposalRecord,
  { offset, limit }: Page,
): Promise<List<LeftOutRow>> {
  const all = db.selectFrom('left_out').where('proposal_no', '=', record.no);
  const { total } = await all.select((row) => row.fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  if (!total) return { total, items: [] };
  const rows = await all
    .select(['element_type as elementType', 'element_id as id', 'ref', 'field', 'reason'])
    .orderBy('seq')
    .limit(limit)
    .offset(offset)
    .execute();
  const elementOf = await elementsOf(catalog, rows);
  const items = rows.map(({ id, ...row }) => {
    const element = elementOf({ id, ...row });
    return { elementId: element?.id ?? null, title: element?.title ?? row.ref, ...row };
  });
  return { total, items };
}
