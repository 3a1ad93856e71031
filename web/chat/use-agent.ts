import type { AgentSummary } from '../../src/protocol/agents.ts';
import { nameInWords } from '../../src/protocol/text.ts';
import { useAgentsQuery } from '../api/chats.ts';

type KnownAgent = Pick<AgentSummary, 'name' | 'displayName' | 'icon'> & Partial<AgentSummary>;

/** A chat, a proposal or a report can name an agent that has since been removed; its identifier then stands in, as words. */
export function displayNameOf(name: string, agents: AgentSummary[] | undefined): string {
  return agents?.find((agent) => agent.name === name)?.displayName ?? nameInWords(name);
}

export function useAgent(name: string): KnownAgent & { isGone: boolean } {
  const { agents } = useAgentsQuery(undefined, { selectFromResult: ({ data }) => ({ agents: data?.items }) });
  const agent = agents?.find((other) => other.name === name);
  return {
    name,
    displayName: agents ? displayNameOf(name, agents) : 'Agent',
    icon: '',
    ...agent,
    isGone: Boolean(agents && !agent),
  };
}
