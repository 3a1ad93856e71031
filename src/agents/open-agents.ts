import { loadBundles } from '../bundles/load-bundles.ts';
import { FULL_ABILITIES } from '../catalog/withheld.ts';
import type { Config, Environment } from '../config/config.ts';
import type { ChatDb } from '../db/chat-tables.ts';
import { McpServers } from '../mcp/mcp-servers.ts';
import type { Models } from '../models/models.ts';
import type { Abilities } from '../protocol/abilities.ts';
import { AgentEditor } from './agent-editor.ts';
import { Agents } from './agents.ts';
import { fileLayers } from './file-layers.ts';

interface Parts {
  config: Config;
  env: Environment;
  db: ChatDb;
  models: Models;
  /** Only what agents are offered depends on them, and not whether their settings are sound. */
  abilities?: Abilities;
}

interface Opened {
  bundles: Awaited<ReturnType<typeof loadBundles>>;
  /** The caller closes it. */
  mcp: McpServers;
  agents: Agents;
  agentEditor: AgentEditor;
}

/** The agents of all three layers, with the bundles and the MCP servers that they draw on. */
export async function openAgents({ config, env, db, models, abilities = FULL_ABILITIES }: Parts): Promise<Opened> {
  const bundles = await loadBundles(config);
  const { toolbox } = bundles;
  const mcp = new McpServers({ config, env, db, toolbox });
  const agents = new Agents(
    { db, files: fileLayers(config, bundles), toolbox, mcpServers: mcp.names, mcp, models, abilities },
    config.approval,
  );
  const agentEditor = new AgentEditor(agents.parts, () => [...bundles.problems, ...mcp.problems()]);
  return { bundles, mcp, agents, agentEditor };
}
