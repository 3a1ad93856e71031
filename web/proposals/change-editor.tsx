import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { Value } from '../../src/protocol/elements.ts';
import type { Change, NewElement } from '../../src/protocol/proposals.ts';
import { errorOf } from '../api/api.ts';
import { useAmendChangeMutation } from '../api/proposals.ts';
import { FieldEditor } from '../fields/field-editor.tsx';
import { useClasses } from '../fields/use-classes.ts';
import { problemsOf } from '../workspace/use-element-form.ts';
import type { Amendable } from './amend.tsx';
import { valuesOfNew } from './new-values.ts';

type Values = Record<string, Value | null>;

function valuesOf({ field, elementType }: Change, after: Change['after']): Values {
  return field === null ? valuesOfNew(elementType, after as NewElement) : { [field]: after as Value | null };
}

interface Props extends Amendable {
  onClose(): void;
  /** For a new element: the fields to show, in place of those that it fills. */
  paths?: readonly string[];
  /** In place of the editor of each field's type. */
  Editor?: typeof FieldEditor;
}

/** A form for the value of one change, or for all those of a new element. */
export function ChangeEditor({ proposalId, change, onClose, paths, Editor = FieldEditor }: Props): ReactNode {
  const { classOf, fieldAt } = useClasses();
  const [amend, { isLoading, error }] = useAmendChangeMutation();
  const [edits, setEdits] = useState<Values>({});
  const values = { ...valuesOf(change, change.after), ...edits };
  const isNewObject = change.field === null && change.elementType === 'object';
  const offered = isNewObject ? (classOf(change.className)?.fields.filter(({ locked }) => !locked) ?? []) : [];
  const entries = (paths ?? [...offered.map(({ name }) => name), ...Object.keys(values)]).map((path) =>
    fieldAt(change.className, path),
  );
  const fields = [...new Map(entries.map((entry) => [entry.path, entry])).values()];
  const problems = problemsOf(error && errorOf(error));
  const isAtFields = problems.length > 0 && problems.every(({ field }) => fields.some(({ path }) => path === field));

  async function save(wanted: Values): Promise<void> {
    const after = change.field === null ? wanted : (wanted[change.field] ?? null);
    if (!Object.keys(wanted).length || !(await amend({ id: proposalId, changeId: change.id, after })).error) onClose();
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    void save(edits);
  }

  const { edited } = change;
  const cleared = Object.fromEntries(Object.keys(values).map((path) => [path, null]));
  return (
    <form onSubmit={submit} aria-label={`Edit ${change.title}`}>
      <Stack gap="sm">
        {fields.map(({ path, field, label }) => (
          <Editor
            key={path}
            field={field}
            value={values[path] ?? null}
            onChange={(value) => setEdits((held) => ({ ...held, [path]: value }))}
            titles={{}}
            frame={{ label, error: problems.find((problem) => problem.field === path)?.reason }}
          />
        ))}
        {error && !isAtFields && (
          <Text role="alert" size="sm" c="var(--st-removed-text)">
            {errorOf(error).message}
          </Text>
        )}
        <Group gap={6}>
          <Button type="submit" size="xs" loading={isLoading}>
            Save
          </Button>
          <Button variant="default" size="xs" onClick={onClose}>
            Cancel
          </Button>
          {edited && (
            <Button
              variant="subtle"
              size="xs"
              ml="auto"
              onClick={() => save({ ...cleared, ...valuesOf(change, edited.proposed) })}
            >
              Back to the proposed value
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
