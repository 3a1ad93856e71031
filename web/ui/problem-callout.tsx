import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Callout } from './callout.tsx';
import { Sentence } from './sentence.tsx';

/** What went wrong, in the server's words. Where they go on to a cause, the first sentence leads. */
export function ProblemCallout({ text }: { text: string }): ReactNode {
  const end = text.search(/(?<=\.)\s/);
  return (
    <Callout tone="bad">
      <IconAlertCircle size={15} aria-hidden />
      <div>
        {end > 0 && (
          <b>
            <Sentence text={text.slice(0, end)} />
          </b>
        )}
        <Sentence text={text.slice(Math.max(end, 0))} />
      </div>
    </Callout>
  );
}
