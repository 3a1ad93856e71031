import { Modal } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { type ReactNode, useEffect, useState } from 'react';
import { useProposalQuery } from '../api/proposals.ts';
import { AdditionsContext } from '../fields/use-classes.ts';
import { ErrorState } from '../ui/error-state.tsx';
import { fullTime } from '../ui/time.ts';
import { useReview } from '../ui/use-panels.ts';
import { LoadingRows } from './paged-view.tsx';
import { ProposalOrigin } from './proposal-origin.tsx';
import { ProposalScope } from './proposal-scope.tsx';
import { Review } from './review.tsx';
import styles from './review-modal.module.css';
import { StatusBadge } from './status.tsx';

/** Mantine returns the focus when a modal closes, but this one is unmounted instead. */
function useReturnFocus(): void {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);
}

export function ReviewModal(): ReactNode {
  const { proposalId, close } = useReview();
  const isPhone = useMediaQuery('(max-width: 640px)', undefined, { getInitialValueInEffect: false });
  const query = useProposalQuery(proposalId ?? '', { skip: !proposalId, refetchOnMountOrArgChange: true });
  const { currentData: proposal, error, refetch } = query;
  useReturnFocus();

  return (
    <Modal.Root opened onClose={close} size={1120} fullScreen={isPhone} radius={isPhone ? 0 : 'lg'} centered>
      <Modal.Overlay />
      <Modal.Content classNames={{ content: styles.content }}>
        <div className={styles.header}>
          <div className={styles.heading}>
            <Modal.Title className={styles.title}>{proposal?.summary ?? 'Review'}</Modal.Title>
            {proposal && (
              <div className={styles.subtitle}>
                <AdditionsContext value={proposal}>
                  <ProposalScope proposal={proposal} />
                </AdditionsContext>{' '}
                · <ProposalOrigin proposal={proposal} />, {fullTime(proposal.createdAt)}
              </div>
            )}
          </div>
          {proposal && <StatusBadge status={proposal.status} progress={proposal.progress} />}
          <Modal.CloseButton aria-label="Close" />
        </div>
        {proposal && (
          <AdditionsContext value={proposal}>
            <Review key={proposal.id} proposal={proposal} />
          </AdditionsContext>
        )}
        {!proposal && (error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingRows rows={6} />)}
      </Modal.Content>
    </Modal.Root>
  );
}
