import { IconLock } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { count } from '../../src/protocol/text.ts';
import { useClasses } from '../fields/use-classes.ts';
import { Callout } from '../ui/callout.tsx';
import { SaveBar, type SaveStatus } from '../ui/save-bar.tsx';
import { fullTime } from '../ui/time.ts';
import styles from './details.module.css';
import { FormField } from './form-field.tsx';
import type { ElementForm } from './use-element-form.ts';

function statusOf(form: ElementForm): SaveStatus {
  const paths = [...form.edits.keys()];
  const overtaken = paths.filter(form.isOvertaken).length;
  const refused = paths.filter(form.problemAt).length;
  if (overtaken)
    return { text: `${count(overtaken, 'field')} changed elsewhere. Choose what to keep.`, isProblem: true };
  if (refused) return { text: `Not saved: correct ${count(refused, 'field')}.`, isProblem: true };
  if (form.lock) return { text: `${count(paths.length, 'change')} cannot be saved yet.`, isProblem: true };
  if (form.failure)
    return { text: `${form.isPartlySaved ? 'Saved only in part' : 'Not saved'}. ${form.failure}`, isProblem: true };
  if (form.isSaving) return { text: 'Saving…' };
  if (paths.length) return { text: count(paths.length, 'unsaved change') };
  return { text: form.isSaved ? 'Saved' : 'No changes' };
}

/** The section for system fields such as `key` and `folder`. */
export function PlaceSection({ form, paths }: { form: ElementForm; paths: readonly string[] }): ReactNode {
  const { fieldAt } = useClasses();
  const { id, className, creationDate, modificationDate } = form.object;
  return (
    <section>
      <h3>{paths.includes('published') ? 'Place and visibility' : 'Place'}</h3>
      <div className={styles.fields}>
        {paths.map((path) => (
          <FormField key={path} form={form} entry={fieldAt(className, path)} required />
        ))}
      </div>
      <p className={styles.stamps}>
        ID {id} · Created {fullTime(creationDate)} · Modified {fullTime(modificationDate)}
      </p>
    </section>
  );
}

interface Props {
  form: ElementForm;
  label: string;
  /** Brings the field at this path on screen, where it can be hidden, as behind a language's tab. */
  onReveal?(path: string): void;
  /** Sections of `FormField`s. */
  children: ReactNode;
}

/** A form with its status, Save and Discard. */
export function ElementFormView({ form, label, onReveal, children }: Props): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const [discards, setDiscards] = useState(0);

  function reveal(path: string): void {
    flushSync(() => onReveal?.(path));
    const field = element.current?.querySelector(`[data-path="${CSS.escape(path)}"]`);
    field?.querySelector<HTMLElement>('input, textarea, [contenteditable]')?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: 'center' });
  }

  async function save(): Promise<void> {
    const blocked = [...form.edits.keys()].find(form.isOvertaken) ?? (await form.save())[0];
    if (blocked) reveal(blocked);
  }

  return (
    <form
      ref={element}
      className={styles.form}
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      {form.lock && (
        <Callout tone="doubtful" isBand role="alert">
          <IconLock size={15} aria-hidden />
          <div>
            <b>This cannot be edited now.</b> {form.lock}
          </div>
        </Callout>
      )}
      {/* With no inputs in it, the keyboard needs another way to scroll it. */}
      <div className={styles.scroller} tabIndex={form.isEditable ? undefined : 0}>
        {/* Discarding also clears what an editor holds that is not yet a value, such as half a date. */}
        <div key={discards}>{children}</div>
      </div>
      {form.isEditable && (
        <SaveBar
          status={statusOf(form)}
          isIdle={!form.edits.size}
          isBlocked={form.lock !== undefined}
          onDiscard={() => {
            form.discard();
            setDiscards(discards + 1);
          }}
        />
      )}
    </form>
  );
}
