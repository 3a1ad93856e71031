import { IconAlertCircle, IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ConnectionTest } from '../../src/protocol/providers.ts';
import { errorOf } from '../api/api.ts';
import { Callout } from '../ui/callout.tsx';
import { Sentence } from '../ui/sentence.tsx';
import styles from './settings.module.css';

const VERDICTS = {
  good: { title: 'Connected', Icon: IconCircleCheck },
  doubtful: { title: 'Connected, but not ready', Icon: IconAlertTriangle },
  bad: { title: 'The test failed', Icon: IconAlertCircle },
};

/** Takes the state of a test's request. The live region is there before the result, so that it is announced. */
export function ConnectionResult({ data, error }: { data?: ConnectionTest; error?: unknown }): ReactNode {
  const verdict = data?.ok ? (data.callsTools ? 'good' : 'doubtful') : 'bad';
  const { title, Icon } = VERDICTS[verdict];
  // The advice is also written for a chat, where it names this page.
  const message = (data ?? errorOf(error)).message.replaceAll(' in Settings', '');
  return (
    <div role="status" className={styles.live}>
      {Boolean(data || error) && (
        <Callout tone={verdict}>
          <Icon size={16} aria-hidden />
          <div>
            <b>{title}</b>
            <div>
              <Sentence text={message} />
            </div>
          </div>
        </Callout>
      )}
    </div>
  );
}
