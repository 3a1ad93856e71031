import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { DemoRemoval } from '../../src/protocol/demo.ts';
import { count } from '../../src/protocol/text.ts';
import { useDemoQuery } from '../api/demo.ts';
import layout from '../ui/column-page.module.css';
import { ErrorState } from '../ui/error-state.tsx';
import demoStyles from './demo.module.css';
import { DemoDialog } from './demo-dialog.tsx';
import { DemoOutcome } from './demo-outcome.tsx';
import { SectionHeading } from './section-heading.tsx';

/** It shows only while some of the demo is there, and to say what a removal did. */
export function DemoSection(): ReactNode {
  const { data, error, refetch } = useDemoQuery(undefined, { refetchOnMountOrArgChange: true });
  const [isAsking, setAsking] = useState(false);
  const [done, setDone] = useState<DemoRemoval>();
  if (!data?.elements && !done && !error) return null;

  return (
    <section className={layout.column} aria-label="Demo">
      <SectionHeading
        title="Demo"
        lead={
          data?.elements
            ? `Your catalogue holds ${count(data.elements, 'element')} of the classic car demo.`
            : 'Steward came with a demo of classic cars.'
        }
      >
        {Boolean(data?.elements) && (
          <Button variant="default" size="xs" flex="none" onClick={() => setAsking(true)}>
            Remove the demo
          </Button>
        )}
      </SectionHeading>
      {error && <ErrorState error={error} onRetry={refetch} />}
      <div role="status">
        {done && (
          <div className={`${layout.card} ${demoStyles.done}`}>
            <DemoOutcome removal={done} isDone />
          </div>
        )}
      </div>
      {isAsking && <DemoDialog onClose={() => setAsking(false)} onRemoved={setDone} />}
    </section>
  );
}
