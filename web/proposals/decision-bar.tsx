import { Button, type ButtonProps } from '@mantine/core';
import { IconArrowBackUp, IconCheck } from '@tabler/icons-react';
import { type MouseEvent, type ReactNode, useRef } from 'react';
import { nounOf } from '../../src/protocol/labels.ts';
import type { Proposal } from '../../src/protocol/proposals.ts';
import { count } from '../../src/protocol/text.ts';
import { useCan } from '../access/rights.tsx';
import { useBundleWidget } from '../bundles/use-bundle-widget.ts';
import { ProblemCallout } from '../ui/problem-callout.tsx';
import { useReview } from '../ui/use-panels.ts';
import styles from './decision-bar.module.css';
import { ProgressLine } from './decision-progress.tsx';
import { HandOverForm } from './hand-over-form.tsx';
import { isBuiltIn } from './kind.ts';
import { RemarkForm } from './remark-form.tsx';
import { landedOf, outcomeOf } from './status.tsx';
import type { Deciding } from './use-decision.ts';
import { useStanding } from './use-standing.ts';

/** The first click can put another button under the pointer, which the second must not press. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

function questionOf({ status, counts, scope }: Proposal, step: Deciding['step']): string | undefined {
  if (step === 'conflict') return 'Nothing was applied: some values have changed since this was proposed.';
  if (step !== 'confirm-undo') return undefined;
  const removal = ' Those that it created are removed, unless they were edited or referenced since.';
  const noun = scope.length === 1 && scope[0] ? nounOf(scope[0].elementType) : 'element';
  const what = status === 'failed' ? 'all that landed' : `this for all ${count(counts.elements, noun)}`;
  return `Undo ${what}?${counts.created ? removal : ''}`;
}

export function DecisionBar({ proposal, deciding }: { proposal: Proposal; deciding: Deciding }): ReactNode {
  const { status, source, chatId, counts, replacedBy, reviewer } = proposal;
  const { isOwn, needsColleague, canHandOver } = useStanding(proposal);
  const { step, notice, busy, progress, goTo, approve, undo } = deciding;
  const canDecide = useCan(source === 'class-editor' && status === 'applied' ? 'admin' : 'write');
  const bar = useRef<HTMLDivElement>(null);
  const review = useReview();
  const { isGone: lacksBundle } = useBundleWidget(isBuiltIn(proposal.kind) ? undefined : `proposal-${proposal.kind}`);

  // What was pressed is about to go, so the focus moves to the bar, which stays.
  const act = (action: () => void): void => {
    bar.current?.focus({ preventScroll: true });
    action();
  };
  const button = (label: string, action: () => void, props: ButtonProps = {}): ReactNode => (
    <Button
      key={label}
      size="xs"
      variant="default"
      disabled={Boolean(busy || progress) && !props.loading}
      onClick={() => act(action)}
      {...props}
    >
      {label}
    </Button>
  );
  const cancel = button('Cancel', () => goTo('choose'));
  const approving = busy?.action === 'approve' && (busy.body.onConflict ?? 'all');
  const isWritten = status === 'applied' || status === 'failed';
  const undoing = busy?.action === 'undo';

  function buttons(): ReactNode[] {
    if ((!canDecide && status !== 'refined') || (progress && status !== 'pending')) return [];
    if (step === 'conflict') {
      return [
        button('Skip these', () => approve('skip'), { variant: 'filled', loading: approving === 'skip' }),
        button('Overwrite', () => approve('overwrite'), { loading: approving === 'overwrite' }),
        cancel,
      ];
    }
    if (step === 'confirm-undo')
      return [button('Undo all', undo, { variant: 'filled', color: 'red', loading: undoing }), cancel];
    if (status === 'pending') {
      const leftSection = <IconCheck size={15} aria-hidden />;
      const ticked = counts.changes - counts.excluded;
      const label = counts.excluded
        ? `Approve ${ticked.toLocaleString('en-US')} of ${counts.changes.toLocaleString('en-US')}`
        : 'Approve';
      const handOver = (props?: ButtonProps): ReactNode =>
        button(reviewer ? 'Change reviewer' : 'Hand over', () => goTo('hand-over'), props);
      return [
        needsColleague
          ? handOver({ variant: reviewer ? 'default' : 'filled' })
          : button(label, () => approve(), {
              variant: 'filled',
              leftSection,
              loading: approving === 'all',
              ...((!ticked || lacksBundle) && { disabled: true }),
            }),
        button('Reject', () => goTo('reject')),
        chatId && isOwn && button('Refine', () => goTo('refine')),
        canHandOver && !needsColleague && handOver(),
      ];
    }
    if (isWritten && (landedOf(proposal) > 0 || source === 'class-editor')) {
      const asksFirst = !['agent', 'direct-write', 'mcp', 'editor'].includes(source) && counts.elements > 1;
      const leftSection = <IconArrowBackUp size={15} aria-hidden />;
      return [button('Undo', asksFirst ? () => goTo('confirm-undo') : undo, { leftSection, loading: undoing })];
    }
    return status === 'refined' && replacedBy ? [button('Review that one', () => review.open(replacedBy))] : [];
  }

  const waiting =
    isOwn &&
    (reviewer ? `Waiting for ${reviewer} to review it.` : needsColleague && 'A colleague has to approve this.');
  const obstacle = lacksBundle ? 'Restore its bundle, or reject this proposal.' : waiting;
  const said = progress
    ? []
    : notice?.isError
      ? [notice.text]
      : [notice?.text, questionOf(proposal, step) ?? (status === 'pending' ? obstacle : outcomeOf(proposal))];
  const text = said.filter(Boolean).join(' ');
  const isProblem = text !== '' && (notice?.isError || (isWritten && proposal.reason !== null && step === 'choose'));
  return (
    <div
      className={styles.bar}
      ref={bar}
      tabIndex={-1}
      data-proposal={proposal.id}
      data-status={status}
      onClickCapture={ignoreSecondClick}
    >
      <div className={styles.outcome} role="status" data-error={isProblem || undefined}>
        {isProblem ? <ProblemCallout text={text} /> : text}
      </div>
      {progress && <ProgressLine progress={progress} />}
      {status === 'applying' && <span className={styles.hint}>It goes on if you leave.</span>}
      {step === 'reject' || step === 'refine' ? (
        <RemarkForm
          purpose={step}
          busy={busy !== undefined}
          onSubmit={(text) => act(() => deciding[step](text))}
          onCancel={() => act(() => goTo('choose'))}
        />
      ) : step === 'hand-over' ? (
        <HandOverForm
          reviewer={reviewer}
          busy={busy !== undefined}
          onSubmit={(name) => act(() => deciding.handOver(name))}
          onCancel={() => act(() => goTo('choose'))}
        />
      ) : (
        <div className={styles.buttons}>{buttons()}</div>
      )}
    </div>
  );
}
