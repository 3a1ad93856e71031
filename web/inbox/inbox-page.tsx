import { Select, Tabs } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { ProposalSource, ProposalStatus } from '../../src/protocol/proposals.ts';
import { useProposalsQuery } from '../api/proposals.ts';
import { useAbilities } from '../source/use-abilities.ts';
import { GridSkeleton } from '../table/grid.tsx';
import { Pager } from '../table/pager.tsx';
import layout from '../ui/column-page.module.css';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import styles from './inbox.module.css';
import { InboxRow } from './inbox-row.tsx';

const PAGE_SIZE = 30;

interface Tray {
  label: string;
  status?: ProposalStatus;
  empty: string;
  /** Only a catalogue that is not atomic fills it. */
  isRemote?: boolean;
}

const TRAYS: Record<string, Tray> = {
  pending: { label: 'To review', status: 'pending', empty: 'Nothing is waiting for your review' },
  applying: { label: 'Applying', status: 'applying', empty: 'Nothing is being applied', isRemote: true },
  applied: { label: 'Applied', status: 'applied', empty: 'Nothing has been applied' },
  failed: { label: 'Errored', status: 'failed', empty: 'Nothing has failed', isRemote: true },
  rejected: { label: 'Rejected', status: 'rejected', empty: 'Nothing has been rejected' },
  undone: { label: 'Undone', status: 'undone', empty: 'Nothing has been undone' },
  all: { label: 'All', empty: 'There are no proposals' },
};

const SOURCES: Record<ProposalSource | 'any', string> = {
  any: 'From anywhere',
  agent: 'From agents',
  'direct-write': 'Direct writes',
  mcp: 'From MCP clients',
  editor: 'Hand edits',
  'class-editor': 'Class edits',
  import: 'Imports',
  demo: 'The demo',
};

/** Only Steward's own catalogue has these. */
const OWN_SOURCES = ['class-editor', 'demo'];

function TrayList({ tray, source }: { tray: Tray; source: ProposalSource | undefined }): ReactNode {
  const [page, setPage] = useState(1);
  const query = { status: tray.status, source, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const { data, currentData, error, refetch } = useProposalsQuery(query, { refetchOnMountOrArgChange: true });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <GridSkeleton rows={6} />;
  if (!data.total) {
    const description = source
      ? `Only “${SOURCES[source]}” is shown.`
      : 'What agents propose, and what you edit or import, is listed here to review or undo.';
    return <EmptyState icon={<IconInbox />} title={tray.empty} description={description} />;
  }
  return (
    <>
      <ul className={layout.card} aria-label={tray.label} aria-busy={!currentData}>
        {data.items.map((proposal) => (
          <InboxRow key={proposal.id} proposal={proposal} />
        ))}
      </ul>
      {data.total > PAGE_SIZE && (
        <div className={styles.pager}>
          <Pager page={page} size={PAGE_SIZE} total={data.total} isStale={!currentData} onPage={setPage} />
        </div>
      )}
    </>
  );
}

function TrayCount({ status }: Pick<Tray, 'status'>): ReactNode {
  const total = useProposalsQuery({ status, offset: 0, limit: 0 }, { refetchOnMountOrArgChange: true }).data?.total;
  return total ? <span className={styles.total}> {total.toLocaleString('en-US')}</span> : null;
}

export function InboxPage({ status = '' }: { status: string | undefined }): ReactNode {
  const [, navigate] = useLocation();
  const [source, setSource] = useState<keyof typeof SOURCES>('any');
  const { atomic, source: holder } = useAbilities();
  const name = Object.hasOwn(TRAYS, status) ? status : 'pending';
  const trays = Object.entries(TRAYS).filter(([value, { isRemote }]) => !isRemote || !atomic || value === name);
  const sources = Object.entries(SOURCES).filter(([value]) => !holder || !OWN_SOURCES.includes(value));
  return (
    <>
      <PageHeader title="Inbox">
        <Select
          size="xs"
          w={150}
          aria-label="Source"
          allowDeselect={false}
          data={sources.map(([value, label]) => ({ value, label }))}
          value={source}
          onChange={(next) => setSource(next as typeof source)}
        />
      </PageHeader>
      <div className={layout.page}>
        <Tabs className={layout.column} value={name} onChange={(next) => navigate(`/inbox/${next}${location.search}`)}>
          <Tabs.List className={styles.trays} aria-label="Status">
            {trays.map(([value, { label, status, isRemote }]) => (
              <Tabs.Tab key={value} value={value}>
                {label}
                {isRemote && <TrayCount status={status} />}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={name}>
            <TrayList
              key={`${name} ${source}`}
              tray={TRAYS[name] as Tray}
              source={source === 'any' ? undefined : source}
            />
          </Tabs.Panel>
        </Tabs>
      </div>
    </>
  );
}
