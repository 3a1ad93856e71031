import type { Proposal } from '../../src/protocol/proposals.ts';
import { ownersFor } from '../../src/protocol/rights.ts';
import { useCan } from '../access/rights.tsx';
import { useSessionQuery } from '../api/chats.ts';
import { useReviewersQuery } from '../api/proposals.ts';

interface Standing {
  isOwn: boolean;
  /** It is the user's own, and a colleague has to approve it. */
  needsColleague: boolean;
  canHandOver: boolean;
}

/** Where the user stands to a proposal. */
export function useStanding({ ownerId, reviewer, status }: Proposal): Standing {
  const session = useSessionQuery().data;
  const isOwn = !session || ownersFor(session.user).includes(ownerId);
  const mayHandOver = useCan('propose') && status === 'pending' && reviewer !== session?.user.name;
  const colleagues = useReviewersQuery(undefined, { skip: !mayHandOver }).data?.total ?? 0;
  const needsColleague = session?.approval === 'other' && session.user.id === ownerId;
  return { isOwn, needsColleague, canHandOver: mayHandOver && (needsColleague || colleagues > 0) };
}
