import { memo, type ReactNode, useEffect, useState } from 'react';
import { shallowEqual } from 'react-redux';
import type { ChatState, Message } from '../../src/protocol/chats.ts';
import classes from './chat.module.css';
import type { ChatFacts } from './chat-context.ts';
import { Notice } from './messages/notice.tsx';
import { ReplyView } from './messages/reply-view.tsx';
import { UserMessage } from './messages/user-message.tsx';

const GROUP = 10;

interface GroupProps extends Omit<ChatFacts, 'inLatestReply'> {
  messages: Message[];
  /** The chat's latest message that is no notice, if this group has it. */
  latest: Message | undefined;
  isLast: boolean;
}

/**
 * Messages in groups, which the browser skips while they are out of view: it would otherwise walk through all of them
 * in each frame of a reply. Groups count from the start of the chat, so that loading earlier messages regroups none.
 */
export function MessageGroups({ chat }: { chat: ChatState }): ReactNode {
  const { id: chatId, messages, earlierMessages, agentName, nextAgentName } = chat;
  const latest = messages.findLast(({ role }) => role !== 'notice');
  const groups: ReactNode[] = [];
  for (let start = -(earlierMessages % GROUP); start < messages.length; start += GROUP) {
    const own = messages.slice(Math.max(0, start), start + GROUP);
    groups.push(
      <Group
        key={earlierMessages + start}
        messages={own}
        latest={own.find((message) => message === latest)}
        isLast={start + GROUP >= messages.length}
        {...{ chatId, agentName, nextAgentName }}
      />,
    );
  }
  return groups;
}

function isSame({ messages: before, ...was }: GroupProps, { messages: after, ...is }: GroupProps): boolean {
  return shallowEqual(was, is) && shallowEqual(before, after);
}

/** It is drawn once before it may be skipped, so that it keeps its true height. */
const Group = memo(function Group({ messages, latest, isLast, ...facts }: GroupProps): ReactNode {
  const [wasDrawn, setDrawn] = useState(false);
  useEffect(() => {
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setDrawn(true));
    });
    return () => cancelAnimationFrame(frame);
  }, []);

  function viewOf(message: Message): ReactNode {
    if (message.role === 'user') return <UserMessage key={message.id} message={message} />;
    if (message.role === 'notice') return <Notice key={message.id} parts={message.parts} />;
    return <ReplyView key={message.id} reply={message} {...facts} inLatestReply={message === latest} />;
  }

  return (
    <div className={classes.group} data-skippable={(wasDrawn && !isLast) || undefined}>
      {messages.map(viewOf)}
    </div>
  );
}, isSame);
