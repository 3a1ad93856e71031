import { IconUpload } from '@tabler/icons-react';
import { type FileWithPath, fromEvent } from 'file-selector';
import { type DragEvent, type ReactNode, useState } from 'react';
import { useCan } from '../access/rights.tsx';
import { useWithheld } from '../source/use-abilities.ts';
import { notify } from '../ui/notify.ts';
import styles from './upload.module.css';
import { uploads } from './uploads.ts';

/** Uploads the files of a drop or of a file input, with those in its folders. */
export async function uploadFrom(event: Event, folder: string): Promise<void> {
  try {
    uploads.add((await fromEvent(event)) as FileWithPath[], folder);
  } catch {
    notify.error(new Error('These files cannot be read. Save them to a folder, and upload them from there.'));
  }
}

export function DropTarget({ folder, children }: { folder: string; children: ReactNode }): ReactNode {
  const canWrite = useCan('write');
  const withheld = useWithheld('add-files');
  const [isOver, setOver] = useState(false);

  function takes(event: DragEvent): boolean {
    const hasFiles = event.dataTransfer.types.includes('Files');
    if (hasFiles) event.preventDefault();
    return hasFiles && canWrite;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: The Upload menu does the same for the keyboard.
    <div
      className={styles.target}
      onDragOver={(event) => setOver(takes(event) && !withheld)}
      onDragLeave={({ currentTarget, relatedTarget }) =>
        setOver(isOver && currentTarget.contains(relatedTarget as Node | null))
      }
      onDrop={(event) => {
        setOver(false);
        if (!takes(event)) return;
        if (withheld) notify.error(new Error(withheld));
        else void uploadFrom(event.nativeEvent, folder);
      }}
    >
      {children}
      {isOver && (
        <div className={styles.hint}>
          <IconUpload size={28} stroke={1.5} aria-hidden />
          Drop files or folders to upload them{folder && ` to ${folder}`}
        </div>
      )}
    </div>
  );
}
