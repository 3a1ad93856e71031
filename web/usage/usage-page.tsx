import { SegmentedControl, Select, Tabs } from '@mantine/core';
import { IconChartBar } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { can } from '../../src/protocol/rights.ts';
import { count } from '../../src/protocol/text.ts';
import type { Amounts } from '../../src/protocol/usage.ts';
import { useAgentsQuery, useSessionQuery } from '../api/chats.ts';
import { useUsageQuery } from '../api/usage.ts';
import { displayNameOf } from '../chat/use-agent.ts';
import { GridSkeleton } from '../table/grid.tsx';
import layout from '../ui/column-page.module.css';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { costOf, figure, tokensOf } from './amounts.ts';
import { Budget } from './budget.tsx';
import styles from './usage.module.css';
import { UsageTable } from './usage-table.tsx';

const PERIODS = { 1: 'Today', 7: 'Last 7 days', 30: 'Last 30 days', 90: 'Last 90 days', 365: 'Last 365 days' };
const HEADINGS = { day: 'Day', user: 'User', agent: 'Agent', model: 'Model' };
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

function Totals({ total }: { total: Amounts }): ReactNode {
  const unpriced = total.costs.length
    ? `without ${count(total.unpricedTokens, 'unpriced token')}`
    : 'No prices are set';
  const tiles = [
    ['Tokens', figure(tokensOf(total)), total.cachedTokens > 0 && `${figure(total.cachedTokens)} from the cache`],
    ['Requests', figure(total.requests)],
    ['Cost', costOf(total), total.unpricedTokens > 0 && unpriced],
  ] as const;
  return (
    <dl className={`${layout.card} ${styles.totals}`}>
      {tiles.map(([label, value, note]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd className={styles.figure}>{value}</dd>
          {note && <dd>{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function UsagePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const choose = (name: string) => (value: string | null) =>
    setParams((before) => ({ ...Object.fromEntries(before), [name]: value ?? '' }), { replace: true });
  const { data: session } = useSessionQuery();
  const seesOthers = Boolean(session?.login && can(session.user, 'monitor'));
  const isEveryone = seesOthers && params.get('of') !== 'me';
  const days = Object.keys(PERIODS).find((key) => key === params.get('days')) ?? '30';
  const groupings = (['day', 'user', 'agent', 'model'] as const).filter((name) => isEveryone || name !== 'user');
  const by = groupings.find((name) => name === params.get('by')) ?? 'day';

  const { data, error, refetch } = useUsageQuery({ days: Number(days), isEveryone }, { skip: !session });
  const { data: agents } = useAgentsQuery();
  const labelOf = (name: string): string => {
    if (by === 'day') return DAY.format(new Date(name));
    return by === 'agent' ? displayNameOf(name, agents?.items) : name;
  };

  const report = (): ReactNode => {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!data) return <GridSkeleton rows={6} />;
    if (!data.total.requests) {
      const description = 'Each request to a language model is counted here. Basic mode uses no tokens.';
      return (
        <EmptyState icon={<IconChartBar />} title="No tokens were used in this period" description={description} />
      );
    }
    return (
      <>
        <Totals total={data.total} />
        <Tabs value={by} onChange={choose('by')}>
          <Tabs.List mb={16} aria-label="Breakdown">
            {groupings.map((name) => (
              <Tabs.Tab key={name} value={name}>
                By {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel value={by}>
            <UsageTable heading={HEADINGS[by]} lines={data.by[by]} labelOf={labelOf} hasCosts={!!data.total.costs[0]} />
          </Tabs.Panel>
        </Tabs>
        <p className={styles.note}>Days run from midnight to midnight UTC. A reply that was stopped is estimated.</p>
      </>
    );
  };

  return (
    <>
      <PageHeader title="Usage">
        <Select
          size="xs"
          w={130}
          aria-label="Period"
          allowDeselect={false}
          data={Object.entries(PERIODS).map(([value, label]) => ({ value, label }))}
          value={days}
          onChange={choose('days')}
        />
      </PageHeader>
      <div className={layout.page}>
        <div className={`${layout.column} ${styles.stack}`}>
          {data?.budget && <Budget {...data.budget} />}
          {seesOthers && (
            <SegmentedControl
              size="xs"
              className={styles.whose}
              aria-label="Whose usage"
              data={[
                { value: 'all', label: 'Everyone' },
                { value: 'me', label: 'Only me' },
              ]}
              value={isEveryone ? 'all' : 'me'}
              onChange={choose('of')}
            />
          )}
          {report()}
        </div>
      </div>
    </>
  );
}
