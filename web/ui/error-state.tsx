import { Button, Loader } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type ApiError, errorOf } from '../api/api.ts';
import { EmptyState } from './empty-state.tsx';
import { Sentence } from './sentence.tsx';

const TITLES: Partial<Record<ApiError['code'], string>> = {
  not_found: 'Not found',
  catalog: 'The catalogue is out of reach',
};

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }): ReactNode {
  const { code, message } = errorOf(error);
  const [isTrying, setTrying] = useState(false);
  async function tryAgain(): Promise<void> {
    setTrying(true);
    await Promise.allSettled([onRetry?.()]);
    setTrying(false);
  }
  // A button that became `disabled` would drop the keyboard's focus.
  const retry = onRetry && code !== 'not_found' && (
    <Button variant="default" size="xs" leftSection={isTrying && <Loader size={12} color="gray" />} onClick={tryAgain}>
      Try again
    </Button>
  );
  return (
    <div role="alert" style={{ margin: 'auto' }}>
      <EmptyState
        icon={<IconAlertCircle />}
        title={TITLES[code] ?? 'This could not be loaded'}
        description={<Sentence text={message} />}
        action={retry}
      />
    </div>
  );
}
