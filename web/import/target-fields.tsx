import { NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { GuessedSheet, ImportRequest } from '../../src/protocol/imports.ts';
import { everyField } from '../fields/labelled-field.ts';
import { useClasses } from '../fields/use-classes.ts';
import { useWithheld } from '../source/use-abilities.ts';
import { type Choices, type Request, withClass } from './choices.ts';
import styles from './import.module.css';

const MODES = [
  { value: 'upsert', label: 'Update and create' },
  { value: 'update', label: 'Only update' },
  { value: 'create', label: 'Only create' },
];
const ENCODINGS = [
  { value: 'windows-1252', label: 'Western European (Windows)' },
  { value: 'macintosh', label: 'Western European (Mac)' },
  { value: 'cp850', label: 'Western European (DOS)' },
  { value: 'windows-1250', label: 'Central European' },
  { value: 'windows-1251', label: 'Cyrillic' },
  { value: 'windows-1253', label: 'Greek' },
  { value: 'windows-1254', label: 'Turkish' },
  { value: 'windows-1257', label: 'Baltic' },
  { value: 'shift_jis', label: 'Japanese' },
  { value: 'gb18030', label: 'Simplified Chinese' },
  { value: 'utf-8', label: 'Unicode (UTF-8)' },
];
const MATCHABLE = ['text', 'number', 'select', 'date'];

interface Props {
  sheet: GuessedSheet;
  request: Request;
  choices: Choices;
  nameProblem: string | undefined;
  onChange(choices: Choices): void;
}

/** Where the rows go, and how each finds its object. */
export function TargetFields({ sheet, request, choices, nameProblem, onChange }: Props): ReactNode {
  const { classes, classOf, languages } = useClasses('object');
  const canAddClass = !useWithheld('edit-classes');
  const definition = request.isNewClass ? undefined : classOf(request.className);
  const set = (changes: Choices): void => onChange({ ...choices, ...changes });
  const newName = sheet.guess.isNewClass ? sheet.guess.className : '';
  const matchable = (definition ? everyField(definition, languages) : []).filter(
    ({ field, path }) =>
      MATCHABLE.includes(field.type) && !['key', 'folder', 'creationDate', 'modificationDate'].includes(path),
  );
  return (
    <div className={styles.fields}>
      {sheet.sheets.length > 1 && (
        <NativeSelect
          label="Worksheet"
          data={sheet.sheets}
          value={choices.sheet ?? sheet.sheet ?? ''}
          onChange={({ currentTarget }) => onChange({ sheet: currentTarget.value })}
        />
      )}
      {(choices.encoding || !/^(?:UTF|ASCII)/.test(sheet.encoding ?? 'UTF')) && (
        <NativeSelect
          label="Encoding, if letters look wrong"
          data={[{ value: '', label: 'As detected' }, ...ENCODINGS]}
          value={choices.encoding ?? ''}
          // The headers can change with it, and so can all that names a column.
          onChange={({ currentTarget }) => onChange({ encoding: currentTarget.value || undefined })}
        />
      )}
      <NativeSelect
        label="Import into"
        data={[
          ...(canAddClass ? [{ value: '', label: 'A new class' }] : []),
          ...classes.map(({ name, pluralLabel }) => ({ value: name, label: pluralLabel })),
        ]}
        value={definition?.name ?? ''}
        onChange={({ currentTarget: { value } }) => onChange(withClass(choices, value || newName, !value))}
      />
      {!definition && (
        <TextInput
          label="Name of the class"
          placeholder="Such as Product"
          value={request.className}
          error={nameProblem}
          onChange={({ currentTarget }) => set({ className: currentTarget.value, isNewClass: true })}
        />
      )}
      <NativeSelect
        label="Column that tells rows apart"
        data={sheet.columns.map(({ name }) => name)}
        value={request.keyColumn}
        onChange={({ currentTarget }) => set({ keyColumn: currentTarget.value })}
      />
      {definition && (
        <>
          <NativeSelect
            label="Compare it with"
            data={[
              { value: 'key', label: 'The object’s key' },
              ...matchable.map(({ path, label }) => ({ value: path, label })),
            ]}
            value={request.matchField ?? 'key'}
            onChange={({ currentTarget }) => set({ matchField: currentTarget.value })}
          />
          <NativeSelect
            label="What rows do"
            data={MODES}
            value={request.mode ?? 'upsert'}
            onChange={({ currentTarget }) => set({ mode: currentTarget.value as ImportRequest['mode'] })}
          />
        </>
      )}
    </div>
  );
}
