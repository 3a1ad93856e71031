import { ActionIcon, Button, Tooltip } from '@mantine/core';
import { useFocusReturn } from '@mantine/hooks';
import { IconArrowLeft, IconPencil, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Tag } from '../../src/protocol/tags.ts';
import { count } from '../../src/protocol/text.ts';
import { Only } from '../access/rights.tsx';
import { DeleteDialog } from '../workspace/delete-dialog.tsx';
import { TagDialog } from './tag-dialog.tsx';
import { isBelow, tagLabel } from './tag-paths.ts';
import { TaggedElements } from './tagged-elements.tsx';
import styles from './tags.module.css';
import { usesOf } from './tree-rows.ts';

interface Props {
  tag: Tag;
  tags: readonly Tag[];
  /** With no id, none is chosen. */
  onChoose(id?: number): void;
}

function consequenceOf(tag: Tag, tags: readonly Tag[]): string {
  const below = tags.filter(({ path }) => isBelow(path, tag.path));
  const uses = [tag, ...below].reduce((sum, each) => sum + usesOf(each), 0);
  return [
    below.length ? `${count(below.length, 'tag below it goes', 'tags below it go')} too.` : '',
    uses ? `${count(uses, 'assignment is', 'assignments are')} removed, and the elements stay.` : '',
  ].join(' ');
}

export function TagDetail({ tag, tags, onChoose }: Props): ReactNode {
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  useFocusReturn({ opened: dialog !== undefined });
  const close = (): void => setDialog(undefined);
  return (
    <section className={styles.detail} aria-label={tag.key}>
      <div className={styles.header}>
        <ActionIcon className={styles.back} aria-label="All tags" onClick={() => onChoose()}>
          <IconArrowLeft size={16} />
        </ActionIcon>
        <h2 title={tagLabel(tag.path)}>
          {tag.folder !== '/' && <span>{tagLabel(tag.folder)} / </span>}
          {tag.key}
        </h2>
        <Only right="write">
          <Button
            variant="default"
            size="xs"
            flex="none"
            leftSection={<IconPencil size={14} aria-hidden />}
            onClick={() => setDialog('edit')}
          >
            Rename or move
          </Button>
        </Only>
        <Only right="write" ability="delete">
          <Tooltip label="Delete">
            <ActionIcon aria-label="Delete this tag" onClick={() => setDialog('delete')}>
              <IconTrash size={16} />
            </ActionIcon>
          </Tooltip>
        </Only>
      </div>
      <TaggedElements tag={tag} />
      {dialog === 'edit' && <TagDialog tag={tag} parent={tag.folder} onClose={close} onSaved={onChoose} />}
      {dialog === 'delete' && (
        <DeleteDialog element={tag} onClose={close} onDeleted={onChoose}>
          {consequenceOf(tag, tags)}
        </DeleteDialog>
      )}
    </section>
  );
}
