import {
  Button,
  Checkbox,
  Group,
  Input,
  NativeSelect,
  SimpleGrid,
  Stack,
  TextInput,
  type TextInputProps,
} from '@mantine/core';
import type { ReactNode } from 'react';
import type { Provider, ProviderType } from '../../src/protocol/providers.ts';
import { type Entries, type EntryName, movesAway } from './provider-entries.ts';
import { LOCAL_SERVERS, PROVIDER_TYPES } from './provider-types.ts';

const TYPE_OPTIONS = Object.entries(PROVIDER_TYPES).map(([value, { label }]) => ({ value, label }));

export interface Form {
  entries: Entries;
  /** The provider that is being edited. */
  saved: Provider | undefined;
  change(entries: Partial<Entries>): void;
  /** Ties an input to its entry and its fault. */
  bind(name: EntryName): TextInputProps;
}

function Address({ entries, change, bind }: Form): ReactNode {
  const { needsAddress, addressExample } = PROVIDER_TYPES[entries.type];
  return (
    <div>
      <TextInput
        label={needsAddress ? 'Address' : 'Address (optional)'}
        description={needsAddress ? 'As seen from the machine that runs Steward.' : 'Only for a proxy or a gateway.'}
        placeholder={addressExample}
        inputMode="url"
        {...bind('baseUrl')}
      />
      {entries.type === 'openai-compatible' && (
        <Group gap={6} mt={8} role="group" aria-label="Fill in a usual address">
          {LOCAL_SERVERS.map(({ label, address }) => (
            <Button
              key={label}
              size="compact-xs"
              variant="light"
              color={entries.baseUrl === address ? 'accent' : 'gray'}
              title={address}
              onClick={() => change({ baseUrl: address })}
            >
              {label}
            </Button>
          ))}
        </Group>
      )}
    </div>
  );
}

function keyHint({ entries, saved }: Form): string {
  if (!saved?.hasKey) return 'It stays on the server and is never shown again.';
  if (movesAway(entries, saved))
    return 'The type or address changed, so the saved key will be cleared. Enter it again.';
  return 'A key is saved. Leave this empty to keep it. Changing the address clears it.';
}

function Key(form: Form): ReactNode {
  const { entries, saved, change, bind } = form;
  const canKeep = saved?.hasKey && !movesAway(entries, saved);
  return (
    <div>
      <TextInput
        type="password"
        label={entries.type === 'openai-compatible' ? 'API key (optional)' : 'API key'}
        description={keyHint(form)}
        placeholder={canKeep && !entries.removeKey ? '••••••••••••' : undefined}
        {...bind('apiKey')}
        autoComplete="new-password"
      />
      {canKeep && !entries.apiKey && (
        <Checkbox
          mt={8}
          size="xs"
          label="Remove the saved key"
          checked={entries.removeKey}
          onChange={(event) => change({ removeKey: event.currentTarget.checked })}
        />
      )}
    </div>
  );
}

export function MainFields(form: Form): ReactNode {
  const { entries, saved, change, bind } = form;
  // An address that stayed behind would be sent the other vendor's key.
  const choose = (type: ProviderType): void => change({ type, baseUrl: (type === saved?.type && saved.baseUrl) || '' });
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <NativeSelect
          label="Type"
          data={TYPE_OPTIONS}
          value={entries.type}
          onChange={(event) => choose(event.currentTarget.value as ProviderType)}
          data-autofocus
        />
        <TextInput label="Name" readOnly={saved !== undefined} variant={saved && 'filled'} {...bind('name')} />
      </SimpleGrid>
      <Address {...form} />
      <Key {...form} />
      <TextInput label="Model" description={PROVIDER_TYPES[entries.type].modelHint} {...bind('model')} />
    </>
  );
}

export function AdvancedFields({ bind }: Form): ReactNode {
  return (
    <Stack gap="sm" mt="sm">
      <TextInput
        label="Title model"
        description="A small model that names chats. Without one, the first message does."
        {...bind('titleModel')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <TextInput label="Context window" description="In tokens." inputMode="numeric" {...bind('contextWindow')} />
        <TextInput
          label="Idle timeout"
          description="Seconds of silence until a turn fails."
          inputMode="numeric"
          {...bind('idleTimeoutSeconds')}
        />
      </SimpleGrid>
      <Input.Wrapper label="Prices" labelElement="div" description="For a million tokens. Chats then show their cost.">
        <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="sm" mt={4}>
          <TextInput label="Input" inputMode="decimal" {...bind('input')} />
          <TextInput label="Cached input" inputMode="decimal" {...bind('cachedInput')} />
          <TextInput label="Output" inputMode="decimal" {...bind('output')} />
          <TextInput label="Currency" placeholder="USD" {...bind('currency')} />
        </SimpleGrid>
      </Input.Wrapper>
    </Stack>
  );
}
