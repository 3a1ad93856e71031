import { Anchor, Badge, Button } from '@mantine/core';
import {
  IconArrowBackUp,
  IconFileImport,
  IconHistory,
  IconPencil,
  IconSeedling,
  IconSparkles,
} from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { BASIC_MODE } from '../../src/protocol/basic-mode.ts';
import type { ElementDetail, Titles, Value } from '../../src/protocol/elements.ts';
import type { HistoryEntry, ProposalSource } from '../../src/protocol/proposals.ts';
import { ownersFor } from '../../src/protocol/rights.ts';
import { useCan } from '../access/rights.tsx';
import { useHistoryQuery } from '../api/catalogue.ts';
import { useAgentsQuery, useSessionQuery } from '../api/chats.ts';
import { displayNameOf } from '../chat/use-agent.ts';
import { useClasses } from '../fields/use-classes.ts';
import { ValueDiff } from '../proposals/value-diff.tsx';
import { GridSkeleton } from '../table/grid.tsx';
import { Pager } from '../table/pager.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { fullTime, relativeTime } from '../ui/time.ts';
import { useReview } from '../ui/use-panels.ts';
import styles from './history.module.css';

const PAGE_SIZE = 25;

const SOURCES: Record<
  ProposalSource,
  { Icon: typeof IconPencil; heading(names: { user: string; agent: string }): string }
> = {
  editor: { Icon: IconPencil, heading: ({ user }) => `Edited by ${user}` },
  'class-editor': { Icon: IconPencil, heading: ({ user }) => `Converted by ${user}` },
  import: { Icon: IconFileImport, heading: ({ user }) => `Imported by ${user}` },
  demo: { Icon: IconSeedling, heading: () => 'Added with the demo catalogue' },
  agent: { Icon: IconSparkles, heading: ({ agent }) => `Proposed by ${agent}` },
  mcp: { Icon: IconSparkles, heading: () => 'Proposed over MCP' },
  'direct-write': { Icon: IconSparkles, heading: ({ agent }) => `Written by ${agent}` },
};

/** The entries of one write or of its undo. */
type Write = [HistoryEntry, ...HistoryEntry[]];

const keyOf = ({ proposalId, action }: HistoryEntry): string => `${proposalId} ${action === 'undo'}`;

function writesOf(entries: readonly HistoryEntry[]): Write[] {
  const writes = new Map<string, Write>();
  for (const entry of entries) writes.set(keyOf(entry), [...(writes.get(keyOf(entry)) ?? []), entry] as Write);
  return [...writes.values()];
}

function WriteItem({ write, className, titles }: { write: Write; className: string; titles: Titles }): ReactNode {
  const [first] = write;
  const { classOf, fieldAt } = useClasses();
  const review = useReview();
  const agents = useAgentsQuery().data?.items;
  const agent = first.agentName ? displayNameOf(first.agentName, agents) : 'an agent';
  const me = useSessionQuery().data?.user;
  const isOwn = me !== undefined && ownersFor(me).includes(first.ownerId);
  const canUndo = useCan('write') && ['applied', 'failed'].includes(first.proposalStatus);
  const nameOf = (user: string): string => (user === me?.name ? 'you' : user);
  const isUndo = first.action === 'undo';
  const source = SOURCES[first.source];
  const Icon = isUndo ? IconArrowBackUp : source.Icon;
  const heading = isUndo ? `Undone by ${nameOf(first.user)}` : source.heading({ user: nameOf(first.user), agent });
  return (
    <li className={styles.write}>
      <span className={styles.icon}>
        <Icon size={14} aria-hidden />
      </span>
      <div className={styles.heading}>
        <h3>{heading}</h3>
        {!isUndo && first.proposalStatus === 'undone' && <Badge color="gray">Undone</Badge>}
        <time dateTime={first.at} title={fullTime(first.at)}>
          {relativeTime(first.at)}
        </time>
      </div>
      {(isUndo || !['editor', 'demo'].includes(first.source)) && <p>{first.summary}</p>}
      {!isUndo && ['agent', 'direct-write', 'mcp'].includes(first.source) && (
        <p className={styles.origin}>
          {first.source === 'direct-write' ? 'With no review, for' : 'Approved by'} {nameOf(first.approver)}
          {first.model && (first.model === BASIC_MODE ? ' · Basic mode' : ` · Model: ${first.model}`)}
          {isOwn && first.chatId && ' · '}
          {isOwn && first.chatId && (
            <Anchor component={Link} href={`/chats/${encodeURIComponent(first.chatId)}`} inherit underline="always">
              Open the chat
            </Anchor>
          )}
        </p>
      )}
      {!isUndo && first.source !== 'agent' && first.approver !== first.user && (
        <p className={styles.origin}>Approved by {nameOf(first.approver)}</p>
      )}
      <dl className={styles.changes}>
        {write.map(({ field: path, before, after }) => {
          const entry = path === null ? undefined : fieldAt(className, path);
          return (
            <div key={path}>
              <dt>{entry?.label ?? classOf(className)?.label ?? className}</dt>
              <dd>
                {entry && (
                  <ValueDiff
                    field={entry.field}
                    before={before as Value | null}
                    after={after as Value | null}
                    titles={titles}
                  />
                )}
                {!entry && (after === null ? 'Removed' : 'Created')}
              </dd>
            </div>
          );
        })}
      </dl>
      {(isOwn || first.reviewer === me?.name) && (
        <Button variant="default" size="compact-xs" onClick={() => review.open(first.proposalId)}>
          {canUndo ? 'Review or undo' : 'Review'}
        </Button>
      )}
    </li>
  );
}

export function HistoryTab({ object }: { object: ElementDetail }): ReactNode {
  const [page, setPage] = useState(1);
  const { data, currentData, error, refetch } = useHistoryQuery({
    elementType: object.elementType,
    id: object.id,
    offset: (page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <GridSkeleton rows={5} />;
  if (!data.total)
    return (
      <EmptyState
        icon={<IconHistory />}
        title="No changes yet"
        description="Every edit, import and approved proposal is listed here."
      />
    );
  return (
    <>
      <ol key={page} className={styles.writes} aria-label="History">
        {writesOf(data.items).map((write) => (
          <WriteItem key={keyOf(write[0])} write={write} className={object.className} titles={data.titles} />
        ))}
      </ol>
      {data.total > PAGE_SIZE && (
        <div className={styles.footer}>
          <Pager page={page} size={PAGE_SIZE} total={data.total} isStale={!currentData} onPage={setPage} />
        </div>
      )}
    </>
  );
}
