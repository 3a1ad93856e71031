import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DocumentSchema } from '../../src/protocol/documents.ts';
import { editableAt, editableField, editablePath } from '../../src/protocol/editable-paths.ts';
import type { ElementDetail } from '../../src/protocol/elements.ts';
import { flatten, PLACE_FIELDS, readPath, splitPath } from '../../src/protocol/field-path.ts';
import { listInWords } from '../../src/protocol/text.ts';
import { useDocumentSchemasQuery } from '../api/documents.ts';
import { labelled } from '../fields/labelled-field.ts';
import { useClasses } from '../fields/use-classes.ts';
import { LockedNote } from '../source/source-note.tsx';
import { useWithheld } from '../source/use-abilities.ts';
import { GridSkeleton } from '../table/grid.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import details from '../workspace/details.module.css';
import { ElementFormView, PlaceSection } from '../workspace/element-form-view.tsx';
import { FormField } from '../workspace/form-field.tsx';
import { type ElementForm, useElementForm } from '../workspace/use-element-form.ts';
import { type Audience, AudienceSelect, useAudience } from './audience.tsx';
import styles from './editor.module.css';
import { DocumentFieldEditor } from './setting-editors.tsx';
import { VariantField } from './variant-field.tsx';

interface Props {
  form: ElementForm;
  schema: DocumentSchema | undefined;
  audience: Audience;
}

function isDeclared(schema: DocumentSchema | undefined, path: string): boolean {
  return schema?.editables.some((editable) => editablePath(editable) === splitPath(path).name) ?? false;
}

/** Unsaved edits that have no field any more, and would keep the form from being saved. */
function Strays({ form, schema, audience }: Props): ReactNode {
  const { fieldAt } = useClasses();
  const { object } = form;
  const strays = [...form.edits.keys()].filter((path) => {
    const editable = editableAt(path);
    const hasGroup = !editable?.targetGroupId || audience.groups.some(({ id }) => id === editable.targetGroupId);
    return editable && !(hasGroup && isDeclared(schema, path));
  });
  if (!strays.length) return null;
  const drop = (): void => {
    for (const path of strays) form.set(path, readPath(object, path));
  };
  return (
    <div className={styles.strays} role="alert">
      <p>
        Your edits to {listInWords(strays.map((path) => fieldAt(object.className, path).label))} cannot be saved: this
        template or target group has no place for them.
      </p>
      <Button variant="default" size="xs" onClick={drop}>
        Drop these edits
      </Button>
    </div>
  );
}

function Content({ form, schema, audience }: Props): ReactNode {
  const { group } = audience;
  const editables = schema?.editables ?? [];
  const paths = new Set([...Object.keys(flatten(form.object.data)), ...form.edits.keys()]);
  const filled = [...paths].filter((path) => isDeclared(schema, path) && form.valueAt(path) !== null);
  return (
    <section>
      <div className={styles.heading}>
        <h3>Content</h3>
        {editables.length > 0 && <AudienceSelect audience={audience} paths={filled} noun="variant" />}
      </div>
      {!editables.length && (
        <p className={styles.about}>{schema ? 'This template has no editables.' : 'Choose a template below.'}</p>
      )}
      {group && editables.length > 0 && (
        <p className={styles.about}>Where this group has no variant, it gets what everyone gets.</p>
      )}
      <div className={styles.content}>
        {editables.map((editable) => {
          const key = editablePath(editable, group?.id);
          if (group) return <VariantField key={key} form={form} editable={editable} group={group} />;
          return <FormField key={key} form={form} entry={labelled(editableField(editable, {}), undefined)} />;
        })}
      </div>
      <Strays form={form} schema={schema} audience={audience} />
    </section>
  );
}

export function DocumentEditor({ object }: { object: ElementDetail }): ReactNode {
  const { classOf } = useClasses();
  const form = useElementForm(object);
  const audience = useAudience(`document:${object.id}`);
  const whyNoContent = useWithheld('editables');
  const { data: schemas, error, refetch } = useDocumentSchemasQuery();
  if (!schemas || audience.isLoading) {
    return error ? <ErrorState error={error} onRetry={refetch} /> : <GridSkeleton rows={8} />;
  }
  const settings = classOf(object.className)?.fields.filter(({ name }) => !editableAt(name)) ?? [];
  const reveal = (path: string): void => {
    const editable = editableAt(path);
    if (editable) audience.choose(editable.targetGroupId);
  };
  return (
    <ElementFormView form={form} label="Document" onReveal={reveal}>
      {!whyNoContent && (
        <Content
          form={form}
          schema={schemas.find(({ template }) => template === form.valueAt('template'))}
          audience={audience}
        />
      )}
      <section>
        <h3>Settings</h3>
        <div className={details.fields}>
          {settings.map((field) => (
            <FormField
              key={field.name}
              form={form}
              entry={labelled(field, undefined)}
              required={field.mandatory}
              Editor={DocumentFieldEditor}
            />
          ))}
        </div>
      </section>
      {whyNoContent && (
        <section>
          <h3>Content</h3>
          <LockedNote>{whyNoContent}</LockedNote>
        </section>
      )}
      <PlaceSection form={form} paths={PLACE_FIELDS} />
    </ElementFormView>
  );
}
