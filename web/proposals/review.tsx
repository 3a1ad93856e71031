import { Tabs } from '@mantine/core';
import { type ReactNode, Suspense, useState } from 'react';
import { useLocation } from 'wouter';
import type { ChangeSelection, Proposal } from '../../src/protocol/proposals.ts';
import { count } from '../../src/protocol/text.ts';
import { useCan } from '../access/rights.tsx';
import { pathOf, useProposalChangesQuery } from '../api/proposals.ts';
import { useChangeNumbersQuery } from '../api/review.ts';
import { useAbilities } from '../source/use-abilities.ts';
import { ExportMenu } from '../table/export-menu.tsx';
import { AmendableContext } from './amend.tsx';
import { DecisionBar } from './decision-bar.tsx';
import { ChangeGrid, LeftOutGrid } from './grid/change-grid.tsx';
import { Filters, type Narrowing } from './grid/filters.tsx';
import { kindOf } from './kind.ts';
import { LoadingRows } from './paged-view.tsx';
import styles from './review-modal.module.css';
import { Rule } from './rule.tsx';
import { useDecision } from './use-decision.ts';
import { VIEWS, type View } from './views.ts';

/** As many as the card shows, so that its answer serves here too. */
const SAMPLE = { offset: 0, limit: 3 };

function selectionOf(view: View, narrowing: Narrowing = {}): ChangeSelection {
  return { only: view === 'all' || view === 'leftOut' ? undefined : view, ...narrowing, order: 'warnings-first' };
}

export function Review({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, kind, status, chatId, counts } = proposal;
  const abilities = useAbilities();
  const tabs = kindOf(kind).tabs?.(proposal, abilities) ?? [];
  const [, navigate] = useLocation();
  const [chosen, setChosen] = useState<string>();
  const [narrowing, setNarrowing] = useState<Narrowing>({});
  const deciding = useDecision(proposal, {
    conflict() {
      setChosen('conflicts');
      setNarrowing({});
    },
    refined: () => navigate(`/chats/${chatId}`),
  });

  const sample = useProposalChangesQuery({ id, ...SAMPLE });
  const canAmend = useCan('propose');
  const conflicts = useChangeNumbersQuery({ id, selection: selectionOf('conflicts') }, { skip: status !== 'pending' });
  const totals: Record<View, number> = {
    failed: 0,
    ...counts,
    all: counts.changes,
    conflicts: conflicts.currentData?.total ?? 0,
  };
  const isListed = (view: View): boolean => totals[view] > 0 && (view !== 'excluded' || status === 'pending');
  const views = (Object.keys(VIEWS) as View[]).filter((view) => view === 'all' || isListed(view));
  const tab = tabs.find(({ name }) => name === chosen) ?? (chosen === undefined ? tabs[0] : undefined);
  const view = views.find((name) => name === chosen) ?? 'all';
  const selection = selectionOf(view, narrowing);
  const hasChoice = tabs.length + views.length > 1;

  function shown(): ReactNode {
    if (tab) return <tab.View proposal={proposal} />;
    if (view === 'leftOut') return <LeftOutGrid proposal={proposal} />;
    const onClear = Object.values(narrowing).some(Boolean) ? () => setNarrowing({}) : undefined;
    return <ChangeGrid proposal={proposal} selection={selection} onClear={onClear} />;
  }

  return (
    <AmendableContext.Provider value={canAmend && status === 'pending' && !deciding.progress ? id : null}>
      {sample.data && <Rule proposal={proposal} titles={sample.data.titles} />}
      <Tabs className={styles.tabs} value={tab?.name ?? view} onChange={(next) => setChosen(next ?? undefined)}>
        {/* The bar has one height with tabs and without, so the first untick moves no row from under the pointer. */}
        <div className={styles.bar}>
          {hasChoice ? (
            <Tabs.List className={styles.tabList}>
              {tabs.map(({ name, label }) => (
                <Tabs.Tab key={name} value={name} className={styles.tab}>
                  {label}
                </Tabs.Tab>
              ))}
              {views.map((name) => (
                <Tabs.Tab key={name} value={name} className={styles.tab}>
                  {VIEWS[name].label} <span className={styles.total}>{totals[name].toLocaleString('en-US')}</span>
                </Tabs.Tab>
              ))}
            </Tabs.List>
          ) : (
            <span className={styles.amount}>{count(counts.changes, 'change')}</span>
          )}
          {!tab && totals[view] > 0 && (
            <div className={styles.tools}>
              {view !== 'leftOut' && (
                <Filters
                  proposal={proposal}
                  narrowing={narrowing}
                  onChange={(change) => setNarrowing((held) => ({ ...held, ...change }))}
                />
              )}
              <ExportMenu
                isCompact
                path={`${pathOf(id)}/${view === 'leftOut' ? 'left-out' : 'changes'}/export`}
                query={view === 'leftOut' ? {} : selection}
              />
            </div>
          )}
        </div>
        <Tabs.Panel
          value={tab?.name ?? view}
          className={styles.panel}
          {...(!hasChoice && { role: undefined, 'aria-labelledby': undefined })}
        >
          <Suspense fallback={<LoadingRows rows={6} />}>{shown()}</Suspense>
        </Tabs.Panel>
      </Tabs>
      <div className={styles.footer}>
        <DecisionBar proposal={proposal} deciding={deciding} />
      </div>
    </AmendableContext.Provider>
  );
}
