import { Skeleton, UnstyledButton } from '@mantine/core';
import {
  type Icon,
  IconArrowRight,
  IconArrowsSort,
  IconCircleDashed,
  IconLayoutCards,
  IconPencil,
  IconSearch,
  IconSum,
} from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Suggestion } from '../../src/protocol/agents.ts';
import type { NewMessage } from '../../src/protocol/chats.ts';
import type { ClassSummary } from '../../src/protocol/classes.ts';
import { useClassesQuery } from '../api/catalogue.ts';
import { useSuggestionsQuery } from '../api/chats.ts';
import { ImportHint } from '../catalogue/import-hint.tsx';
import { countObjects } from '../table/count-objects.ts';
import { ErrorState } from '../ui/error-state.tsx';
import { notify } from '../ui/notify.ts';
import { AgentIcon } from './agent-icon.tsx';
import { useAgent } from './use-agent.ts';
import classes from './welcome.module.css';

const KINDS: Record<Suggestion['kind'], Icon> = {
  find: IconSearch,
  count: IconSum,
  gaps: IconCircleDashed,
  sort: IconArrowsSort,
  preview: IconLayoutCards,
  change: IconPencil,
};

interface Props {
  agentName: string;
  onSend(message: NewMessage): Promise<void>;
}

/** "160 cars and 35 manufacturers": the largest classes by name. */
function contentsOf(filled: ClassSummary[]): string {
  const bySize = filled.toSorted((a, b) => b.objectCount - a.objectCount);
  const named = bySize.slice(0, 3).map((definition) => countObjects(definition.objectCount, definition));
  return new Intl.ListFormat('en-GB').format(bySize.length > named.length ? [...named, 'more'] : named);
}

export function Welcome({ agentName, onSend }: Props): ReactNode {
  const agent = useAgent(agentName);
  const { data, error, refetch } = useClassesQuery('object');
  const filled = data?.items.filter(({ objectCount }) => objectCount > 0);
  if (error)
    return (
      <div className={classes.scroller}>
        <ErrorState error={error} onRetry={refetch} />
      </div>
    );
  return (
    <div className={classes.scroller}>
      <div className={classes.welcome}>
        <AgentIcon icon={agent.icon} size={40} />
        {filled?.length === 0 ? (
          <>
            <h2>Your catalogue is empty</h2>
            <div className={classes.lead}>
              <ImportHint />
            </div>
          </>
        ) : (
          <>
            <h2>{agent.canPropose ? 'What would you like to change?' : 'What would you like to know?'}</h2>
            <p className={classes.lead}>{agent.description}</p>
            <Suggestions agentName={agentName} onSend={onSend} />
            <p className={classes.size}>{filled && `Your catalogue holds ${contentsOf(filled)}.`}</p>
          </>
        )}
      </div>
    </div>
  );
}

function Suggestions({ agentName, onSend }: Props): ReactNode {
  const { data, isLoading } = useSuggestionsQuery(agentName);
  const [isSending, setSending] = useState(false);

  async function send(text: string): Promise<void> {
    setSending(true);
    await onSend({ text }).catch(notify.error);
    setSending(false);
  }

  if (isLoading) return <Skeleton className={classes.suggestions} h={222} />;
  if (!data?.items.length) return null;
  return (
    <ul className={classes.suggestions} aria-label="Suggestions">
      {data.items.map(({ kind, text }) => {
        const Glyph = KINDS[kind];
        return (
          <li key={text}>
            <UnstyledButton className={classes.suggestion} disabled={isSending} onClick={() => send(text)}>
              <Glyph size={16} />
              <span>{text}</span>
              <IconArrowRight className={classes.arrow} size={16} />
            </UnstyledButton>
          </li>
        );
      })}
    </ul>
  );
}
