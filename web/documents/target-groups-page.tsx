import { ActionIcon, Button, Tooltip } from '@mantine/core';
import { IconArrowLeft, IconPencil, IconPlus, IconTrash, IconUsersGroup } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { TargetGroup } from '../../src/protocol/documents.ts';
import { Only } from '../access/rights.tsx';
import { useSessionQuery } from '../api/chats.ts';
import { useTargetGroupsQuery } from '../api/documents.ts';
import list from '../inbox/inbox.module.css';
import { LockedNote, SourceNote } from '../source/source-note.tsx';
import { useWithheld } from '../source/use-abilities.ts';
import { GridSkeleton } from '../table/grid.tsx';
import layout from '../ui/column-page.module.css';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { DeleteDialog } from '../workspace/delete-dialog.tsx';
import { TargetGroupDialog } from './target-group-dialog.tsx';

const ABOUT = 'Each editable of a document can have a variant for a target group, such as collectors or dealers.';
const OFF = 'Set “personalization” to true in the configuration file. Existing groups and variants then come back.';

export function TargetGroupsPage(): ReactNode {
  const isOff = useSessionQuery().data?.personalization === false;
  const { data: groups, error, refetch } = useTargetGroupsQuery(undefined, { refetchOnMountOrArgChange: true });
  const withheld = useWithheld('edit-target-groups');
  const [edited, setEdited] = useState<TargetGroup | 'new'>();
  const [doomed, setDoomed] = useState<TargetGroup>();

  function content(): ReactNode {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!groups) return <GridSkeleton rows={3} />;
    if (!groups.length) {
      const title = isOff ? 'Personalization is turned off' : 'There are no target groups yet';
      return <EmptyState icon={<IconUsersGroup />} title={title} description={withheld ?? (isOff ? OFF : ABOUT)} />;
    }
    return (
      <ul className={layout.card} aria-label="Target groups">
        {groups.map((group) => (
          <li key={group.id} className={list.row}>
            <span className={list.icon}>
              <IconUsersGroup size={16} aria-hidden />
            </span>
            <div className={list.text}>
              <b style={{ fontWeight: 500 }}>{group.name}</b>
              {group.data.description && <p>{String(group.data.description)}</p>}
            </div>
            <Only right="write" ability="edit-target-groups">
              <Tooltip label="Edit">
                <ActionIcon aria-label={`Edit ${group.name}`} onClick={() => setEdited(group)}>
                  <IconPencil size={16} />
                </ActionIcon>
              </Tooltip>
              <Tooltip label="Delete">
                <ActionIcon aria-label={`Delete ${group.name}`} onClick={() => setDoomed(group)}>
                  <IconTrash size={16} />
                </ActionIcon>
              </Tooltip>
            </Only>
          </li>
        ))}
      </ul>
    );
  }

  const back = (
    <ActionIcon component={Link} href="/documents" aria-label="All documents">
      <IconArrowLeft size={16} />
    </ActionIcon>
  );
  return (
    <>
      <PageHeader title="Target groups" leading={back}>
        <SourceNote about={['edit-target-groups', 'variants']} />
        {!isOff && (
          <Only right="write" ability="edit-target-groups">
            <Button size="xs" leftSection={<IconPlus size={14} aria-hidden />} onClick={() => setEdited('new')}>
              New group
            </Button>
          </Only>
        )}
      </PageHeader>
      <div className={layout.page}>
        <div className={layout.column}>
          {content()}
          {withheld && Boolean(groups?.length) && <LockedNote>{withheld}</LockedNote>}
        </div>
      </div>
      <TargetGroupDialog group={edited} onClose={() => setEdited(undefined)} />
      {doomed && (
        <DeleteDialog element={doomed} onClose={() => setDoomed(undefined)}>
          Its variants are no longer shown, and come back with it.
        </DeleteDialog>
      )}
    </>
  );
}
