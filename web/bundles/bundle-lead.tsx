import { IconAlertTriangle } from '@tabler/icons-react';
import { type ReactNode, useMemo } from 'react';
import type { ProposalProps, Value } from '../../src/protocol/bundle-browser-api.ts';
import type { Change, Proposal } from '../../src/protocol/proposals.ts';
import { useProposalChangesQuery } from '../api/proposals.ts';
import { Callout } from '../ui/callout.tsx';
import { BundleComponent } from './bundle-component.tsx';
import styles from './bundles.module.css';
import { useBundleWidget } from './use-bundle-widget.ts';

const MOST_CHANGES = 100;

function propsOf({ id, status, summary, counts }: Proposal, changes: Change[]): ProposalProps {
  return {
    proposal: { id, status, summary, counts: { elements: counts.elements, changes: counts.changes } },
    changes: changes.map(({ elementId, title, field, before, after, included }) => {
      return { elementId, title, field, before, after: field === null ? null : (after as Value | null), included };
    }),
  };
}

/** What the card of a bundle's kind shows above its changes. Whatever happens here, the card works. */
export function BundleLead({ proposal }: { proposal: Proposal }): ReactNode {
  const { widget, isGone } = useBundleWidget(`proposal-${proposal.kind}`);
  const page = { id: proposal.id, offset: 0, limit: MOST_CHANGES };
  const { data } = useProposalChangesQuery(page, { skip: !widget?.script });
  const props = useMemo(() => data && propsOf(proposal, data.items), [proposal, data]);
  if (isGone && proposal.status === 'pending') {
    return (
      <Callout tone="doubtful" isBand>
        <IconAlertTriangle size={15} aria-hidden />
        The bundle that checks this proposal is not loaded, so it cannot be edited or approved until that is back.
      </Callout>
    );
  }
  if (!widget?.script || !props) return null;
  return (
    <div className={styles.lead}>
      <BundleComponent widget={widget} props={props} />
    </div>
  );
}
