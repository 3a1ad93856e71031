import { Button } from '@mantine/core';
import { IconLayoutGrid } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CatalogElement, ElementList, ElementType } from '../../src/protocol/elements.ts';
import { readPath } from '../../src/protocol/field-path.ts';
import { FieldValue } from '../fields/field-value.tsx';
import { findLabelled } from '../fields/labelled-field.ts';
import { coverOf } from '../fields/pictures/cover.ts';
import { useClasses } from '../fields/use-classes.ts';
import { MaybeInherited } from '../source/inherited.tsx';
import { SourceLink } from '../source/source-link.tsx';
import { shownFields } from '../table/shown-fields.ts';
import { UnpublishedMark } from '../table/unpublished-mark.tsx';
import { Thumbnail } from '../ui/thumbnail.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import styles from './data-object-preview.module.css';
import { PreviewFrame } from './preview-frame.tsx';
import type { WidgetProps } from './widget-props.ts';

const DEFAULT_FIELDS = 4;

function Card({ object, list, fields }: { object: CatalogElement; list: ElementList; fields?: string[] }): ReactNode {
  const { id, title } = object;
  const elementType = object.elementType as ElementType;
  const classes = useClasses();
  const { element, open } = useWorkspace();
  const definition = classes.classOf(object.className);
  const own = fields?.filter((path) => findLabelled(definition?.fields ?? [], path, classes.languages));
  const { others } = shownFields(classes, object.className, own?.length ? own : undefined);
  const place = elementType === 'asset' ? [object.folder] : [definition?.label ?? object.className, object.key];
  const hasCovers = list.items.some((each) => coverOf(each, classes));
  return (
    <li className={styles.card} aria-current={(element?.elementType === elementType && element.id === id) || undefined}>
      {hasCovers && <Thumbnail id={null} {...coverOf(object, classes)} size="medium" className={styles.cover} />}
      <div className={styles.details}>
        <div className={styles.title}>{title}</div>
        <div className={styles.place}>
          <span>{place.filter((part) => part !== title).join(' · ')}</span>
          {!object.published && elementType !== 'asset' && <UnpublishedMark />}
        </div>
        <dl className={styles.facts}>
          {(own?.length ? others : others.slice(0, DEFAULT_FIELDS)).map(({ path, field, label }) => (
            <div key={path}>
              <dt>{label}</dt>
              <dd>
                <MaybeInherited element={object} path={path} titles={list.titles}>
                  <FieldValue compact field={field} value={readPath(object, path)} titles={list.titles} />
                </MaybeInherited>
              </dd>
            </div>
          ))}
        </dl>
        <div className={styles.actions}>
          <Button variant="default" size="xs" aria-label={`Open ${title}`} onClick={() => open({ elementType, id })}>
            Open
          </Button>
          <SourceLink element={object} title={title} />
        </div>
      </div>
    </li>
  );
}

export function DataObjectPreviewWidget({ data }: WidgetProps<'data-object-preview'>): ReactNode {
  return (
    <PreviewFrame
      source={data}
      elementType="object"
      icon={<IconLayoutGrid />}
      heading="Objects"
      step={6}
      className={styles.cards}
      placeholderHeight={280}
    >
      {(list) => list.items.map((object) => <Card key={object.id} object={object} list={list} fields={data.fields} />)}
    </PreviewFrame>
  );
}
