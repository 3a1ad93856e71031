import { Badge } from '@mantine/core';
import {
  type Icon,
  IconAlertCircle,
  IconArrowBackUp,
  IconCheck,
  IconClock,
  IconProgress,
  IconReplace,
  IconX,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Proposal, ProposalStatus } from '../../src/protocol/proposals.ts';
import { count } from '../../src/protocol/text.ts';

const STATUSES: Record<ProposalStatus, { label: string; color: string; Icon: Icon }> = {
  pending: { label: 'Pending', color: 'accent', Icon: IconClock },
  applying: { label: 'Applying', color: 'accent', Icon: IconProgress },
  applied: { label: 'Applied', color: 'green', Icon: IconCheck },
  rejected: { label: 'Rejected', color: 'gray', Icon: IconX },
  refined: { label: 'Refined', color: 'gray', Icon: IconReplace },
  failed: { label: 'Errored', color: 'red', Icon: IconAlertCircle },
  undone: { label: 'Undone', color: 'gray', Icon: IconArrowBackUp },
};

const UNDOING = { ...STATUSES.applying, label: 'Undoing' };

export function StatusBadge({ status, progress }: Pick<Proposal, 'status' | 'progress'>): ReactNode {
  const { label, color, Icon } = progress?.action === 'undo' ? UNDOING : STATUSES[status];
  // One width for all, so that a decision never makes the title beside it wrap anew.
  return (
    <Badge color={color} display="inline-flex" w={88} px={0} flex="none" leftSection={<Icon size={13} aria-hidden />}>
      {label}
    </Badge>
  );
}

/** How many changes were written, or may have been. */
export function landedOf({ counts: { changes, skipped, failed = 0 } }: Proposal): number {
  return changes - skipped - failed;
}

/** What became of a proposal, in a sentence. */
export function outcomeOf(proposal: Proposal): string {
  const { status, source, reason } = proposal;
  const { changes, skipped, kept } = proposal.counts;
  switch (status) {
    case 'pending':
      return '';
    case 'applying':
      return 'The changes are being applied.';
    case 'applied': {
      // An undo was cut off.
      if (reason) return reason;
      if (!changes) return 'The class was edited.';
      const how = source === 'direct-write' ? ' with no review' : '';
      return `${count(changes - skipped, 'change')} applied${how}${skipped ? `, ${skipped.toLocaleString('en-US')} skipped` : ''}.`;
    }
    case 'rejected':
      return reason ? `Reason: ${reason}` : 'Nothing was changed.';
    case 'refined':
      return 'A newer proposal replaces this one.';
    case 'failed':
      return reason ?? 'The changes could not be applied.';
    case 'undone':
      if (!changes) return 'The edit of the class was undone.';
      return `${count(landedOf(proposal) - kept, 'change')} undone${kept ? `, ${kept.toLocaleString('en-US')} kept` : ''}.`;
  }
}
