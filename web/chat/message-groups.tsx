import { type ReactNode, useEffect, useState } from 'react';
import classes from './chat.module.css';

const GROUP = 10;

/**
 * Messages in groups, of which the browser skips the older while they are out of view: it would otherwise walk through
 * all of them in each frame of a reply. `offset` counts those before the first, so that loading them moves no message.
 */
export function MessageGroups({ offset, messages }: { offset: number; messages: ReactNode[] }): ReactNode {
  const groups: ReactNode[] = [];
  const end = Math.ceil((offset + messages.length) / GROUP);
  for (let number = Math.floor(offset / GROUP); number < end; number++) {
    const start = number * GROUP - offset;
    groups.push(
      <Group key={number} isOlder={number < end - 1}>
        {messages.slice(Math.max(0, start), start + GROUP)}
      </Group>,
    );
  }
  return groups;
}

/** It is drawn once before it may be skipped, so that it keeps its true height. */
function Group({ isOlder, children }: { isOlder: boolean; children: ReactNode }): ReactNode {
  const [wasDrawn, setDrawn] = useState(false);
  useEffect(() => {
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setDrawn(true));
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return (
    <div className={classes.group} data-skippable={(isOlder && wasDrawn) || undefined}>
      {children}
    </div>
  );
}
