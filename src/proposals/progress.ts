import { Board } from '../db/board.ts';
import type { Signals } from '../db/signals.ts';
import type { DecisionProgress } from '../protocol/proposals.ts';
import { type ProposalRecord, type Transaction, toProposal } from './records.ts';

/** How many changes a decision has to deal with. */
export function totalOf(record: ProposalRecord, action: DecisionProgress['action']): number {
  const { changes, excluded, skipped, failed = 0 } = toProposal(record).counts;
  return changes - (action === 'approve' ? excluded : skipped + failed);
}

/** How far the approvals and undos under way have come, by the id of their proposal. */
export class ProgressBoard extends Board<DecisionProgress> {
  constructor(signals: Signals) {
    super('decisions', signals);
  }

  /** `work` calls `start` once the proposal is its own, so that the loser of two decisions shows nothing. */
  async track<Result>(
    action: DecisionProgress['action'],
    work: (start: Transaction['start']) => Promise<Result>,
  ): Promise<Result> {
    let hide = (): void => {};
    try {
      return await work((record) => {
        const progress = { action, done: 0, total: totalOf(record, action) };
        hide();
        hide = this.show(record.id, progress);
        return (changes) => {
          progress.done += changes;
        };
      });
    } finally {
      hide();
    }
  }
}
