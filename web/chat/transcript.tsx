import { Button } from '@mantine/core';
import { IconArrowDown } from '@tabler/icons-react';
import { type ReactNode, type Ref, useImperativeHandle, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ChatState } from '../../src/protocol/chats.ts';
import { notify } from '../ui/notify.ts';
import classes from './chat.module.css';
import type { ChatFeed } from './chat-feed.ts';
import { MessageGroups } from './message-groups.tsx';
import { ScheduledSwitch } from './messages/notice.tsx';
import { useFollowBottom } from './use-follow-bottom.ts';

export interface TranscriptHandle {
  jumpToLatest(): void;
}

interface Props {
  ref: Ref<TranscriptHandle>;
  feed: ChatFeed;
  chat: ChatState;
}

export function Transcript({ ref, feed, chat }: Props): ReactNode {
  const { scroller, content, isAway, jumpToLatest } = useFollowBottom();
  const [isLoading, setLoading] = useState(false);
  useImperativeHandle(ref, () => ({ jumpToLatest }), [jumpToLatest]);
  const { id: chatId, messages, agentName, nextAgentName } = chat;

  async function showEarlier(): Promise<void> {
    setLoading(true);
    const earlier = await feed.fetchEarlier(messages[0]?.seq ?? 0).catch(notify.error);
    const first = content.current?.querySelector('[data-message]');
    if (!first) return;
    const { top } = first.getBoundingClientRect();
    flushSync(() => {
      setLoading(false);
      if (earlier) feed.prepend(earlier);
    });
    scroller.current?.scrollBy(0, first.getBoundingClientRect().top - top);
  }

  return (
    <div className={classes.transcript}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={scroller} className={classes.scroller} aria-label="Conversation" tabIndex={0}>
        <div ref={content} className={classes.column}>
          {chat.earlierMessages > 0 && (
            <div className={classes.earlier}>
              <Button variant="default" size="xs" radius="xl" loading={isLoading} onClick={showEarlier}>
                Show earlier messages
              </Button>
            </div>
          )}
          <MessageGroups chat={chat} />
          {nextAgentName && <ScheduledSwitch chatId={chatId} from={agentName} to={nextAgentName} />}
        </div>
      </section>
      {isAway && (
        <Button
          className={classes.jump}
          variant="default"
          size="xs"
          radius="xl"
          leftSection={<IconArrowDown size={14} />}
          onClick={jumpToLatest}
        >
          Jump to latest
        </Button>
      )}
    </div>
  );
}
