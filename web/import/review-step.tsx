import { Button } from '@mantine/core';
import { IconAlertTriangle, IconArrowLeft, IconChecks } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import type { Lacking, ProposedImport } from '../../src/protocol/imports.ts';
import { count } from '../../src/protocol/text.ts';
import { useClasses } from '../fields/use-classes.ts';
import { ProposalCard } from '../proposals/proposal-card.tsx';
import { TextButton } from '../proposals/text-button.tsx';
import { useWithheld } from '../source/use-abilities.ts';
import { countObjects } from '../table/count-objects.ts';
import { WidgetFrame } from '../ui/widget-frame.tsx';
import { DataTableWidget } from '../widgets/data-table.tsx';
import styles from './import.module.css';
import { Notes } from './notes.tsx';

const MOST_LISTED = 5;

function NothingToDo({ counts, leftOut: first }: ProposedImport): ReactNode {
  const leftOut = first.slice(0, MOST_LISTED);
  const orElse = useWithheld('edit-classes') ? '' : ', or to import into a new class';
  const facts = [
    counts.unchanged && `${count(counts.unchanged, 'row holds', 'rows hold')} what is stored already.`,
    counts.leftOut && `${count(counts.leftOut, 'row was', 'rows were')} left out.`,
    counts.leftOut > leftOut.length && `These are the first ${leftOut.length}.`,
    counts.leftOut && `Go back to leave a column out${orElse}.`,
  ];
  return (
    <WidgetFrame
      icon={counts.leftOut ? <IconAlertTriangle /> : <IconChecks />}
      title={counts.unchanged ? 'Nothing would change' : 'No row can be imported'}
      subtitle={facts.filter(Boolean).join(' ')}
    >
      {leftOut.length > 0 && (
        <ul className={styles.leftOut} aria-label="Left out">
          {leftOut.map(({ reason }, index) => (
            <li key={index}>{reason}</li>
          ))}
        </ul>
      )}
    </WidgetFrame>
  );
}

function NotInFile({ className, resultId, total }: Lacking & { className: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const amount = countObjects(total, useClasses('object').classOf(className));
  return (
    <>
      <p className={styles.lacking}>
        The file does not name {amount} of the catalogue, which the import leaves alone.{' '}
        <TextButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Hide the list' : 'Show the list'}
        </TextButton>
      </p>
      {isOpen && <DataTableWidget data={{ resultId, title: 'Not in the file' }} />}
    </>
  );
}

interface Props {
  proposed: ProposedImport;
  isApplied: boolean;
  onBack(): void;
}

export function ReviewStep({ proposed, isApplied, onBack }: Props): ReactNode {
  const { proposalId, className, counts, notes, lacking } = proposed;
  const ways = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isApplied) ways.current?.scrollIntoView({ block: 'nearest' });
  }, [isApplied]);
  const unchanged =
    proposalId && counts.unchanged
      ? [`${count(counts.unchanged, 'row holds', 'rows hold')} what is stored already.`]
      : [];
  return (
    <div className={styles.stack}>
      <div className={counts.leftOut || counts.warnings ? undefined : styles.card}>
        {proposalId ? <ProposalCard id={proposalId} summary="Import" /> : <NothingToDo {...proposed} />}
      </div>
      <Notes notes={[...unchanged, ...notes]} />
      {lacking && <NotInFile className={className} {...lacking} />}
      <div ref={ways} className={styles.ways}>
        {isApplied ? (
          <Button component={Link} href={`/catalogue/${encodeURIComponent(className)}`}>
            Open the catalogue
          </Button>
        ) : (
          <Button variant="default" leftSection={<IconArrowLeft size={16} />} onClick={onBack}>
            Back to the columns
          </Button>
        )}
        <Button component={Link} href="/import" variant="default">
          Import another file
        </Button>
      </div>
    </div>
  );
}
