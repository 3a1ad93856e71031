import { Button, Modal, NativeSelect, Skeleton } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconPhotoSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count } from '../../../src/protocol/text.ts';
import { Only } from '../../access/rights.tsx';
import { useElementsQuery, useFoldersQuery } from '../../api/catalogue.ts';
import { everyFolder, folderTree } from '../../catalogue/folder-tree.ts';
import { Pager } from '../../table/pager.tsx';
import { SearchBox } from '../../table/search-box.tsx';
import { AssetTile } from '../../ui/asset-tile.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { ErrorState } from '../../ui/error-state.tsx';
import styles from './picture-picker.module.css';
import { UploadButton } from './upload-button.tsx';

const PAGE_SIZE = 24;
const PICTURES = {
  elementType: 'asset',
  filter: 'mimeType LIKE "image/*"',
  fields: ['mimeType'],
  sort: '-id',
} as const;

interface ChoiceProps {
  chosen: readonly number[];
  /** Ticks are collected until they are confirmed. Otherwise the first click decides. */
  multiple?: boolean;
  /** Those that were chosen before keep their order, and the others follow as they were ticked. */
  onChoose(ids: number[]): void;
}

function Choice({ chosen, multiple, onChoose }: ChoiceProps): ReactNode {
  const [ticked, setTicked] = useState(chosen);
  const [{ query, folder, page }, setView] = useState({ query: '', folder: '', page: 1 });
  const folders = everyFolder(folderTree(useFoldersQuery({ elementType: 'asset' }).data?.items ?? []));
  const range = { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const { data, currentData, error, refetch } = useElementsQuery({
    ...PICTURES,
    ...range,
    query: query.trim(),
    folder,
  });

  function pick(id: number): void {
    if (!multiple) onChoose([id]);
    else setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  }

  function takeUploaded(ids: number[]): void {
    if (!multiple) {
      onChoose(ids);
      return;
    }
    setTicked((held) => [...new Set([...held, ...ids])]);
    setView((view) => ({ ...view, query: '', page: 1 }));
  }

  function body(): ReactNode {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!data) {
      return (
        <div className={styles.tiles} role="status" aria-label="Loading">
          {[...Array(12).keys()].map((place) => (
            <Skeleton key={place} height={150} radius="md" />
          ))}
        </div>
      );
    }
    if (!data.total) {
      const [title, description] =
        query || folder
          ? ['No pictures match', 'Try fewer words, or another folder.']
          : ['No pictures yet', 'Upload one to use it here.'];
      return <EmptyState icon={<IconPhotoSearch />} title={title} description={description} />;
    }
    return (
      <ul key={`${page} ${folder} ${query}`} className={styles.tiles} aria-label="Pictures" aria-busy={!currentData}>
        {data.items.map((asset) => (
          <li key={asset.id}>
            <AssetTile
              asset={asset}
              note={asset.folder}
              aria-pressed={ticked.includes(asset.id)}
              onClick={() => pick(asset.id)}
            />
          </li>
        ))}
      </ul>
    );
  }

  return (
    <>
      <div className={styles.toolbar}>
        <SearchBox
          data-autofocus
          label="Search pictures"
          className={styles.search}
          search={query}
          onSearch={(next) => setView((view) => ({ ...view, query: next, page: 1 }))}
        />
        {folders.length > 0 && (
          <NativeSelect
            size="xs"
            aria-label="Show the folder"
            className={styles.folder}
            data={[{ value: '', label: 'All folders' }, ...folders.map(({ path }) => ({ value: path, label: path }))]}
            value={folder}
            onChange={({ currentTarget }) => setView({ query, folder: currentTarget.value, page: 1 })}
          />
        )}
        <Only right="write" ability="add-files">
          <UploadButton folder={folder || '/'} multiple={multiple} onUploaded={takeUploaded} />
        </Only>
      </div>
      {body()}
      <div className={styles.footer}>
        {data && !error && data.total > 0 && (
          <Pager
            page={page}
            size={PAGE_SIZE}
            total={data.total}
            isStale={!currentData}
            onPage={(next) => setView({ query, folder, page: next })}
          />
        )}
        {multiple && (
          <Button
            size="xs"
            onClick={() => onChoose([...new Set([...chosen.filter((id) => ticked.includes(id)), ...ticked])])}
          >
            {ticked.length ? `Use ${count(ticked.length, 'picture')}` : 'Use no pictures'}
          </Button>
        )}
      </div>
    </>
  );
}

export function PicturePicker({
  opened,
  onClose,
  ...choice
}: ChoiceProps & { opened: boolean; onClose(): void }): ReactNode {
  const isPhone = useMediaQuery('(max-width: 640px)', undefined, { getInitialValueInEffect: false });
  function choose(ids: number[]): void {
    choice.onChoose(ids);
    onClose();
  }
  return (
    <Modal.Root
      opened={opened}
      onClose={onClose}
      size={860}
      fullScreen={isPhone}
      radius={isPhone ? 0 : 'lg'}
      transitionProps={{ duration: 120 }}
      centered
      onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && onClose()}
    >
      <Modal.Overlay />
      <Modal.Content
        classNames={{ content: styles.content }}
        // Every open modal listens for Escape, except inside this mark. So a review underneath stays open.
        data-mantine-escape-popover
      >
        <div className={styles.header}>
          <Modal.Title className={styles.title}>{choice.multiple ? 'Choose pictures' : 'Choose a picture'}</Modal.Title>
          <Modal.CloseButton aria-label="Close" />
        </div>
        <Choice {...choice} onChoose={choose} />
      </Modal.Content>
    </Modal.Root>
  );
}
