import { IconAlertTriangle, IconChevronDown, IconFileOff, IconFilePencil } from '@tabler/icons-react';
import { type ReactNode, Suspense, useState } from 'react';
import type { Change, Proposal } from '../../src/protocol/proposals.ts';
import { count } from '../../src/protocol/text.ts';
import { errorOf } from '../api/api.ts';
import { useProposalChangesQuery, useProposalQuery } from '../api/proposals.ts';
import { AdditionsContext } from '../fields/use-classes.ts';
import { ErrorState } from '../ui/error-state.tsx';
import { useReview } from '../ui/use-panels.ts';
import { WidgetFrame } from '../ui/widget-frame.tsx';
import { Changes } from './change-list.tsx';
import { DecisionBar } from './decision-bar.tsx';
import { kindOf } from './kind.ts';
import { LoadingRows, PagedView } from './paged-view.tsx';
import styles from './proposal-card.module.css';
import { ProposalScope } from './proposal-scope.tsx';
import { Rule } from './rule.tsx';
import { StatusBadge } from './status.tsx';
import { TextButton } from './text-button.tsx';
import { useDecision } from './use-decision.ts';
import type { View } from './views.ts';

const SAMPLE_SIZE = 3;
const PAGE_SIZE = 5;

/** The lists that a reviewer should know of, each opening in place. What an undo kept is never out of sight. */
function Exceptions({ proposal, sample }: { proposal: Proposal; sample: Change[] }): ReactNode {
  const { warnings, leftOut, skipped, kept, failed = 0, changes } = proposal.counts;
  const review = useReview();
  const [chosen, setChosen] = useState<View | null>();
  const unseen = kept > sample.filter(({ outcome }) => outcome === 'kept').length ? 'kept' : null;
  const open = chosen === undefined ? unseen : chosen;
  const lists = [
    ['warnings', warnings, count(warnings, 'warning')],
    ['leftOut', leftOut, count(leftOut, 'left out', 'left out')],
    ['skipped', skipped, count(skipped, 'skipped', 'skipped')],
    ['failed', failed, count(failed, 'failed', 'failed')],
    ['kept', kept, count(kept, 'kept', 'kept')],
  ] as const;
  return (
    <>
      <div className={styles.links}>
        <TextButton onClick={() => review.open(proposal.id)}>
          {changes === 1 ? 'Review this change' : `Review all ${count(changes, 'change')}`}
        </TextButton>
        {lists
          .filter(([, amount]) => amount > 0)
          .map(([view, , label]) => (
            <button
              key={view}
              type="button"
              className={styles.exception}
              data-view={view}
              aria-expanded={open === view}
              onClick={() => setChosen(open === view ? null : view)}
            >
              <IconAlertTriangle size={13} aria-hidden />
              {label}
              <IconChevronDown size={13} aria-hidden />
            </button>
          ))}
      </div>
      {open && (
        <div className={styles.opened}>
          <PagedView key={open} proposal={proposal} view={open} pageSize={PAGE_SIZE} />
        </div>
      )}
    </>
  );
}

function Card({ proposal }: { proposal: Proposal }): ReactNode {
  const kind = kindOf(proposal.kind);
  const deciding = useDecision(proposal);
  const sample = useProposalChangesQuery({ id: proposal.id, offset: 0, limit: SAMPLE_SIZE });

  function rows(): ReactNode {
    if (deciding.step === 'conflict') return <PagedView proposal={proposal} view="conflicts" pageSize={SAMPLE_SIZE} />;
    if (sample.data) return <Changes proposal={proposal} list={sample.data} />;
    if (sample.error) return <ErrorState error={sample.error} onRetry={sample.refetch} />;
    return <LoadingRows rows={Math.min(SAMPLE_SIZE, proposal.counts.changes)} />;
  }

  return (
    <WidgetFrame
      icon={<kind.Icon />}
      title={proposal.summary}
      subtitle={<ProposalScope proposal={proposal} />}
      aside={<StatusBadge status={proposal.status} progress={proposal.progress} />}
      footer={<DecisionBar proposal={proposal} deciding={deciding} />}
    >
      <div className={styles.body}>
        {sample.data && <Rule proposal={proposal} titles={sample.data.titles} />}
        <Suspense>{kind.Lead && <kind.Lead proposal={proposal} />}</Suspense>
        {rows()}
        <Exceptions proposal={proposal} sample={sample.data?.items ?? []} />
      </div>
    </WidgetFrame>
  );
}

/** A proposal of any kind, in its current state. `summary` names it until it has loaded, and if it is gone. */
export function ProposalCard({ id, summary }: { id: string; summary: string }): ReactNode {
  const { data, error, refetch } = useProposalQuery(id);
  if (error && errorOf(error).code === 'not_found') {
    return <WidgetFrame icon={<IconFileOff />} title={summary} subtitle="This proposal no longer exists." />;
  }
  if (data) {
    return (
      <AdditionsContext value={data}>
        <Card proposal={data} />
      </AdditionsContext>
    );
  }
  return (
    <WidgetFrame icon={<IconFilePencil />} title={summary} subtitle="Proposal">
      <div className={styles.body}>
        {error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingRows rows={SAMPLE_SIZE + 3} />}
      </div>
    </WidgetFrame>
  );
}
