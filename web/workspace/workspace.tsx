import { ActionIcon, Badge, CloseButton, Skeleton, Tabs, Tooltip } from '@mantine/core';
import { IconTrash, IconZoomQuestion } from '@tabler/icons-react';
import { type ReactNode, Suspense, useEffect, useState } from 'react';
import type { ElementRef } from '../../src/protocol/elements.ts';
import { Only, useCan } from '../access/rights.tsx';
import { errorOf } from '../api/api.ts';
import { useElementQuery } from '../api/catalogue.ts';
import { ElementTypeContext, useClasses } from '../fields/use-classes.ts';
import { SourceLink } from '../source/source-link.tsx';
import { useAbilities } from '../source/use-abilities.ts';
import { GridSkeleton } from '../table/grid.tsx';
import { TagBar } from '../tags/tag-bar.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import { DeleteDialog } from './delete-dialog.tsx';
import { setDraft } from './drafts.ts';
import { useUnsavedNotice } from './unsaved-notice.tsx';
import { VIEWS } from './views.ts';
import styles from './workspace.module.css';

const NAMES = { object: 'Object', asset: 'Asset', document: 'Document' };

function ElementView({ element }: { element: ElementRef }): ReactNode {
  const { elementType, id } = element;
  const [isDeleting, setDeleting] = useState(false);
  const { tab, open, close } = useWorkspace();
  const classes = useClasses();
  const canWrite = useCan('write');
  const { withheld, source } = useAbilities();
  // The person may come back from editing it where it is held.
  const request = useElementQuery(element, { refetchOnMountOrArgChange: true, refetchOnFocus: Boolean(source) });
  const error = request.error ?? classes.error;
  const isGone = errorOf(request.error).code === 'not_found';
  const object = classes.isReady && !isGone ? request.data : undefined;
  useUnsavedNotice(element, request.data?.title);
  useEffect(() => {
    if (isGone) setDraft(element, new Map());
  }, [element, isGone]);

  function content(): ReactNode {
    if (isGone) {
      const description = 'It was deleted, or removed by an undo.';
      return (
        <EmptyState
          icon={<IconZoomQuestion />}
          title={`This ${elementType} does not exist`}
          description={description}
        />
      );
    }
    if (!object) {
      const retry = (): void => {
        request.refetch();
        classes.refetch();
      };
      return error ? <ErrorState error={error} onRetry={retry} /> : <GridSkeleton rows={8} />;
    }
    const views = VIEWS[elementType].filter(({ needs }) => !needs || !withheld[needs]);
    const first = views[0]?.name;
    return (
      <Tabs
        className={styles.tabs}
        keepMounted={false}
        value={views.find(({ name }) => name === tab)?.name ?? first}
        onChange={(next) => open(element, next && next !== first ? next : undefined)}
      >
        <Tabs.List className={styles.tabList} aria-label="View">
          {views.map(({ name, label }) => (
            <Tabs.Tab key={name} value={name}>
              {name === 'edit' && !canWrite ? 'Details' : label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {views.map(({ name, View }) => (
          <Tabs.Panel key={name} value={name} className={styles.panel}>
            <Suspense fallback={<GridSkeleton rows={8} />}>
              <View object={object} />
            </Suspense>
          </Tabs.Panel>
        ))}
      </Tabs>
    );
  }

  return (
    <div className={styles.workspace}>
      <div className={styles.header}>
        <div className={styles.heading}>
          {object || error ? (
            <h2 title={object?.title}>{object?.title ?? `${NAMES[elementType]} ${id}`}</h2>
          ) : (
            <Skeleton height={12} width="50%" />
          )}
          {object && (
            <p title={object.path}>
              {classes.classOf(object.className)?.label ?? object.className} · {object.path}
            </p>
          )}
        </div>
        {object && elementType !== 'asset' && (
          <Badge flex="none" color={object.published ? 'accent' : 'gray'}>
            {object.published ? 'Published' : 'Unpublished'}
          </Badge>
        )}
        {!isGone && <SourceLink element={element} />}
        {object && (
          <Only right="write" ability="delete">
            <Tooltip label="Delete">
              <ActionIcon variant="subtle" color="gray" aria-label="Delete" onClick={() => setDeleting(true)}>
                <IconTrash size={16} />
              </ActionIcon>
            </Tooltip>
          </Only>
        )}
        <CloseButton aria-label="Close" onClick={close} />
      </div>
      {object && <TagBar element={element} tags={object.tags} />}
      {content()}
      {object && isDeleting && <DeleteDialog element={object} onClose={() => setDeleting(false)} onDeleted={close} />}
    </div>
  );
}

export function Workspace(): ReactNode {
  const { element } = useWorkspace();
  return (
    element && (
      <ElementTypeContext.Provider value={element.elementType}>
        <ElementView key={`${element.elementType}:${element.id}`} element={element} />
      </ElementTypeContext.Provider>
    )
  );
}
