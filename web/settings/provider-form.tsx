import { Button, Group, Stack, Text } from '@mantine/core';
import { IconChevronRight, IconPlugConnected } from '@tabler/icons-react';
import { type ReactNode, type SyntheticEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Provider } from '../../src/protocol/providers.ts';
import { errorOf } from '../api/api.ts';
import { useLazyProvidersQuery, useSaveProviderMutation, useTestProviderMutation } from '../api/providers.ts';
import { notify } from '../ui/notify.ts';
import { Sentence } from '../ui/sentence.tsx';
import { ConnectionResult } from './connection-result.tsx';
import { ADVANCED, draftOf, type EntryName, entriesOf, faultsOf } from './provider-entries.ts';
import { AdvancedFields, type Form, MainFields } from './provider-fields.tsx';
import styles from './settings.module.css';

/** Leaving an input can show its fault, which would move a button from under the pointer in mid-click. */
function keepFocus(event: SyntheticEvent): void {
  if ((event.target as Element).closest('button, summary')) event.preventDefault();
}

interface Props {
  /** Absent for a new one. */
  saved: Provider | undefined;
  providers: Provider[];
  onDone(): void;
}

export function ProviderForm({ saved, providers, onDone }: Props): ReactNode {
  const [entries, setEntries] = useState(() => ({ ...entriesOf(saved), ...(!providers.length && { name: 'main' }) }));
  const [checked, setChecked] = useState<EntryName[] | 'all'>([]);
  const [fetchProviders] = useLazyProvidersQuery();
  const [save, saving] = useSaveProviderMutation();
  const [test, testing] = useTestProviderMutation();
  const element = useRef<HTMLFormElement>(null);
  const advanced = useRef<HTMLDetailsElement>(null);

  const namesOf = (all: Provider[]): string[] => (saved ? [] : all.map((provider) => provider.name));
  // Once it is being saved, the provider that has this name is this one.
  const faults = faultsOf(entries, saving.isLoading || saving.isSuccess ? [] : namesOf(providers));
  const name = entries.name.trim();

  const form: Form = {
    entries,
    saved,
    change(changed) {
      setEntries({ ...entries, ...changed });
      testing.reset();
    },
    bind: (entry) => ({
      name: entry,
      value: entries[entry],
      error: (checked === 'all' || checked.includes(entry)) && faults[entry],
      autoComplete: 'off',
      autoCapitalize: 'none',
      spellCheck: false,
      onChange: (event) => form.change({ [entry]: event.currentTarget.value }),
      onBlur: () => checked !== 'all' && entries[entry] && setChecked([...checked, entry]),
    }),
  };

  /** Shows every fault, and puts the focus on the first. */
  function passes(taken: string[]): boolean {
    const found = faultsOf(entries, taken);
    flushSync(() => setChecked('all'));
    if (advanced.current && ADVANCED.some((entry) => found[entry])) advanced.current.open = true;
    const [first] = Object.keys(found);
    if (first) element.current?.querySelector<HTMLElement>(`[name="${first}"]`)?.focus();
    return !first;
  }

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    // Saving replaces by name, and another tab may have taken this one since the list was loaded.
    const { data: current = providers } = await fetchProviders();
    if (!passes(namesOf(current))) return;
    if ((await save({ name, draft: draftOf(entries) })).error) return;
    notify.success(`Saved “${name}”.`);
    onDone();
  }

  return (
    <form ref={element} className={styles.form} onSubmit={submit} onMouseDown={keepFocus} noValidate>
      <Stack gap="sm">
        <MainFields {...form} />
        <details ref={advanced} className={styles.advanced}>
          <summary>
            <IconChevronRight size={14} aria-hidden />
            Advanced
          </summary>
          <AdvancedFields {...form} />
        </details>
      </Stack>
      <div className={styles.formFooter}>
        <ConnectionResult data={testing.data} error={testing.error} />
        {saving.error && (
          <Text role="alert" c="red" size="sm" mb="sm">
            <Sentence text={errorOf(saving.error).message} />
          </Text>
        )}
        <Group gap={8}>
          <Button
            variant="default"
            mr="auto"
            leftSection={<IconPlugConnected size={16} aria-hidden />}
            onClick={() => !testing.isLoading && passes(namesOf(providers)) && test({ name, draft: draftOf(entries) })}
          >
            {testing.isLoading ? 'Testing…' : 'Test connection'}
          </Button>
          <Button variant="default" onClick={onDone}>
            Cancel
          </Button>
          <Button type="submit" loading={saving.isLoading}>
            Save
          </Button>
        </Group>
      </div>
    </form>
  );
}
