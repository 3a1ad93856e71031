import { Button } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { readPath } from '../../src/protocol/field-path.ts';
import { FieldEditor } from '../fields/field-editor.tsx';
import { FieldValue } from '../fields/field-value.tsx';
import type { LabelledField } from '../fields/labelled-field.ts';
import { InheritedNote } from '../source/inherited.tsx';
import { LockedNote } from '../source/source-note.tsx';
import styles from './details.module.css';
import type { ElementForm } from './use-element-form.ts';

const SHORT_TYPES = ['number', 'date', 'select', 'list', 'checkbox', 'relation'];

interface FormFieldProps {
  form: ElementForm;
  entry: LabelledField;
  required?: boolean;
  /** In place of the editor of the field's type. */
  Editor?: typeof FieldEditor;
}

export function FormField({
  form,
  entry: { path, field, label },
  required,
  Editor = FieldEditor,
}: FormFieldProps): ReactNode {
  const { object, isEditable } = form;
  const stored = readPath(object, path);
  // The server names a language by its code.
  const problem = form.problemAt(path);
  const isOvertaken = form.isOvertaken(path);
  const isShort = SHORT_TYPES.includes(field.type) || (field.type === 'text' && !field.localized);
  const source = { element: object, path, titles: object.titles };
  if (!isEditable || field.locked) {
    return (
      <dl
        className={`${styles.field} ${styles.shown}`}
        data-wide={!isShort || undefined}
        data-locked={isEditable || undefined}
      >
        <dt>{label}</dt>
        <dd>
          <div className={styles.stored} data-code={(field.type === 'longText' && field.code) || undefined}>
            <FieldValue field={field} value={stored} titles={object.titles} />
          </div>
          <InheritedNote {...source} />
          {isEditable && <LockedNote>{field.locked}</LockedNote>}
        </dd>
      </dl>
    );
  }
  return (
    <div
      className={styles.field}
      data-path={path}
      data-type={field.type}
      data-wide={!isShort || isOvertaken || undefined}
      data-edited={form.edits.has(path) || undefined}
    >
      <Editor
        // Its warning about markup is about the stored text.
        key={field.type === 'richText' ? String(stored) : undefined}
        field={field}
        value={form.valueAt(path)}
        onChange={(value) => form.set(path, value)}
        titles={object.titles}
        frame={{ label, withAsterisk: required, error: problem }}
      />
      <InheritedNote {...source} edit={form.edits.get(path)} />
      {isOvertaken && (
        <div className={styles.overtaken} role="alert">
          <p>
            <IconAlertTriangle size={14} aria-hidden /> {label} was changed elsewhere while you were editing. It is now:
          </p>
          <div className={styles.now}>
            <FieldValue field={field} value={stored} titles={object.titles} />
          </div>
          <Button variant="default" size="xs" mr={6} onClick={() => form.keepMine(path)}>
            Keep mine
          </Button>
          <Button variant="default" size="xs" onClick={() => form.set(path, stored)}>
            Use theirs
          </Button>
        </div>
      )}
    </div>
  );
}
