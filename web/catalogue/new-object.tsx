import { Button, Modal, Stack, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { ClassDefinition } from '../../src/protocol/classes.ts';
import type { Value } from '../../src/protocol/elements.ts';
import { errorOf } from '../api/api.ts';
import { useCreateElementMutation, useFoldersQuery } from '../api/catalogue.ts';
import { FieldEditor } from '../fields/field-editor.tsx';
import { useClasses } from '../fields/use-classes.ts';
import { inSentence } from '../table/count-objects.ts';
import { DialogActions } from '../ui/dialog-actions.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import { problemsOf } from '../workspace/use-element-form.ts';

interface Props {
  definition: ClassDefinition;
  /** The one that is shown, if any. */
  folder: string;
}

/** Asks for what an object cannot do without. The rest is filled in the workspace, which opens next. */
function NewObjectForm({ definition, folder, onClose }: Props & { onClose(): void }): ReactNode {
  const { name: className, titleField, fields } = definition;
  const { fieldAt } = useClasses();
  const workspace = useWorkspace();
  const [create, { isLoading, error }] = useCreateElementMutation();
  const usualFolder = useFoldersQuery({ className }).data?.items[0]?.path ?? `/${className}`;
  const [given, setGiven] = useState<Record<string, Value | null>>({});
  const unticked = fields.filter(({ type, mandatory, locked }) => type === 'checkbox' && mandatory && !locked);
  const data: typeof given = {
    ...Object.fromEntries(unticked.map(({ name }) => [fieldAt(className, name).path, false])),
    folder: folder || usualFolder,
    ...given,
  };
  const asked = fields
    .filter(({ name, mandatory, locked }) => !locked && (mandatory || name === titleField))
    .map(({ name }) => name);
  const entries = [...asked, 'key', 'folder'].map((path) => fieldAt(className, path));
  const problems = problemsOf(error && errorOf(error));
  const isAtFields = problems.length > 0 && problems.every(({ field }) => entries.some(({ path }) => path === field));

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    const { data: created } = await create({ elementType: 'object', className, data });
    if (created !== undefined) onClose();
    if (created) workspace.open({ elementType: 'object', id: created.id });
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        {entries.map(({ path, field, label }) => (
          <FieldEditor
            key={path}
            field={field}
            value={data[path] ?? null}
            onChange={(value) => setGiven((held) => ({ ...held, [path]: value }))}
            titles={{}}
            frame={{
              label,
              withAsterisk: field.mandatory,
              error: problems.find((each) => each.field === path)?.reason,
            }}
          />
        ))}
        <Text
          size="sm"
          role={error && !isAtFields ? 'alert' : undefined}
          c={error && !isAtFields ? 'var(--st-removed-text)' : 'dimmed'}
        >
          {error && !isAtFields
            ? errorOf(error).message
            : 'It starts unpublished, and opens for you to fill in the rest.'}
        </Text>
      </Stack>
      <DialogActions onCancel={onClose}>
        <Button type="submit" loading={isLoading}>
          Create
        </Button>
      </DialogActions>
    </form>
  );
}

export function NewObject(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const title = `New ${inSentence(props.definition.label)}`;
  return (
    <>
      <Button size="xs" leftSection={<IconPlus size={14} aria-hidden />} onClick={() => setOpen(true)}>
        {title}
      </Button>
      <Modal opened={isOpen} onClose={() => setOpen(false)} title={title}>
        <NewObjectForm {...props} onClose={() => setOpen(false)} />
      </Modal>
    </>
  );
}
