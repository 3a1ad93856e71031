import { useEffect, useRef } from 'react';
import { useDispatch } from 'react-redux';
import type { Proposal } from '../../src/protocol/proposals.ts';
import { api } from '../api/api.ts';
import { useLazyProposalQuery, useProposalsQuery } from '../api/proposals.ts';
import { notifyPartlyApplied } from '../proposals/notify-review.tsx';
import { useAbilities } from '../source/use-abilities.ts';

const APPLYING = { status: 'applying', offset: 0, limit: 20 } as const;
const POLL_MILLISECONDS = 1_000;

/** A hand edit reports its own failure, and so does a card that is in the page. */
function tellIfUnseen({ id, status, source, summary }: Proposal): void {
  if (status !== 'failed' || source === 'editor' || document.querySelector(`[data-proposal="${CSS.escape(id)}"]`))
    return;
  notifyPartlyApplied(id, `Not all of “${summary}” could be applied.`);
}

/** When a proposal has been applied in the background, refreshes the page and tells of a failure, wherever the user is. */
export function useBackgroundWrites(): void {
  const dispatch = useDispatch();
  const [load] = useLazyProposalQuery();
  const applying = useProposalsQuery(APPLYING, { skip: useAbilities().atomic }).data?.items;
  useProposalsQuery(APPLYING, { skip: !applying?.length, pollingInterval: POLL_MILLISECONDS });
  const watched = useRef<string[]>([]);
  useEffect(() => {
    const ids = applying?.map(({ id }) => id) ?? [];
    const ended = watched.current.filter((id) => !ids.includes(id));
    watched.current = ids;
    for (const id of ended) void load(id).then(({ data }) => data && tellIfUnseen(data));
    if (ended.length) dispatch(api.util.invalidateTags(['Proposal', 'Element']));
  }, [applying, load, dispatch]);
}
