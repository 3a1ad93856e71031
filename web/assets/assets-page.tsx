import type { ReactNode } from 'react';
import type { ClassSummary } from '../../src/protocol/classes.ts';
import { Only } from '../access/rights.tsx';
import styles from '../catalogue/catalogue.module.css';
import { useCatalogueView } from '../catalogue/use-catalogue-view.ts';
import { ElementTypeContext, useClasses } from '../fields/use-classes.ts';
import { SourceNote } from '../source/source-note.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { AssetBrowser } from './asset-browser.tsx';
import { GallerySkeleton } from './asset-gallery.tsx';
import { AssetNav } from './asset-nav.tsx';
import { DropTarget } from './drop-target.tsx';
import { NewFolder } from './new-folder.tsx';
import { UploadMenu } from './upload-menu.tsx';
import { UploadPanel } from './upload-panel.tsx';

function Assets({ definition, languages }: { definition: ClassSummary; languages: string[] }): ReactNode {
  const view = useCatalogueView(definition, languages);
  const choice = { folder: view.folder, onFolder: (folder: string) => view.change({ folder }) };
  return (
    <DropTarget folder={view.folder}>
      <PageHeader title="Assets">
        <SourceNote about={['add-files', 'edit-classes', 'delete']} />
        <Only right="write" ability="add-files">
          <NewFolder {...choice} />
          <UploadMenu folder={view.folder} />
        </Only>
      </PageHeader>
      <div className={styles.page}>
        <div className={styles.split}>
          <AssetNav total={definition.objectCount} {...choice} />
          <AssetBrowser definition={definition} view={view} />
        </div>
      </div>
      <UploadPanel />
    </DropTarget>
  );
}

export function AssetsPage(): ReactNode {
  const { classes, languages, isReady, error, refetch } = useClasses('asset');
  const [definition] = classes;
  return isReady && definition ? (
    <ElementTypeContext value="asset">
      <Assets definition={definition} languages={languages} />
    </ElementTypeContext>
  ) : (
    <>
      <PageHeader title="Assets" />
      {error ? <ErrorState error={error} onRetry={refetch} /> : <GallerySkeleton />}
    </>
  );
}
