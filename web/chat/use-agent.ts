import type { AgentSummary } from '../../src/protocol/agents.ts';
import { nameInWords } from '../../src/protocol/text.ts';
import { useAgentsQuery } from '../api/chats.ts';

type KnownAgent = Pick<AgentSummary, 'name' | 'displayName' | 'icon'> & Partial<AgentSummary>;

/** An old chat can name an agent that has since been removed; its identifier then stands in, as words. */
export function useAgent(name: string): KnownAgent & { isGone: boolean } {
  const { agents } = useAgentsQuery(undefined, { selectFromResult: ({ data }) => ({ agents: data?.items }) });
  const agent = agents?.find((other) => other.name === name);
  return {
    name,
    displayName: agents ? nameInWords(name) : 'Agent',
    icon: '',
    ...agent,
    isGone: Boolean(agents && !agent),
  };
}
