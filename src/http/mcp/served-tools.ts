import type { Tool as McpTool } from '@modelcontextprotocol/server';
import type { User } from '../../access/user.ts';
import type { Abilities } from '../../protocol/abilities.ts';
import { StewardError } from '../../protocol/errors.ts';
import { didYouMean } from '../../protocol/nearest.ts';
import { can } from '../../protocol/rights.ts';
import { cut } from '../../protocol/text.ts';
import { describeAbilities } from '../../tools/describe-abilities.ts';
import { Dispatcher } from '../../tools/dispatcher.ts';
import { getProposal } from '../../tools/get-proposal.ts';
import { loadSkill } from '../../tools/load-skill.ts';
import { parametersOf } from '../../tools/parameters.ts';
import type { Tool } from '../../tools/tool.ts';
import { type Group, type Toolbox, whyUseless } from '../../tools/toolbox.ts';

/** What one user gets at one address. */
export interface Served {
  tools: McpTool[];
  dispatcher: Dispatcher;
  instructions: string;
}

const READING =
  'Steward holds a catalogue of product data, assets and web content. A search stores its matches and gives their `resultId`, which other tools take in place of ids.';
const PROPOSING =
  'You cannot change anything: you make a proposal, which a person reviews in Steward. Give them its `reviewUrl`. get_proposal tells what became of it.';
const NO_GENERATE = {
  description: 'Not available over MCP, as it needs a chat’s model. Write the texts in `proposals`.',
};

/** The one group, or all that can be served. */
export function groupsAt({ groups }: Toolbox, name: string | undefined): Group[] {
  const servable = new Map([...groups].filter(([, { access }]) => access !== 'write'));
  if (name === undefined) return [...servable.values()];
  const group = servable.get(name);
  if (group) return [group];
  const advice = groups.has(name) ? 'Direct writes are never served over MCP.' : didYouMean(name, [...servable.keys()]);
  throw new StewardError('not_found', `MCP has no group \`${cut(name, 100)}\`. ${advice}`);
}

function describe(tool: Tool, access: Group['access']): McpTool {
  const schema = parametersOf(tool);
  // There is nothing to refine without a chat.
  const { keepOthers: _, ...properties } = schema.properties ?? {};
  const generate = properties.generate && { generate: { ...properties.generate, ...NO_GENERATE } };
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { ...schema, type: 'object', properties: { ...properties, ...generate } } as McpTool['inputSchema'],
    // A proposal only adds to the inbox, whatever it proposes.
    annotations: {
      readOnlyHint: access === 'read',
      destructiveHint: false,
      idempotentHint: access === 'read',
      openWorldHint: tool.isForeign === true,
    },
  };
}

export function serve(groups: Group[], toolbox: Toolbox, user: User, abilities: Abilities): Served {
  const allowed = groups.filter(({ access }) => access === 'read' || can(user, 'propose'));
  const proposes = allowed.some(({ access }) => access === 'propose');
  const skills = [...toolbox.skills.values()];
  const skillList = skills.map(({ name, description }) => `\n- ${name}: ${description}`).join('');
  const skillReader = { ...loadSkill(skills), description: `Gives the instructions of a skill.${skillList}` };
  const entries = [...allowed, { access: 'read' as const, tools: [getProposal, skillReader] }].flatMap(
    ({ access, tools }) =>
      tools.filter((tool) => !tool.needsChat && !whyUseless(tool, abilities)).map((tool) => ({ tool, access })),
  );
  return {
    tools: entries.map(({ tool, access }) => describe(tool, access)),
    dispatcher: new Dispatcher(entries.map(({ tool }) => tool)),
    instructions: [
      READING,
      ...(proposes ? [PROPOSING] : []),
      'load_skill explains filters (PQL) and formulas.',
      describeAbilities(abilities),
    ]
      .filter(Boolean)
      .join(' '),
  };
}
