import type { Usage } from '../src/protocol/chats.ts';
import type { ChatEvent } from '../src/protocol/events.ts';

export interface Effort {
  toolCalls: number;
  toolErrors: { toolName: string; message: string }[];
  inputTokens: number;
  outputTokens: number;
}

export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

/** What a chat took. Each `usage-update` holds the totals of its turn so far. */
export function effortOf(events: readonly ChatEvent[]): Effort {
  const turns = new Map<number, Usage>();
  let turn = 0;
  for (const event of events) {
    if (event.type === 'turn-started') turn++;
    if (event.type === 'usage-update') turns.set(turn, event.usage);
  }
  return {
    toolCalls: events.filter(({ type }) => type === 'tool-started').length,
    toolErrors: events.flatMap((event) =>
      event.type === 'tool-ended' && !event.ok
        ? { toolName: event.toolName, message: event.detail ?? event.label }
        : [],
    ),
    inputTokens: sum([...turns.values()], ({ inputTokens }) => inputTokens),
    outputTokens: sum([...turns.values()], ({ outputTokens }) => outputTokens),
  };
}
