import type { ReactNode } from 'react';
import { errorOf } from '../api/api.ts';
import { Callout } from '../ui/callout.tsx';

/** Why a form was refused, if it was. */
export function Failure({ error }: { error: unknown }): ReactNode {
  return (
    Boolean(error) && (
      <Callout role="alert" tone="bad">
        {errorOf(error).message}
      </Callout>
    )
  );
}
