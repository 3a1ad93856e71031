import { useEffect } from 'react';
import { useDispatch } from 'react-redux';
import { api } from '../api/api.ts';
import { useProposalsQuery } from '../api/proposals.ts';
import { useAbilities } from '../source/use-abilities.ts';

const APPLYING = { status: 'applying', offset: 0, limit: 0 } as const;
const POLL_MILLISECONDS = 1_000;

/** Refreshes the page when a proposal has been applied in the background, also if its card is no longer shown. */
export function useBackgroundWrites(): void {
  const dispatch = useDispatch();
  const total = useProposalsQuery(APPLYING, { skip: useAbilities().atomic }).data?.total;
  useProposalsQuery(APPLYING, { skip: !total, pollingInterval: POLL_MILLISECONDS });
  useEffect(() => {
    if (total) return () => void dispatch(api.util.invalidateTags(['Proposal', 'Element']));
  }, [total, dispatch]);
}
