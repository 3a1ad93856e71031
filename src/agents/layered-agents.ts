import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import type { McpServers } from '../mcp/mcp-servers.ts';
import type { Models } from '../models/models.ts';
import type { Abilities } from '../protocol/abilities.ts';
import type { ManagedAgent } from '../protocol/agent-settings.ts';
import type { Problem } from '../protocol/agents.ts';
import {
  type AgentDefinition,
  type Fault,
  type Layer,
  mergeLayers,
  type Nameable,
  unknownNames,
} from './definition.ts';
import type { FileLayers } from './file-layers.ts';
import type { Row } from './revised-rows.ts';

const PREFIX = 'agent:';
const INTERFACE = 'Edits in the interface';

/** What the interface stores for an agent: all the settings of one that was made there, or else those that differ. */
export interface Saved {
  isOwn: boolean;
  given: Layer['given'];
}

export interface LayeredAgent {
  definition: AgentDefinition;
  state: ManagedAgent['state'];
  /** The weakest first. */
  layers: Layer[];
  faults: Fault[];
  /** Its faults, each with the layer that gives the setting. */
  problems: Problem[];
  row: Row;
}

export interface Sources extends Omit<Nameable, 'providers'> {
  db: ChatDb;
  files: FileLayers;
  models: Models;
  mcp: McpServers;
  abilities: Abilities;
}

const agentRows = compiledOnce((db) => db.selectFrom('settings').selectAll().where('name', 'like', `${PREFIX}%`));

/** Every turn asks, and the rows seldom change. They are still read each time, since another server may write them. */
const LATEST = new WeakMap<Sources, { stored: string; agents: LayeredAgents }>();

/** Every agent that the three layers give at one moment, whether it works or not. */
export class LayeredAgents {
  readonly all: readonly LayeredAgent[];

  private constructor(
    private readonly files: FileLayers,
    private readonly nameable: Nameable,
    saved: ReadonlyMap<string, string>,
  ) {
    // Sorted here, since databases collate differently and the order is part of every system message.
    const names = new Set([...files.layers.keys(), ...[...saved.keys()].sort()]);
    this.all = [...names].map((name) => this.with(name, saved.get(name)));
  }

  static async load(sources: Sources): Promise<LayeredAgents> {
    const { db, files, models, toolbox, mcpServers } = sources;
    const rows = await agentRows(db);
    const providers = (await models.list()).map(({ name }) => name);
    const stored = JSON.stringify([rows, providers]);
    const latest = LATEST.get(sources);
    if (latest?.stored === stored) return latest.agents;
    const saved = new Map(rows.map(({ name, value }) => [name.slice(PREFIX.length), value]));
    const agents = new LayeredAgents(files, { toolbox, mcpServers, providers }, saved);
    LATEST.set(sources, { stored, agents });
    return agents;
  }

  /** The agent as it is when its row holds this `Saved`, as JSON. */
  with(name: string, value: string | undefined): LayeredAgent {
    const saved = value === undefined ? undefined : (JSON.parse(value) as Saved);
    const below = this.files.layers.get(name) ?? [];
    const layers: Layer[] = saved
      ? [...below, { source: 'interface', place: INTERFACE, given: saved.given }]
      : [...below];
    const { settings, faults } = mergeLayers(name, layers);
    faults.push(...unknownNames(settings, this.nameable));
    const problem = (place: string, message: string): Problem => {
      return { place, severity: 'error', agentName: name, message: `The agent \`${name}\` is disabled. ${message}` };
    };
    const agent = { definition: { ...settings, name }, layers, faults, row: { name: PREFIX + name, value } };
    if (saved && !saved.isOwn && !below.length) {
      const message = 'No bundle or file has it any more. Bring it back, or delete these edits.';
      return { ...agent, state: 'orphaned', problems: [problem(INTERFACE, message)] };
    }
    const problems = layers.flatMap((layer) => {
      const own = faults.filter(({ setting }) => layers.findLast(({ given }) => setting in given) === layer);
      return own.length ? problem(layer.place, own.map(({ message }) => message).join('\n')) : [];
    });
    if (faults.length) return { ...agent, state: 'broken', problems };
    return { ...agent, state: settings.enabled ? 'enabled' : 'disabled', problems };
  }
}
