import { ActionIcon, Tooltip } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Proposal } from '../../src/protocol/proposals.ts';
import { ownersFor } from '../../src/protocol/rights.ts';
import { chatPath, useSessionQuery } from '../api/chats.ts';
import { useProposalQuery } from '../api/proposals.ts';
import { ProgressLine, useProgress } from '../proposals/decision-progress.tsx';
import { kindOf } from '../proposals/kind.ts';
import { ProposalOrigin } from '../proposals/proposal-origin.tsx';
import { ProposalScope } from '../proposals/proposal-scope.tsx';
import { StatusBadge } from '../proposals/status.tsx';
import { ProblemCallout } from '../ui/problem-callout.tsx';
import { fullTime, relativeTime } from '../ui/time.ts';
import { useReview } from '../ui/use-panels.ts';
import styles from './inbox.module.css';

function Progress({ listed }: { listed: Proposal }): ReactNode {
  const { data = listed } = useProposalQuery(listed.id, { refetchOnMountOrArgChange: true });
  const progress = useProgress(data, false);
  return progress && <ProgressLine progress={progress} />;
}

export function InboxRow({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, kind, status, summary, chatId, createdAt, ownerId, reason, progress } = proposal;
  const isUnderWay = status === 'applying' || progress !== undefined;
  const me = useSessionQuery().data?.user;
  const isOwn = me !== undefined && ownersFor(me).includes(ownerId);
  const { Icon } = kindOf(kind);
  const review = useReview();
  return (
    <li className={styles.row}>
      <span className={styles.icon}>
        <Icon size={16} aria-hidden />
      </span>
      <div className={styles.text}>
        <button type="button" className={styles.summary} onClick={() => review.open(id)}>
          {summary}
        </button>
        <p>
          <ProposalScope proposal={proposal} /> · <ProposalOrigin proposal={proposal} />,{' '}
          <time dateTime={createdAt} title={fullTime(createdAt)}>
            {relativeTime(createdAt)}
          </time>
        </p>
      </div>
      {chatId && isOwn && (
        <Tooltip label="Open the chat">
          <ActionIcon component={Link} href={chatPath(chatId)} aria-label={`Open the chat of “${summary}”`}>
            <IconMessage size={16} />
          </ActionIcon>
        </Tooltip>
      )}
      <StatusBadge status={status} progress={progress} />
      <div className={styles.below}>
        {isUnderWay ? (
          <Progress listed={proposal} />
        ) : (
          reason && status !== 'rejected' && <ProblemCallout text={reason} />
        )}
      </div>
    </li>
  );
}
