import { Button } from '@mantine/core';
import { useFocusReturn } from '@mantine/hooks';
import { IconPlus, IconTags, IconZoomQuestion } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { count } from '../../src/protocol/text.ts';
import { Only } from '../access/rights.tsx';
import { useTagsQuery } from '../api/tags.ts';
import { SourceNote } from '../source/source-note.tsx';
import { GridSkeleton } from '../table/grid.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { PageHeader } from '../ui/page-header.tsx';
import { TagDetail } from './tag-detail.tsx';
import { TagDialog } from './tag-dialog.tsx';
import { TagTree } from './tag-tree.tsx';
import styles from './tags.module.css';

export function TagsPage({ id }: { id: string | undefined }): ReactNode {
  const [, navigate] = useLocation();
  const { data: tags, isFetching, error, refetch } = useTagsQuery(undefined, { refetchOnMountOrArgChange: true });
  const [isCreating, setCreating] = useState(false);
  useFocusReturn({ opened: isCreating });
  const tag = tags?.find((each) => String(each.id) === id);

  function choose(next?: number): void {
    if (String(next) !== id) navigate(`/tags${next ? `/${next}` : ''}${location.search}`);
  }

  function withoutTag(): ReactNode {
    if (!id)
      return (
        <EmptyState
          icon={<IconTags />}
          title="Choose a tag"
          description="See the objects, assets and documents that have it."
        />
      );
    if (isFetching) return <GridSkeleton rows={8} />;
    const action = (
      <Button variant="default" size="xs" onClick={() => choose()}>
        Show all tags
      </Button>
    );
    const description = 'It was deleted, or removed by an undo.';
    return (
      <EmptyState
        icon={<IconZoomQuestion />}
        title="This tag does not exist"
        description={description}
        action={action}
      />
    );
  }

  function body(): ReactNode {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!tags) return <GridSkeleton rows={8} />;
    if (!tags.length) {
      const description = 'Tags group objects, assets and documents across classes and folders.';
      return <EmptyState icon={<IconTags />} title="No tags yet" description={description} />;
    }
    return (
      <div className={styles.panes} data-chosen={id ? true : undefined}>
        <TagTree tags={tags} chosen={tag} />
        {tag ? (
          <TagDetail key={tag.id} tag={tag} tags={tags} onChoose={choose} />
        ) : (
          <div className={styles.detail}>{withoutTag()}</div>
        )}
      </div>
    );
  }

  return (
    <>
      <PageHeader title="Tags" subtitle={tags?.length ? count(tags.length, 'tag') : undefined}>
        <SourceNote about={['delete']} />
        <Only right="write">
          <Button size="xs" leftSection={<IconPlus size={14} aria-hidden />} onClick={() => setCreating(true)}>
            New tag
          </Button>
        </Only>
      </PageHeader>
      <div className={styles.page}>{body()}</div>
      {isCreating && <TagDialog parent={tag?.path ?? '/'} onClose={() => setCreating(false)} onSaved={choose} />}
    </>
  );
}
