import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ElementDetail } from '../../src/protocol/elements.ts';
import { Only } from '../access/rights.tsx';
import { downloadAddress } from '../api/assets.ts';
import { useClasses } from '../fields/use-classes.ts';
import { Thumbnail } from '../ui/thumbnail.tsx';
import { ElementFormView, PlaceSection } from '../workspace/element-form-view.tsx';
import { useElementForm } from '../workspace/use-element-form.ts';
import { AddMetadata } from './add-metadata.tsx';
import styles from './asset-details.module.css';
import { fileFacts } from './file-facts.ts';
import { MetadataField } from './metadata-field.tsx';

function Preview({ asset }: { asset: ElementDetail }): ReactNode {
  const { id, key, data } = asset;
  const mimeType = String(data.mimeType);
  const Player = (['video', 'audio'] as const).find((kind) => mimeType.startsWith(`${kind}/`));
  if (Player)
    return <Player className={styles.player} src={downloadAddress(id)} controls preload="metadata" aria-label={key} />;
  return (
    <Thumbnail
      id={id}
      mimeType={mimeType}
      size="large"
      alt={key}
      className={data.width ? styles.picture : styles.icon}
    />
  );
}

export function AssetDetails({ object }: { object: ElementDetail }): ReactNode {
  const form = useElementForm(object);
  const metadata =
    useClasses()
      .classOf(object.className)
      ?.fields.filter(({ readOnly }) => !readOnly) ?? [];
  return (
    <ElementFormView form={form} label="Details">
      <section>
        <Preview asset={object} />
        <div className={styles.facts}>
          <span>{fileFacts(object, true)}</span>
          <Button
            component="a"
            href={downloadAddress(object.id)}
            download
            variant="default"
            size="xs"
            leftSection={<IconDownload size={14} aria-hidden />}
          >
            Download
          </Button>
        </div>
      </section>
      <section>
        <h3>Metadata</h3>
        <div className={styles.metadata}>
          {metadata.map((field) => (
            <MetadataField key={field.name} form={form} field={field} />
          ))}
          <Only right="write" ability="edit-classes">
            <AddMetadata id={object.id} existing={metadata} />
          </Only>
        </div>
      </section>
      <PlaceSection form={form} paths={['key', 'folder']} />
    </ElementFormView>
  );
}
