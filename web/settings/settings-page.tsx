import { Button, Group, Modal, Skeleton, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconPlugConnected, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Provider } from '../../src/protocol/providers.ts';
import { listInWords } from '../../src/protocol/text.ts';
import { KEEP_FRESH, useManagedAgentsQuery } from '../api/agent-settings.ts';
import { useProvidersQuery, useRemoveProviderMutation } from '../api/providers.ts';
import layout from '../ui/column-page.module.css';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorState } from '../ui/error-state.tsx';
import { notify } from '../ui/notify.ts';
import { PageHeader } from '../ui/page-header.tsx';
import { DemoSection } from './demo-section.tsx';
import { ProviderForm } from './provider-form.tsx';
import { ProviderRow } from './provider-row.tsx';
import { SectionHeading } from './section-heading.tsx';
import styles from './settings.module.css';
import { SourceSection } from './source-section.tsx';

function Removal({ provider, isLast, onDone }: { provider: Provider; isLast: boolean; onDone(): void }): ReactNode {
  const [remove, { isLoading }] = useRemoveProviderMutation();
  const agents = useManagedAgentsQuery(undefined, KEEP_FRESH).data?.items ?? [];
  const users = agents.flatMap(({ settings }) => (settings.provider === provider.name ? settings.displayName : []));
  return (
    <>
      <Text size="sm">
        {provider.hasKey ? 'Its settings and its key are deleted.' : 'Its settings are deleted.'} Your chats stay.{' '}
        {isLast ? 'Steward goes back to basic mode.' : provider.isDefault && 'Another provider becomes the default.'}
      </Text>
      {users.length > 0 && (
        <Text size="sm" c="red" mt="xs">
          {listInWords(users)} will not work until you choose another provider under Agents.
        </Text>
      )}
      <Group justify="flex-end" gap={8} mt="lg">
        <Button variant="default" onClick={onDone} data-autofocus>
          Cancel
        </Button>
        <Button
          color="red"
          loading={isLoading}
          onClick={() => remove(provider.name).unwrap().then(onDone, notify.error)}
        >
          Remove
        </Button>
      </Group>
    </>
  );
}

export function SettingsPage(): ReactNode {
  const { data: providers, error, refetch } = useProvidersQuery(undefined, { refetchOnMountOrArgChange: true });
  const [dialog, setDialog] = useState<'form' | 'removal'>();
  // It outlasts its dialog, which would otherwise change while it fades.
  const [subject, setSubject] = useState<Provider>();
  const isPhone = useMediaQuery('(max-width: 640px)');
  const close = (): void => setDialog(undefined);
  const opener = (kind: typeof dialog, provider?: Provider) => (): void => {
    setSubject(provider);
    setDialog(kind);
  };

  function list(): ReactNode {
    if (!providers) return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton height={88} />;
    if (!providers.length) {
      return (
        <EmptyState
          icon={<IconPlugConnected />}
          title="No language model is connected"
          description="Steward is in basic mode: it finds, counts and makes simple changes. To ask in your own words, connect a hosted model or one on your own machine."
          action={<Button onClick={opener('form')}>Connect a model</Button>}
        />
      );
    }
    return (
      <ul className={styles.providers} aria-label="Providers">
        {providers.map((provider) => (
          <ProviderRow
            key={provider.name}
            provider={provider}
            onEdit={opener('form', provider)}
            onRemove={opener('removal', provider)}
          />
        ))}
      </ul>
    );
  }

  return (
    <>
      <PageHeader title="Settings" />
      <div className={layout.page}>
        <section className={layout.column}>
          <SectionHeading
            title="Models"
            lead="A provider receives your messages and the catalogue data that agents read."
          >
            {Boolean(providers?.length) && (
              <Button
                variant="default"
                size="xs"
                flex="none"
                leftSection={<IconPlus size={14} aria-hidden />}
                onClick={opener('form')}
              >
                Add provider
              </Button>
            )}
          </SectionHeading>
          <div className={layout.card}>{list()}</div>
        </section>
        <SourceSection />
        <DemoSection />
      </div>
      <Modal
        opened={dialog === 'form'}
        onClose={close}
        title={subject ? `Edit “${subject.name}”` : 'Connect a model'}
        size={540}
        fullScreen={isPhone}
        radius={isPhone ? 0 : 'lg'}
        centered={false}
        closeOnClickOutside={false}
      >
        <ProviderForm key={subject?.name} saved={subject} providers={providers ?? []} onDone={close} />
      </Modal>
      <Modal opened={dialog === 'removal'} onClose={close} title={`Remove “${subject?.name}”?`} size={420}>
        {subject && <Removal provider={subject} isLast={providers?.length === 1} onDone={close} />}
      </Modal>
    </>
  );
}
