import { StewardError } from '../protocol/errors.ts';
import type { Proposal } from '../protocol/proposals.ts';
import type { Draft } from './draft.ts';
import { requireWhole } from './partly-applied.ts';
import type { Proposals } from './proposals.ts';

/** The same engine, in which nothing is applied at once and nobody approves their own proposal. */
export function withFourEyes(proposals: Proposals): Proposals {
  return {
    ...proposals,
    applyAtOnce: (draft) => proposals.propose(draft),
    async approve(user, id, approval) {
      const { ownerId, status } = await proposals.get(user, id);
      // The engine tells the loser of a race what became of the proposal, also if that is its owner.
      if (ownerId !== user.id || status !== 'pending') return proposals.approve(user, id, approval);
      throw new StewardError('forbidden', 'Nobody approves their own proposal here. Hand it to a colleague.');
    },
  };
}

/** Ends a request whose change is stored but not written, so that the answer is its proposal and not what it would make. */
export class AwaitsReview extends Error {
  constructor(readonly proposal: Proposal) {
    super('A colleague has to approve this change.');
  }
}

/** Applies a person's own change, or throws `AwaitsReview`. Null if nothing changed. */
export async function applyOwn(proposals: Proposals, draft: Draft): Promise<Proposal | null> {
  const { proposal } = await proposals.applyAtOnce(draft);
  if (proposal?.status === 'pending') throw new AwaitsReview(proposal);
  requireWhole(proposal);
  return proposal;
}
