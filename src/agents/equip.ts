import type { User } from '../access/user.ts';
import type { McpServers } from '../mcp/mcp-servers.ts';
import { type ChatModel, ModelError } from '../models/chat-model.ts';
import type { Models } from '../models/models.ts';
import type { Abilities } from '../protocol/abilities.ts';
import { Dispatcher } from '../tools/dispatcher.ts';
import { switchAgent } from '../tools/display/switch-agent.ts';
import { loadSkill } from '../tools/load-skill.ts';
import { FOR_EVERY_AGENT } from '../tools/registry.ts';
import { boundedBy, fittedTo, type Group, type Skill, type Toolbox, whyUseless } from '../tools/toolbox.ts';
import type { AgentDefinition } from './definition.ts';

export interface Equipment {
  /** None where its provider does not exist. */
  model: ChatModel | undefined;
  tools: Dispatcher;
  skills: Skill[];
  /** What its settings name and it is not offered. `reason` is a sentence for an administrator. */
  withheld: { name: string; reason: string }[];
}

function named<Part>(parts: ReadonlyMap<string, Part>, names: readonly string[]): Part[] {
  return [...new Set(names)].flatMap((name) => parts.get(name) ?? []);
}

/** A group in both lists is offered. */
function groupsOf(definition: AgentDefinition, { groups }: Toolbox): { offered: Group[]; onDemand: Group[] } {
  const offered = named(groups, definition.pimcoreMcpServers);
  return { offered, onDemand: named(groups, definition.pimcoreMetaGroups).filter((group) => !offered.includes(group)) };
}

/** The most that its groups do. */
export function accessOf(definition: AgentDefinition, toolbox: Toolbox): Group['access'] {
  const { offered, onDemand } = groupsOf(definition, toolbox);
  const held = [...offered, ...onDemand].map(({ access }) => access);
  return (['write', 'propose'] as const).find((access) => held.includes(access)) ?? 'read';
}

/** A turn reports a missing provider by itself. */
function modelOf(definition: AgentDefinition, models: Models): Promise<ChatModel | undefined> {
  return models.resolve(definition).catch((error: unknown) => {
    if (error instanceof ModelError) return undefined;
    throw error;
  });
}

/** Gathers what an agent's settings name, as far as the user's rights and the catalogue's abilities go. */
export async function equip(
  definition: AgentDefinition,
  { toolbox, models, mcp, abilities }: { toolbox: Toolbox; models: Models; mcp: McpServers; abilities: Abilities },
  user: User,
): Promise<Equipment> {
  const { offered, onDemand } = groupsOf(definition, boundedBy(user, fittedTo(abilities, toolbox)));
  const skills = named(toolbox.skills, definition.skills);
  const { tools: mcpTools, withheld } = await mcp.offer(definition.mcpServers);
  for (const tool of Object.values(groupsOf(definition, toolbox)).flatMap((groups) =>
    groups.flatMap(({ tools }) => tools),
  )) {
    const reason = whyUseless(tool, abilities);
    if (reason) withheld.push({ name: tool.name, reason });
  }
  const model = await modelOf(definition, models);
  const sdkTools = named(toolbox.sdkTools, definition.includeSdkTools).filter((tool) => {
    const reason = model && tool.whyWithheld?.(model);
    if (reason) withheld.push({ name: tool.name, reason });
    return !reason;
  });
  const widgets = named(toolbox.widgets, definition.richChatWidgets).filter((tool) => {
    const isUseless = tool === switchAgent && !definition.allowAgentSwitch;
    if (isUseless) withheld.push({ name: tool.name, reason: 'This agent does not know the other agents.' });
    return !isUseless;
  });
  const tools = [
    ...offered.flatMap((group) => group.tools),
    ...widgets,
    ...sdkTools,
    ...(skills.length ? [loadSkill(skills)] : []),
    ...FOR_EVERY_AGENT,
    ...mcpTools,
  ];
  return { model, tools: new Dispatcher(tools, onDemand), skills, withheld };
}
