import { type ReactNode, useEffect } from 'react';
import { useDispatch } from 'react-redux';
import type { DecisionProgress, Proposal } from '../../src/protocol/proposals.ts';
import { count } from '../../src/protocol/text.ts';
import { api } from '../api/api.ts';
import { useProposalQuery } from '../api/proposals.ts';
import { ProgressBar } from '../ui/progress-bar.tsx';
import styles from './decision-bar.module.css';

/** A decision that is over sooner than this shows no progress. */
const POLL_MILLISECONDS = 300;

/** Follows an approval or an undo: this page's own while `isDeciding`, or one that the proposal was found in. */
export function useProgress({ id, status, progress }: Proposal, isDeciding: boolean): DecisionProgress | undefined {
  const dispatch = useDispatch();
  const isUnderWay = progress !== undefined || status === 'applying';
  useProposalQuery(id, { skip: !isDeciding && !isUnderWay, pollingInterval: POLL_MILLISECONDS });
  useEffect(() => {
    if (isUnderWay) return () => void dispatch(api.util.invalidateTags(['Proposal', 'Element']));
  }, [isUnderWay, dispatch]);
  return progress;
}

export function ProgressLine({ progress: { action, done, total } }: { progress: DecisionProgress }): ReactNode {
  const verb = action === 'approve' ? 'Applying' : 'Undoing';
  const amount = done
    ? `${done.toLocaleString('en-US')} of ${total.toLocaleString('en-US')}`
    : `${count(total, 'change')}…`;
  return (
    <div className={styles.progress}>
      <ProgressBar label={verb} done={done || undefined} total={total} />
      {done < total ? `${verb} ${amount}` : 'Finishing…'}
    </div>
  );
}
