import type { ReactNode } from 'react';
import type { Proposal, ProposalSource } from '../../src/protocol/proposals.ts';
import { useAgentsQuery, useSessionQuery } from '../api/chats.ts';
import { displayNameOf } from '../chat/use-agent.ts';

const SOURCES: Record<ProposalSource, string> = {
  agent: 'Proposed',
  'direct-write': 'Written directly',
  mcp: 'Proposed over MCP',
  editor: 'Edited by hand',
  import: 'Imported',
  'class-editor': 'Made in the class editor',
  demo: 'Demo data',
};

/** "Proposed by Data Management", and who else has a part in it: its owner, its reviewer, who decided. */
export function ProposalOrigin({ proposal }: { proposal: Proposal }): ReactNode {
  const { source, status, agentName, ownerId, owner, reviewer, resolvedBy } = proposal;
  const agents = useAgentsQuery().data?.items;
  const me = useSessionQuery().data?.user;
  const isOwn = !me || me.id === ownerId;
  const decider = resolvedBy && resolvedBy !== owner && (resolvedBy === me?.name ? 'you' : resolvedBy);
  return [
    SOURCES[source],
    agentName && ` by ${displayNameOf(agentName, agents)}`,
    !isOwn && ` (${owner})`,
    reviewer && status === 'pending' && `, handed to ${reviewer === me?.name ? 'you' : reviewer}`,
    decider && `, ${status === 'rejected' ? 'rejected' : 'approved'} by ${decider}`,
  ]
    .filter(Boolean)
    .join('');
}
