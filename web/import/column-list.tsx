import { Button, NativeSelect, TextInput } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { splitPath } from '../../src/protocol/field-path.ts';
import type { ColumnType, GuessedSheet, MappingPreview } from '../../src/protocol/imports.ts';
import { typeName } from '../../src/protocol/labels.ts';
import { count } from '../../src/protocol/text.ts';
import { textOfHtml } from '../fields/html-text.ts';
import { everyField } from '../fields/labelled-field.ts';
import { useClasses } from '../fields/use-classes.ts';
import type { Choices, Request } from './choices.ts';
import styles from './column-list.module.css';

const AT_FIRST = 50;
const SAMPLES = 3;
const TYPES: ColumnType[] = ['text', 'longText', 'richText', 'number', 'checkbox', 'date', 'list'];
const LEAVE_OUT = { value: '', label: 'Leave out' };

interface Props {
  sheet: GuessedSheet;
  request: Request;
  /** The latest that there is, which can be behind `request`. */
  mapping: MappingPreview | undefined;
  onChange(changes: Pick<Choices, 'mapping' | 'types'>): void;
}

type CellProps = Props & { name: string };

function fieldOf({ mapping, name }: CellProps): MappingPreview['columns'][number] | undefined {
  return mapping?.columns.find((column) => column.name === name);
}

function own<Held>(record: Record<string, Held> | undefined, name: string): Held | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

function without(record: Record<string, string> = {}, name: string): Record<string, string> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
}

function ExistingField(props: CellProps): ReactNode {
  const { name, request, onChange } = props;
  const { classOf, languages } = useClasses('object');
  const definition = classOf(request.className);
  const fields = (definition ? everyField(definition, languages) : []).filter(({ field }) => !field.readOnly);
  const none = name === request.keyColumn ? { value: '', label: 'Only finds the object' } : LEAVE_OUT;
  const path = own(request.mapping, name) ?? fieldOf(props)?.path ?? '';
  return (
    <NativeSelect
      className={styles.wide}
      aria-label={`Field for ${name}`}
      classNames={{ input: path ? undefined : styles.unused }}
      data={[
        none,
        ...fields.map((field) => ({
          value: field.path,
          label: field.field.locked ? `${field.label} (read-only)` : field.label,
          disabled: Boolean(field.field.locked),
        })),
      ]}
      value={path}
      onChange={({ currentTarget }) => onChange({ mapping: { ...request.mapping, [name]: currentTarget.value } })}
    />
  );
}

function NewField(props: CellProps): ReactNode {
  const { name, request, mapping, sheet, onChange } = props;
  const [typed, setTyped] = useState<string>();
  const found = fieldOf(props);
  const chosenPath = own(request.mapping, name);
  const isLeftOut = chosenPath === '' || (chosenPath === undefined && found?.path === null);
  const isKey = name === request.keyColumn;
  const guessed = found?.field?.type ?? sheet.columns.find((column) => column.name === name)?.type;

  function rename(path: string): void {
    setTyped(path);
    onChange({ mapping: path.trim() ? { ...request.mapping, [name]: path.trim() } : without(request.mapping, name) });
  }

  /** The columns of a localized field have one type. */
  function retype(type: ColumnType): void {
    const field = found?.path && splitPath(found.path).name;
    const sharing = mapping?.columns.filter(({ path }) => path && splitPath(path).name === field) ?? [];
    const types = Object.fromEntries([name, ...sharing.map((column) => column.name)].map((each) => [each, type]));
    onChange({ types: { ...request.types, ...types }, ...(isLeftOut && { mapping: without(request.mapping, name) }) });
  }

  return (
    <>
      <TextInput
        aria-label={`Field name for ${name}`}
        disabled={isLeftOut}
        spellCheck={false}
        value={isLeftOut ? '' : (typed ?? chosenPath ?? found?.path ?? '')}
        onChange={({ currentTarget }) => rename(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      <NativeSelect
        aria-label={`Type of ${name}`}
        disabled={isKey}
        classNames={{ input: isLeftOut ? styles.unused : undefined }}
        data={[...TYPES.map((type) => ({ value: type, label: typeName(type) })), LEAVE_OUT]}
        value={isKey ? 'text' : isLeftOut ? '' : (own(request.types, name) ?? guessed)}
        onChange={({ currentTarget: { value } }) =>
          value ? retype(value as ColumnType) : onChange({ mapping: { ...request.mapping, [name]: '' } })
        }
      />
    </>
  );
}

export function ColumnList(props: Props): ReactNode {
  const { sheet, request } = props;
  const [shown, setShown] = useState(AT_FIRST);
  const Field = request.isNewClass ? NewField : ExistingField;
  const hidden = sheet.columns.length - shown;
  return (
    <div className={styles.list}>
      <div className={styles.head} aria-hidden>
        <span>Column in the file</span>
        <span>{request.isNewClass ? 'New field' : 'Field'}</span>
        <span>{request.isNewClass && 'Type'}</span>
      </div>
      <ul aria-label="Columns">
        {sheet.columns.slice(0, shown).map(({ name, header, type, filled }, index) => {
          const samples = [...new Set(sheet.rows.flatMap((row) => row[index] || []))]
            .slice(0, SAMPLES)
            .map((cell) => (type === 'richText' ? textOfHtml(cell) : cell));
          return (
            <li key={name}>
              <div className={styles.source}>
                <b>
                  {name === header ? name : `${header} (${name})`}
                  {name === request.keyColumn && <IconKey size={14} role="img" aria-label="Tells rows apart" />}
                </b>
                <span>{samples.join(' · ') || (filled ? `Filled in ${count(filled, 'later row')}` : 'Empty')}</span>
              </div>
              <Field {...props} name={name} />
            </li>
          );
        })}
      </ul>
      {hidden > 0 && (
        <Button variant="subtle" size="xs" m={8} onClick={() => setShown(shown + AT_FIRST)}>
          Show {Math.min(hidden, AT_FIRST)} more of {count(sheet.columns.length, 'column')}
        </Button>
      )}
    </div>
  );
}
