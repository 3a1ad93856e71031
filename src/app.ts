import { createDemo } from '../demo/removal/demo.ts';
import { seedDemo } from '../demo/seed.ts';
import { type Access, createAccess } from './access/access.ts';
import { LOCAL_USER } from './access/user.ts';
import { openAgents } from './agents/open-agents.ts';
import { ChatActions } from './chat/chat-actions.ts';
import { ChatStore } from './chat/chat-store.ts';
import { EventLog } from './chat/event-log.ts';
import { Supervisor } from './chat/supervisor.ts';
import type { Config, Environment } from './config/config.ts';
import { log } from './config/log.ts';
import { checkHealth } from './db/health.ts';
import { openStorage } from './db/storage.ts';
import { listen } from './http/server.ts';
import { createModels } from './models/registry.ts';
import { watchProcess } from './monitoring/metrics.ts';
import { openCatalog } from './open-catalog.ts';
import { createProposals } from './proposals/engine.ts';
import { withFourEyes } from './proposals/four-eyes.ts';
import { ResultSets } from './results/result-sets.ts';
import type { ToolServices } from './tools/tool.ts';
import { Uploads } from './uploads/uploads.ts';
import { Ledger } from './usage/ledger.ts';

const NO_COLLEAGUES =
  'approval: other needs `auth: { mode: accounts }`. Local mode has one user, so nobody can approve.';

export interface Serving {
  url: string;
  /** Faults in bundles and agents, none of which keeps Steward from running. */
  warnings: string[];
  hasModel: boolean;
  /** Why the catalogue is out of reach, if it is. Starting does not wait for this. */
  catalogFault: Promise<string | undefined>;
}

export interface App extends ToolServices {
  access: Access;
  /** The demo goes only into an embedded catalogue that this app has just created. */
  serve(options: { host: string; port: number; demo: boolean }): Promise<Serving>;
  close(): Promise<void>;
}

/** The one place where the parts are wired together. */
export async function openApp({
  dataDir,
  config,
  env,
}: {
  dataDir: string;
  config: Config;
  env: Environment;
}): Promise<App> {
  const storage = await openStorage(dataDir, config.database);
  const db = storage.chats;
  const source = await openCatalog(storage, dataDir, config).catch(async (error: unknown) => {
    await storage.close();
    throw error;
  });
  const { catalog, files } = source;
  const tools = {
    catalog,
    files,
    generation: { db, files, ...config.generate },
    uploads: new Uploads(db, dataDir, config.languages, storage.files),
    results: new ResultSets(db),
    proposals: createProposals(catalog, storage.catalog),
  };
  const access = createAccess(db, config);
  const closers: (() => Promise<unknown>)[] = [() => storage.close()];

  return {
    ...tools,
    access,
    async serve({ host, port, demo }): Promise<Serving> {
      // First, so that a start which fails on a setting or a taken port does not leave a new folder without its demo.
      await storage.fillIfNew(async () => (demo && !config.catalog ? seedDemo(tools, LOCAL_USER) : undefined));
      const models = createModels({ config, env, db });
      const { bundles, mcp, agents, agentEditor } = await openAgents({
        config,
        env,
        db,
        models,
        abilities: catalog.abilities,
      });
      for (const [name, kind] of bundles.kinds) tools.proposals.addKind(name, kind);
      // Only here, since the command line and the demo are exempt.
      const proposals = config.approval === 'other' ? withFourEyes(tools.proposals) : tools.proposals;
      const ledger = new Ledger(db, config.dailyTokenBudget);
      const services = { ...tools, proposals, db, models, agents, ledger, events: new EventLog(db) };
      const supervisor = new Supervisor(services);
      const chats = new ChatStore(services);
      const server = await listen(
        {
          ...services,
          access,
          agentEditor,
          browserFiles: bundles.browserFiles,
          config,
          chats,
          actions: new ChatActions(services, chats, supervisor),
          checkHealth: () => checkHealth(db, config.database ? undefined : dataDir),
          signals: storage.signals,
          demo: createDemo(catalog, storage.catalog.reader),
        },
        host,
        port,
      );
      supervisor.start(storage.signals);
      proposals.resume();
      watchProcess();
      log.level = config.logLevel ?? (config.auth.mode === 'accounts' ? 'info' : 'warn');
      closers.unshift(
        // Streams end after the turns, so that they carry each turn's last event.
        () => Promise.all([server.close(), supervisor.close().then(() => services.events.feed.close())]),
        // A request that was under way can have started another turn.
        () => supervisor.close(),
        () => mcp.close(),
      );
      const warnings = (await agentEditor.list()).problems.map(({ place, message }) => `${place}: ${message}`);
      if (config.approval === 'other' && config.auth.mode === 'local') warnings.push(NO_COLLEAGUES);
      return { url: server.url, warnings, hasModel: (await models.list()).length > 0, catalogFault: source.fault() };
    },
    async close(): Promise<void> {
      // First, so that a request which waits for an undo ends, and no cut connection is taken for a failed write.
      const stopped = tools.proposals.close();
      source.close();
      await stopped;
      for (const close of closers) await close();
    },
  };
}
