import { z } from 'zod';
import { Abilities } from './abilities.ts';
import { Account, Role, Scope } from './accounts.ts';
import { ApprovalRule } from './proposals.ts';

export const AgentSummary = z
  .object({
    name: z.string(),
    displayName: z.string(),
    description: z.string(),
    icon: z.string().describe('The name of an icon, such as `sparkles`, `database` or `coins`.'),
    isDefault: z.boolean(),
    canPropose: z.boolean(),
    canWrite: z.boolean().describe('It has tools that change the catalogue with no review.'),
    basicMode: z.boolean().describe('No language model is connected for this agent.'),
  })
  .meta({ id: 'Agent' });
export type AgentSummary = z.infer<typeof AgentSummary>;

/** A fault in what extends Steward. An error costs the part that it is in, and a warning nothing. */
export const Problem = z
  .object({
    place: z.string().describe('The file or server.'),
    message: z.string(),
    severity: z.enum(['error', 'warning']),
    agentName: z.string().optional(),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;

/** A request that an empty chat offers. */
export const Suggestion = z.object({
  kind: z.enum(['find', 'count', 'gaps', 'sort', 'preview', 'change']),
  text: z.string(),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const Session = z.object({
  user: z.object({
    id: z.string(),
    name: z.string(),
    role: Role,
    scope: Scope.optional().describe('That of the token.'),
  }),
  login: Account.shape.login.nullable().describe('How the user logs in. Null in local mode.'),
  approval: ApprovalRule,
  languages: z.array(z.string()).describe('The first is the main one.'),
  personalization: z.boolean().describe('Documents can have a variant for each target group.'),
  abilities: Abilities,
  version: z.string(),
});
export type Session = z.infer<typeof Session>;
