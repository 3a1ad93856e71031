import { ActionIcon, Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { skipToken } from '@reduxjs/toolkit/query';
import {
  IconArrowLeft,
  IconFileText,
  IconPencil,
  IconPlus,
  IconUsersGroup,
  IconZoomQuestion,
} from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { ElementDetail } from '../../src/protocol/elements.ts';
import { Only, useCan } from '../access/rights.tsx';
import { errorOf } from '../api/api.ts';
import { useElementQuery, useFoldersQuery } from '../api/catalogue.ts';
import { useSessionQuery } from '../api/chats.ts';
import { folderTree } from '../catalogue/folder-tree.ts';
import { ElementTypeContext } from '../fields/use-classes.ts';
import { SourceNote } from '../source/source-note.tsx';
import { useAbilities, useWithheld } from '../source/use-abilities.ts';
import { GridSkeleton } from '../table/grid.tsx';
import { SearchBox } from '../table/search-box.tsx';
import { UnpublishedMark } from '../table/unpublished-mark.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { Loading } from '../ui/loading.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import { DocumentPreview } from './document-preview.tsx';
import { DocumentSummary } from './document-summary.tsx';
import { DocumentTree } from './document-tree.tsx';
import styles from './documents.module.css';
import { NewDocument } from './new-document.tsx';

function Shown({ document }: { document: ElementDetail }): ReactNode {
  const canWrite = useCan('write');
  const whyNoPreview = useWithheld('templates');
  const workspace = useWorkspace();
  const isEditing = workspace.element?.elementType === 'document' && workspace.element.id === document.id;
  return (
    <>
      <div className={styles.heading}>
        <ActionIcon component={Link} href="/documents" className={styles.back} aria-label="All documents">
          <IconArrowLeft size={16} />
        </ActionIcon>
        <div className={styles.names}>
          <h2>{document.title}</h2>
          <p>{document.path}</p>
        </div>
        {!document.published && <UnpublishedMark />}
        <Button
          variant="default"
          size="xs"
          flex="none"
          leftSection={canWrite && <IconPencil size={14} aria-hidden />}
          aria-expanded={isEditing}
          onClick={() => workspace.open({ elementType: 'document', id: document.id }, 'edit')}
        >
          {canWrite ? 'Edit' : 'Details'}
        </Button>
      </div>
      {whyNoPreview ? <DocumentSummary document={document} /> : <DocumentPreview object={document} />}
    </>
  );
}

export function DocumentsPage({ id }: { id: number | undefined }): ReactNode {
  const [search, setSearch] = useState('');
  const [isCreating, creating] = useDisclosure();
  const personalization = useSessionQuery().data?.personalization;
  const { withheld } = useAbilities();
  const folders = useFoldersQuery({ elementType: 'document' }, { refetchOnMountOrArgChange: true });
  const request = useElementQuery(id === undefined ? skipToken : { elementType: 'document', id });
  const selected = id === undefined || request.error ? undefined : request.currentData;

  function shown(): ReactNode {
    if (selected) return <Shown key={selected.id} document={selected} />;
    if (id === undefined) {
      return (
        <EmptyState
          icon={<IconFileText />}
          title="Choose a document"
          description={withheld.templates ? 'Its settings appear here.' : 'Its preview appears here.'}
        />
      );
    }
    if (!request.error) return <Loading />;
    if (errorOf(request.error).code !== 'not_found')
      return <ErrorState error={request.error} onRetry={request.refetch} />;
    const action = (
      <Button component={Link} href="/documents" variant="default">
        All documents
      </Button>
    );
    return <EmptyState icon={<IconZoomQuestion />} title="This document does not exist" action={action} />;
  }

  function content(): ReactNode {
    if (folders.error) return <ErrorState error={folders.error} onRetry={folders.refetch} />;
    if (!folders.data) return <GridSkeleton rows={8} />;
    if (!folders.data.total) {
      const description =
        withheld['create-documents'] ??
        'Pages, snippets and emails are laid out by a template, and filled in here or by an agent.';
      return <EmptyState icon={<IconFileText />} title="There are no documents yet" description={description} />;
    }
    const root = { path: '/', children: folderTree(folders.data.items) };
    return (
      <div className={styles.panes} data-chosen={id !== undefined || undefined}>
        <nav className={styles.nav} aria-label="Documents">
          <SearchBox label="Search documents" placeholder="Search documents" search={search} onSearch={setSearch} />
          <div className={styles.tree}>
            <DocumentTree key={search} of={search.trim() || root} selected={selected} />
          </div>
          {personalization && (
            <Link href="/documents/target-groups" className={styles.groups}>
              <IconUsersGroup size={15} aria-hidden /> Target groups
            </Link>
          )}
        </nav>
        <div className={styles.shown}>{shown()}</div>
      </div>
    );
  }

  return (
    <ElementTypeContext.Provider value="document">
      <PageHeader title="Documents">
        <SourceNote about={['create-documents', 'editables', 'templates', 'delete']} />
        <Only right="write" ability="create-documents">
          <Button size="xs" leftSection={<IconPlus size={14} aria-hidden />} onClick={creating.open}>
            New document
          </Button>
        </Only>
      </PageHeader>
      <div className={styles.page}>{content()}</div>
      <NewDocument opened={isCreating} folder={selected?.folder ?? '/'} onClose={creating.close} />
    </ElementTypeContext.Provider>
  );
}
