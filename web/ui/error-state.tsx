import { Button } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type ApiError, errorOf } from '../api/api.ts';
import { EmptyState } from './empty-state.tsx';
import { Sentence } from './sentence.tsx';

const TITLES: Partial<Record<ApiError['code'], string>> = {
  not_found: 'Not found',
  catalog: 'The catalogue is out of reach',
};

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  const { code, message } = errorOf(error);
  const retry = onRetry && code !== 'not_found' && (
    <Button variant="default" size="xs" onClick={() => onRetry()}>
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
