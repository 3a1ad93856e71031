import type { Catalog } from '../catalog/catalog.ts';
import type { CatalogDb } from '../db/catalog-tables.ts';
import { setOf } from '../db/json-sql.ts';
import { spokenPath } from '../protocol/editable-paths.ts';
import type { Proposal } from '../protocol/proposals.ts';
import type { Outbox, Outcome } from './proposals.ts';
import { fromJson } from './records.ts';

const MOST_AMENDMENTS = 20;

async function firstAmendments(db: CatalogDb, proposalId: string): Promise<Outcome['amendments']> {
  const rows = await db
    .selectFrom('changes')
    .innerJoin('proposals', 'proposals.no', 'changes.proposal_no')
    .select(['element_type', 'ref', 'field', 'after', 'included'])
    .where('id', '=', proposalId)
    .where((row) => row.or([row('included', '=', 0), row('proposed', 'is not', null)]))
    .orderBy('seq')
    .limit(MOST_AMENDMENTS)
    .execute();
  return rows.map(({ element_type, ref, field, after, included }) => ({
    ref,
    field: field && spokenPath(element_type, field),
    after: fromJson(after),
    included: included === 1,
  }));
}

export class StoredOutbox implements Outbox {
  readonly #listeners: (() => void)[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly reader: CatalogDb,
  ) {}

  /** Call it in the transaction that resolves the proposal, and `announce` once that has committed. */
  async add(db: CatalogDb, { id, chatId, status, summary, reason, counts }: Proposal): Promise<void> {
    if (chatId === null) return;
    const isAmended = ['applied', 'failed'].includes(status) && counts.edited + counts.excluded > 0;
    const amendments = isAmended ? await firstAmendments(db, id) : [];
    const outcome = JSON.stringify({ proposalId: id, status, summary, reason, counts, amendments });
    await db.insertInto('outbox').values({ chat_id: chatId, outcome }).execute();
  }

  announce(proposal: Proposal | null): void {
    if (proposal?.chatId) for (const listener of this.#listeners) listener();
  }

  async waiting(): Promise<{ no: number; chatId: string; outcome: Outcome }[]> {
    const rows = await this.reader.selectFrom('outbox').selectAll().orderBy('no').execute();
    return rows.map(({ no, chat_id, outcome }) => ({ no, chatId: chat_id, outcome: JSON.parse(outcome) }));
  }

  async remove(numbers: readonly number[]): Promise<void> {
    if (!numbers.length) return;
    await this.catalog.apply((_, db) => db.deleteFrom('outbox').where('no', 'in', setOf(numbers)).execute());
  }

  onOutcome(listener: () => void): void {
    this.#listeners.push(listener);
  }
}
