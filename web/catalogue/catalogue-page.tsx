import { Button } from '@mantine/core';
import { IconDatabaseImport, IconZoomQuestion } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, Redirect, useRoute } from 'wouter';
import type { ClassSummary } from '../../src/protocol/classes.ts';
import { Only } from '../access/rights.tsx';
import { useClasses } from '../fields/use-classes.ts';
import { SourceNote } from '../source/source-note.tsx';
import { GridSkeleton } from '../table/grid.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import styles from './catalogue.module.css';
import { CatalogueNav } from './catalogue-nav.tsx';
import { ClassTable } from './class-table.tsx';
import { ImportHint } from './import-hint.tsx';
import { useCatalogueView } from './use-catalogue-view.ts';

function ClassView({ definition }: { definition: ClassSummary }): ReactNode {
  const { classes, languages } = useClasses();
  const view = useCatalogueView(definition, languages);
  return (
    <div className={styles.split}>
      <CatalogueNav
        classes={classes}
        className={definition.name}
        folder={view.folder}
        onFolder={(folder) => view.change({ folder })}
      />
      <ClassTable key={definition.name} definition={definition} view={view} />
    </div>
  );
}

export function CataloguePage(): ReactNode {
  const { classes, classOf, isReady, error, refetch } = useClasses();
  const className = useRoute('/catalogue/:className')[1]?.className;
  const definition = classOf(className);

  function content(): ReactNode {
    if (!isReady) return error ? <ErrorState error={error} onRetry={refetch} /> : <GridSkeleton rows={12} />;
    if (definition) return <ClassView definition={definition} />;
    const [largest] = classes.toSorted((a, b) => b.objectCount - a.objectCount);
    if (!largest) {
      return <EmptyState icon={<IconDatabaseImport />} title="The catalogue is empty" description={<ImportHint />} />;
    }
    if (!className) return <Redirect replace to={`/catalogue/${encodeURIComponent(largest.name)}${location.search}`} />;
    return (
      <EmptyState
        icon={<IconZoomQuestion />}
        title="No such class"
        description={`The catalogue has no class named “${className}”.`}
        action={
          <Button component={Link} href="/catalogue" variant="default" size="xs">
            Go to the catalogue
          </Button>
        }
      />
    );
  }

  return (
    <>
      <PageHeader title="Catalogue" subtitle={definition?.pluralLabel}>
        <SourceNote about={['edit-classes', 'delete']} />
        <Only right="propose">
          <Button component={Link} href="/import" variant="default" size="xs">
            Import
          </Button>
        </Only>
        <Only right="admin" ability="edit-classes">
          <Button
            component={Link}
            href={`/classes/${encodeURIComponent(definition?.name ?? '')}`}
            variant="default"
            size="xs"
          >
            Edit classes
          </Button>
        </Only>
      </PageHeader>
      <div className={styles.page}>{content()}</div>
    </>
  );
}
