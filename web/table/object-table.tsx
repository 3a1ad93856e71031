import { type ReactNode, useContext } from 'react';
import type { ClassDefinition } from '../../src/protocol/classes.ts';
import type { CatalogElement, ElementList, ElementType } from '../../src/protocol/elements.ts';
import { readPath } from '../../src/protocol/field-path.ts';
import { FieldValue } from '../fields/field-value.tsx';
import { coverOf } from '../fields/pictures/cover.ts';
import { ElementTypeContext, useClasses } from '../fields/use-classes.ts';
import { MaybeInherited } from '../source/inherited.tsx';
import { Thumbnail } from '../ui/thumbnail.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import { type Column, Grid, type GridView } from './grid.tsx';
import styles from './object-table.module.css';
import { shownFields } from './shown-fields.ts';
import { UnpublishedMark } from './unpublished-mark.tsx';

/** Variants often share a title, and a key as short as an article number tells them apart in little room. */
const SHORT_KEY = 12;

const HEADINGS: Record<ElementType, { element: string; className: string }> = {
  object: { element: 'Object', className: 'Class' },
  asset: { element: 'File name', className: 'Type' },
  document: { element: 'Document', className: 'Type' },
};

interface ObjectTableProps extends GridView {
  list: ElementList;
  /** Null where the objects are of several classes. */
  className: string | null;
  /** The columns after the title. By default, those of the class. */
  fields?: readonly string[];
}

/** Objects of several classes can be sorted by title only where one field titles them all. */
function mixedTitle(classes: readonly ClassDefinition[], label: string): Omit<Column<CatalogElement>, 'render'> {
  const [field, other] = new Set(classes.map(({ titleField }) => titleField ?? 'key'));
  const isShared = field !== undefined && other === undefined;
  return { key: isShared ? field : ':title', label, unsorted: !isShared };
}

/** A page of elements, of the type in `ElementTypeContext`. */
export function ObjectTable({ list, className, fields, ...view }: ObjectTableProps): ReactNode {
  const elementType = useContext(ElementTypeContext) as ElementType;
  const classes = useClasses();
  const workspace = useWorkspace();
  const open = ({ id }: CatalogElement): void => workspace.open({ elementType, id });
  const { title, others } = shownFields(classes, className, fields);
  const headings = HEADINGS[elementType];
  const isTitledByField = className !== null && elementType !== 'asset';
  const hasCovers =
    !others.some(({ field }) => field.type === 'image') && list.items.some((each) => coverOf(each, classes));

  const titleColumn: Column<CatalogElement> = {
    ...(isTitledByField
      ? { key: title.path, label: title.field.label }
      : mixedTitle(classes.classes, headings.element)),
    render: (object) => (
      <span className={styles.heading}>
        {hasCovers && <Thumbnail id={null} {...coverOf(object, classes)} className={styles.cover} />}
        <button type="button" className={styles.title} title={object.title} onClick={() => open(object)}>
          {object.title}
        </button>
        {object.key !== object.title && (object.key.length <= SHORT_KEY || object.inherited?.[title.path]) && (
          <span className={styles.key} data-telling={object.inherited?.[title.path]}>
            {object.key}
          </span>
        )}
        {!object.published && elementType !== 'asset' && <UnpublishedMark />}
      </span>
    ),
  };
  const classColumn: Column<CatalogElement> = {
    key: ':class',
    label: headings.className,
    unsorted: true,
    render: (object) => classes.classOf(object.className)?.label ?? object.className,
  };
  const fieldColumns = others.map(
    ({ path, label, field }): Column<CatalogElement> => ({
      key: path,
      label,
      numeric: field.type === 'number',
      render: (object) => (
        <MaybeInherited element={object} path={path} titles={list.titles}>
          <FieldValue
            compact
            field={classes.fieldAt(object.className, path).field}
            value={readPath(object, path)}
            titles={list.titles}
          />
        </MaybeInherited>
      ),
    }),
  );

  return (
    <Grid
      {...view}
      columns={[titleColumn, ...(className === null && elementType !== 'asset' ? [classColumn] : []), ...fieldColumns]}
      rows={list.items}
      keyOf={({ id }) => id}
      openKey={workspace.element?.elementType === elementType ? workspace.element.id : undefined}
      onOpen={open}
    />
  );
}
