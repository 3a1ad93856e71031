import type { User } from '../access/user.ts';
import { StewardError } from '../protocol/errors.ts';
import type { AgentNotice } from '../protocol/prompt-blocks.ts';
import type { ApprovalRule } from '../protocol/proposals.ts';
import { can } from '../protocol/rights.ts';
import { switchAgent } from '../tools/display/switch-agent.ts';
import { boundedBy, fittedTo } from '../tools/toolbox.ts';
import { type AgentDefinition, isOpenTo } from './definition.ts';
import { accessOf, type Equipment, equip } from './equip.ts';
import { readHouseRules } from './house-rules.ts';
import { LayeredAgents, type Sources } from './layered-agents.ts';
import { type Listed, Roster } from './roster.ts';
import { systemMessage } from './system-message.ts';

/** A definition, made ready for one turn. */
export interface Agent extends Equipment {
  definition: AgentDefinition;
  system: string;
  houseRules: string;
  /** Those that it knows of and may suggest. */
  others: AgentNotice[];
}

function noticeOf({ name, displayName, description, whenToUse, canPropose }: Listed): AgentNotice {
  return { name, displayName, description, whenToUse: whenToUse || undefined, canProposeChanges: canPropose };
}

export class Agents {
  constructor(
    readonly parts: Sources,
    private readonly approval: ApprovalRule,
  ) {}

  /** It reads the database, so call it outside a transaction. */
  async roster(user: User): Promise<Roster> {
    const enabled = (await LayeredAgents.load(this.parts)).all.filter(
      ({ state, definition }) => state === 'enabled' && isOpenTo(definition, user),
    );
    const toolbox = boundedBy(user, fittedTo(this.parts.abilities, this.parts.toolbox));
    return new Roster(
      enabled.map(({ definition }) => {
        const access = accessOf(definition, toolbox);
        return {
          ...definition,
          canPropose: access !== 'read',
          canWrite: access === 'write' && this.approval === 'self',
        };
      }),
    );
  }

  async ready(name: string, user: User): Promise<Agent> {
    const roster = await this.roster(user);
    const definition = roster.find(name);
    if (!definition) {
      throw new StewardError('not_found', `The agent “${name}” is no longer available. Switch to another one.`);
    }
    return this.resolve(definition, roster, user);
  }

  /** The definition need not be on the roster: a disabled agent is resolved to be looked at. */
  async resolve(definition: AgentDefinition, roster: Roster, user: User): Promise<Agent> {
    const { text: houseRules } = await readHouseRules(this.parts.db);
    const equipment = await equip(definition, this.parts, user);
    const others = definition.allowAgentSwitch
      ? roster.all.filter(({ name }) => name !== definition.name).map(noticeOf)
      : [];
    const system = systemMessage({
      own: definition.systemMessage,
      abilities: this.parts.abilities,
      houseRules,
      isReadOnly: !can(user, 'propose'),
      skills: equipment.skills,
      others,
      canSuggest: equipment.tools.has(switchAgent.name),
    });
    return { ...equipment, definition, system, houseRules, others };
  }
}
