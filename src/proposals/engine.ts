import type { User } from '../access/user.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { CatalogDb } from '../db/catalog-tables.ts';
import { NO_SIGNALS, type Signals } from '../db/signals.ts';
import { noteProposal } from '../monitoring/activity.ts';
import type { Proposal } from '../protocol/proposals.ts';
import type { AddedKind } from './added-kinds.ts';
import { amend, tickAll } from './amend.ts';
import { approve, handOver, reject, undo } from './decisions.ts';
import { readHistory } from './history.ts';
import { StoredOutbox } from './outbox.ts';
import { readPreview } from './previews/preview.ts';
import { ProgressBoard } from './progress.ts';
import type { Proposals } from './proposals.ts';
import { storeDraft } from './propose.ts';
import { dropProposal, findProposal, openTo, type ProposalRecord, type Transaction, toProposal } from './records.ts';
import { remoteDecisions, TIMING } from './remote/remote-decisions.ts';
import { readChanges, readLeftOut } from './review.ts';
import { exportChanges, exportLeftOut } from './review-tables.ts';
import { changedFields, findChanges, findPage, type Reading } from './selection.ts';
import { countPending } from './tally.ts';
import { readUsers } from './users.ts';

function noted<Result extends { proposal: Proposal | null }>(user: User, result: Result): Result {
  if (result.proposal) noteProposal(result.proposal, user.name);
  return result;
}

export function createProposals(
  catalog: Catalog,
  { reader, signals = NO_SIGNALS }: { reader: CatalogDb; signals?: Signals },
  timing = TIMING,
): Proposals {
  const outbox = new StoredOutbox(catalog, reader);
  const board = new ProgressBoard(signals);
  const kinds = new Map<string, AddedKind>();

  async function read(user: User, id: string): Promise<Reading> {
    return { catalog, db: reader, record: await findProposal(reader, user, id) };
  }

  function transact<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return catalog.apply((writer, db) => work({ writer, db, kinds }));
  }

  async function resolve(user: User, decide: (transaction: Transaction) => Promise<ProposalRecord>): Promise<Proposal> {
    const proposal = await transact(async (transaction) => {
      const decided = toProposal(await decide(transaction));
      await outbox.add(transaction.db, decided);
      return decided;
    });
    outbox.announce(proposal);
    noteProposal(proposal, user.name);
    return proposal;
  }

  return {
    outbox,
    addKind: (name, kind) => void kinds.set(name, kind),
    resume: () => {},
    close: async () => {},

    async propose(draft) {
      const { record, ...rest } = await transact((transaction) => storeDraft(transaction, draft));
      return noted(draft.origin.user, { ...rest, proposal: record && toProposal(record) });
    },

    applyAtOnce: (draft, onWritten) =>
      transact(async (transaction) => {
        const { record, ...rest } = await storeDraft(transaction, draft);
        let done = 0;
        const start = () => (changes: number) => {
          done += changes;
          onWritten?.(done / rest.counts.changes);
        };
        const applied = record && (await approve({ ...transaction, start }, draft.origin.user, record.id, {}, true));
        return { ...rest, proposal: applied && toProposal(applied) };
      }).then((result) => noted(draft.origin.user, result)),

    amend: async (user, id, changeId, edit) =>
      toProposal(await transact((transaction) => amend(transaction, user, id, changeId, edit))),
    tickAll: async (user, id, ticking) =>
      toProposal(await transact((transaction) => tickAll(transaction, user, id, ticking))),
    approve: (user, id, approval) =>
      board.track('approve', (start) => resolve(user, (halves) => approve({ ...halves, start }, user, id, approval))),
    handOver: async (user, id, to) => toProposal(await transact((transaction) => handOver(transaction, user, id, to))),
    reject: (user, id, reason) => resolve(user, (transaction) => reject(transaction, user, id, reason)),
    undo: (user, id) => board.track('undo', (start) => resolve(user, (halves) => undo({ ...halves, start }, user, id))),

    async get(user, id) {
      // Read first, so that an answer with no progress never has the status from before the work.
      const progress = board.of(id);
      const proposal = toProposal(await findProposal(reader, user, id));
      const isUnderWay = proposal.status === (progress?.action === 'undo' ? 'applied' : 'pending');
      return progress && isUnderWay ? { ...proposal, progress } : proposal;
    },
    async changes(user, id, page, selection = {}) {
      const reading = await read(user, id);
      const { total, items } = await findPage(reading, selection, page);
      return { total, ...(await readChanges(reading, items)) };
    },
    async numberedChanges(user, id, numbers) {
      const found = await readChanges(await read(user, id), numbers);
      return { total: found.items.length, ...found };
    },
    changeNumbers: async (user, id, selection) => findChanges(await read(user, id), selection),
    changedFields: async (user, id) => changedFields(await read(user, id)),
    exportChanges: async (user, id, selection) => exportChanges(await read(user, id), selection),
    exportLeftOut: async (user, id) => exportLeftOut(await read(user, id)),
    leftOut: async (user, id, page) => readLeftOut(catalog, reader, await findProposal(reader, user, id), page),
    users: (element, page) => readUsers(catalog, element, page),
    preview: (user, request) => readPreview(catalog, reader, user, request),
    countPending: (className, field) => countPending(reader, className, field),
    history: (subject, page) => readHistory(catalog, reader, subject, page),

    async list(user, { status, source, chatId }, { offset, limit }) {
      const matches = reader
        .selectFrom('proposals')
        .where(openTo(user))
        .where((row) =>
          row.and({
            ...(status && { status }),
            ...(source && { source }),
            ...(chatId && { chat_id: chatId }),
          }),
        );
      const { total } = await matches.select((row) => row.fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
      const records = await matches.selectAll().orderBy('no', 'desc').limit(limit).offset(offset).execute();
      return { total, items: records.map(toProposal) };
    },

    detachChat: (chatId) =>
      transact(async ({ db }) => {
        const unwritten = await db
          .selectFrom('proposals')
          .select('no')
          .where('chat_id', '=', chatId)
          .where('status', 'in', ['pending', 'rejected', 'refined'])
          .where('reviewer_id', 'is', null)
          .execute();
        for (const { no } of unwritten) await dropProposal(db, no);
        await db.updateTable('proposals').set({ chat_id: null }).where('chat_id', '=', chatId).execute();
        await db.deleteFrom('outbox').where('chat_id', '=', chatId).execute();
      }),

    ...(catalog.directWriter &&
      remoteDecisions({ catalog, writer: catalog.directWriter, db: reader, kinds, timing }, outbox)),
  };
}
