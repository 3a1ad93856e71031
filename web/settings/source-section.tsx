import { Badge, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { errorOf } from '../api/api.ts';
import { useClassesQuery, useElementsQuery } from '../api/catalogue.ts';
import { SourceHomeLink } from '../source/source-link.tsx';
import { useAbilities } from '../source/use-abilities.ts';
import { WithheldList } from '../source/withheld-list.tsx';
import layout from '../ui/column-page.module.css';
import { ProblemCallout } from '../ui/problem-callout.tsx';
import { SectionHeading } from './section-heading.tsx';
import styles from './settings.module.css';

const ANEW = { refetchOnMountOrArgChange: true };

function Connection({ name, home }: { name: string; home: string }): ReactNode {
  const classes = useClassesQuery('object', ANEW);
  const className = classes.data?.items[0]?.name;
  // The server remembers classes for a while, but never elements.
  const probe = useElementsQuery({ className, fields: ['key'], limit: 1 }, { ...ANEW, skip: !className });
  const { error, isFetching, refetch } = classes.error || !className ? classes : probe;
  const [state, color] = isFetching ? ['Checking…', 'gray'] : error ? ['Out of reach', 'red'] : ['Connected', 'green'];
  return (
    <div className={styles.provider}>
      <div className={styles.facts}>
        <div className={styles.name}>
          {name} <Badge color={color}>{state}</Badge>
        </div>
        {new URL(home).origin}
      </div>
      <div className={styles.actions}>
        {error && (
          <Button variant="default" size="xs" onClick={() => refetch()}>
            Try again
          </Button>
        )}
        <SourceHomeLink />
      </div>
      <div role="status" className={styles.live}>
        {error && <ProblemCallout text={errorOf(error).message} />}
      </div>
    </div>
  );
}

/** The system that holds the catalogue, if Steward does not. */
export function SourceSection(): ReactNode {
  const { source } = useAbilities();
  if (!source) return null;
  return (
    <section className={layout.column} aria-label="Catalogue">
      <SectionHeading
        title="Catalogue"
        lead={`Approved changes are written to ${source.name}. The connector is experimental, and is set up in the configuration file.`}
      />
      <div className={layout.card}>
        <Connection {...source} />
        <div className={styles.limits}>
          <h3>Not available in Steward</h3>
          <WithheldList />
        </div>
      </div>
    </section>
  );
}
