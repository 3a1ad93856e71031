import { StewardError } from '../protocol/errors.ts';
import type { Proposal } from '../protocol/proposals.ts';

/** On a catalogue that is not atomic, what is applied at once can land in part. Nobody may take that for a success. */
export function requireWhole(proposal: Proposal | null, advice?: string): void {
  if (proposal?.status !== 'failed') return;
  const message = [proposal.reason, advice].filter(Boolean).join('\n');
  throw new StewardError('partly_applied', message, { proposalId: proposal.id });
}
