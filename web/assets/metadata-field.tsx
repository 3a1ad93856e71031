import { Button, Menu } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { FieldDefinition } from '../../src/protocol/classes.ts';
import { labelled } from '../fields/labelled-field.ts';
import { FormField } from '../workspace/form-field.tsx';
import type { ElementForm } from '../workspace/use-element-form.ts';
import styles from './asset-details.module.css';

/** One name's value for every language, and below it those that single languages have. */
export function MetadataField({ form, field }: { form: ElementForm; field: FieldDefinition }): ReactNode {
  const group = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<string[]>([]);
  const languages = Object.entries(field.variants ?? {}).map(([code, name]) => ({
    name,
    entry: labelled(field, code),
  }));
  const isShown = (path: string): boolean =>
    added.includes(path) || form.edits.has(path) || form.valueAt(path) !== null;
  const others =
    field.type === 'text' || field.type === 'longText' ? languages.filter(({ entry }) => !isShown(entry.path)) : [];
  const keep = (path: string): void => setAdded((held) => (held.includes(path) ? held : [...held, path]));

  function add(path: string): void {
    flushSync(() => keep(path));
    group.current?.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"] :is(input, textarea)`)?.focus();
  }

  return (
    <div ref={group} className={styles.group}>
      <FormField form={form} entry={labelled(field, undefined)} />
      {languages
        .filter(({ entry }) => isShown(entry.path))
        .map(({ entry }) => (
          // A field that is being emptied stays, or it would vanish under the cursor.
          <div key={entry.path} className={styles.translation} onFocusCapture={() => keep(entry.path)}>
            <FormField form={form} entry={entry} />
          </div>
        ))}
      {form.isEditable && !field.locked && others.length > 0 && (
        <Menu position="bottom-end" returnFocus={false}>
          <Menu.Target>
            <Button
              className={styles.translate}
              variant="subtle"
              color="gray"
              size="compact-xs"
              aria-label={`Add a language to ${field.label}`}
              leftSection={<IconPlus size={12} aria-hidden />}
            >
              Language
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {others.map(({ name, entry }) => (
              <Menu.Item key={entry.path} onClick={() => add(entry.path)}>
                {name}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </div>
  );
}
