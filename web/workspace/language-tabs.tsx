import { Tabs } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FieldDefinition } from '../../src/protocol/classes.ts';
import { languageName } from '../../src/protocol/labels.ts';
import { labelled } from '../fields/labelled-field.ts';
import styles from './details.module.css';
import { FormField } from './form-field.tsx';
import type { ElementForm } from './use-element-form.ts';

interface LanguageTabsProps {
  form: ElementForm;
  /** The localized fields. */
  fields: FieldDefinition[];
  languages: string[];
  language: string;
  onLanguage(language: string): void;
}

export function LanguageTabs({ form, fields, languages, language, onLanguage }: LanguageTabsProps): ReactNode {
  const isFilled = (field: FieldDefinition, code: string): boolean => form.valueAt(labelled(field, code).path) !== null;
  const translated = fields.filter((field) => !field.locked && languages.some((code) => isFilled(field, code)));

  function markOf(code: string): ReactNode {
    const paths = fields.map((field) => labelled(field, code).path);
    if (paths.some((path) => form.problemAt(path) || form.isOvertaken(path))) {
      return <IconAlertCircle size={14} color="var(--st-removed-text)" role="img" aria-label="needs attention" />;
    }
    const missing = translated.filter((field) => !isFilled(field, code)).length;
    return missing > 0 && <span className={styles.missing}>{missing} missing</span>;
  }

  return (
    <Tabs variant="pills" value={language} onChange={(code) => code && onLanguage(code)} keepMounted={false}>
      <Tabs.List aria-label="Language" className={styles.languages}>
        {languages.map((code) => (
          <Tabs.Tab key={code} value={code} rightSection={markOf(code)}>
            {languageName(code)}{' '}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {languages.map((code) => (
        <Tabs.Panel key={code} value={code}>
          <div className={styles.fields}>
            {fields.map((field) => (
              <FormField
                key={field.name}
                form={form}
                entry={labelled(field, code)}
                required={field.mandatory && code === languages[0]}
              />
            ))}
          </div>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
