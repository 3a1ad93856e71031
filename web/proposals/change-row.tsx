import { Badge, Skeleton } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { lazy, type ReactNode, Suspense, useContext, useRef, useState } from 'react';
import { WARNING_NAMES } from '../../src/protocol/labels.ts';
import type { Change, ChangeOutcome } from '../../src/protocol/proposals.ts';
import { AmendableContext, Tick } from './amend.tsx';
import styles from './change-list.module.css';

const ChangeEditor = lazy(async () => ({ default: (await import('./change-editor.tsx')).ChangeEditor }));

/** The outcomes that differ from what the proposal's own status says. */
const EXCEPTIONS: Partial<Record<ChangeOutcome, string>> = { skipped: 'Skipped', kept: 'Kept', failed: 'Failed' };

function Flags({ change, hasTick }: { change: Change; hasTick: boolean }): ReactNode {
  const { conflict, warning, outcome, carriedOver, included, edited } = change;
  const flags = [
    [conflict && !outcome && 'Conflict', 'yellow'],
    [warning && WARNING_NAMES[warning], 'yellow'],
    [outcome && EXCEPTIONS[outcome], outcome === 'failed' ? 'red' : 'gray'],
    [!included && !outcome && !hasTick && 'Unticked', 'gray'],
    [edited && 'Edited', 'accent'],
    [carriedOver && 'Carried over', 'gray'],
  ] as const;
  return flags.map(
    ([label, color]) =>
      label && (
        <Badge key={label} color={color}>
          {label}
        </Badge>
      ),
  );
}

interface Props {
  label: string;
  /** Adds its warning, its outcome and the reason for that, and in a review its tick and its editor. */
  change?: Change;
  /** It can be unticked, but not edited. */
  isFixed?: boolean;
  children: ReactNode;
}

export function ChangeRow({ label, change, isFixed, children }: Props): ReactNode {
  const proposalId = useContext(AmendableContext);
  const [isEditing, setEditing] = useState(false);
  const pencil = useRef<HTMLButtonElement>(null);
  const amendable = proposalId && change && { proposalId, change };
  const name = `${label} of ${change?.title}`;
  const stopEditing = (): void => {
    setEditing(false);
    pencil.current?.focus();
  };
  return (
    <div className={styles.row} data-outcome={change?.included === false ? 'skipped' : change?.outcome}>
      <div className={styles.label}>{amendable ? <Tick {...amendable} label={label} name={name} /> : label}</div>
      <div className={styles.value} data-amendable={proposalId ? true : undefined}>
        <div className={styles.content}>{children}</div>
        {change && <Flags change={change} hasTick={proposalId !== null} />}
        {amendable && !isFixed && (
          <button
            type="button"
            ref={pencil}
            className={styles.pencil}
            aria-label={`Edit ${name}`}
            aria-expanded={isEditing}
            onClick={() => setEditing(!isEditing)}
          >
            <IconPencil size={14} />
          </button>
        )}
        {change?.inherited && <div className={styles.note}>The old value is inherited.</div>}
        {change?.note && <div className={styles.note}>{change.note}</div>}
        {amendable && isEditing && (
          <div className={styles.editor}>
            <Suspense fallback={<Skeleton height={96} />}>
              <ChangeEditor {...amendable} onClose={stopEditing} />
            </Suspense>
          </div>
        )}
      </div>
    </div>
  );
}
