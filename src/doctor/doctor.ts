import { beginSso } from '../access/single-sign-on.ts';
import { openAgents } from '../agents/open-agents.ts';
import type { OidcSettings } from '../config/auth.ts';
import type { Config, Environment } from '../config/config.ts';
import { loadConfig } from '../config/load-config.ts';
import type { ChatDb } from '../db/chat-tables.ts';
import { searchEngine } from '../internet/search-engines.ts';
import type { Models } from '../models/models.ts';
import { createModels } from '../models/registry.ts';
import type { Problem } from '../protocol/agents.ts';
import { messageOf } from '../protocol/errors.ts';
import { count } from '../protocol/text.ts';
import { checkDataFolder } from './data-folder.ts';
import { check, type Finding, failed, ok, type Verdict, warning } from './finding.ts';
import { checkPimcore } from './pimcore.ts';
import { checkPostgres, checkSqlite, scratchDatabase } from './stored.ts';

const PATIENCE_SECONDS = 60;

const patience = (): AbortSignal => AbortSignal.timeout(PATIENCE_SECONDS * 1000);

async function checkAccess({ auth, publicUrl }: Config, db: ChatDb): Promise<Verdict> {
  if (auth.mode === 'local') {
    return publicUrl
      ? failed('Local mode has no login, and so no publicUrl. Set `auth: { mode: accounts }`.')
      : ok('Local mode: one user, no login, and loopback only.');
  }
  const users = await db.selectFrom('users').select('role').where('disabled', '=', 0).execute();
  if (!auth.oidc && !users.some(({ role }) => role === 'admin')) {
    return warning('There is no administrator yet. Add one: steward user add NAME --role admin');
  }
  if (publicUrl?.startsWith('https:')) return ok(`${count(users.length, 'account')}, at ${publicUrl}.`);
  return warning(
    'Passwords and cookies travel unencrypted. Put a proxy with TLS in front, and set an https publicUrl.',
  );
}

async function checkSignOn(oidc: OidcSettings): Promise<Verdict> {
  try {
    await beginSso(oidc, oidc.issuer);
    return ok(`${oidc.issuer} answers. Only a login can show whether it accepts the client’s id and secret.`);
  } catch (error) {
    return failed(`${oidc.issuer} gave no OpenID configuration: ${messageOf(error)}. Check \`auth.oidc.issuer\`.`);
  }
}

async function* checkProviders(models: Models): AsyncIterable<Finding> {
  const providers = await models.list();
  if (!providers.length) {
    yield {
      subject: 'Providers',
      ...warning('There is none, so Steward runs in basic mode. Connect one in Settings.'),
    };
  }
  yield* providers.map(({ name }) =>
    check(`Provider ${name}`, async () => {
      const signal = patience();
      const test = await models.test(name, undefined, signal);
      if (signal.aborted) return failed(`It gave no answer in ${PATIENCE_SECONDS} seconds. Check its address.`);
      return (test.callsTools ? ok : test.ok ? warning : failed)(test.message);
    }),
  );
}

function findingsOf(subject: string, problems: readonly Problem[], otherwise: string): Finding[] {
  const verdicts = problems.map(({ place, message, severity }) =>
    (severity === 'error' ? failed : warning)(`${place}: ${message}`),
  );
  return (verdicts.length ? verdicts : [ok(otherwise)]).map((verdict) => ({ subject, ...verdict }));
}

async function* checkAgents(parts: Parameters<typeof openAgents>[0]): AsyncIterable<Finding> {
  const { bundles, mcp, agentEditor } = await openAgents(parts);
  try {
    const { agents, problems } = await agentEditor.list();
    const reported = new Set([...bundles.problems, ...mcp.problems()]);
    const enabled = agents.filter(({ state }) => state === 'enabled');
    yield* findingsOf('Bundles', bundles.problems, `The presets and ${count(parts.config.bundles.length, 'bundle')}.`);
    const own = problems.filter((problem) => !reported.has(problem));
    yield* findingsOf('Agents', own, `${count(enabled.length, 'agent is', 'agents are')} enabled.`);
    for (const name of mcp.names) {
      const tools = await mcp.probe(name, patience());
      const found = mcp.problems().filter(({ place }) => place === `mcpServers.${name}`);
      yield* findingsOf(`MCP server ${name}`, found, tools === undefined ? 'Disabled.' : `${count(tools, 'tool')}.`);
    }
  } finally {
    await mcp.close();
  }
}

function attempt<Value>(make: () => Value): Value | Error {
  try {
    return make();
  } catch (error) {
    return error as Error;
  }
}

/** Checks all that a server would use, and changes nothing. It asks each provider and search engine once. */
export async function* examine(dataDir: string, file: string | undefined, env: Environment): AsyncIterable<Finding> {
  const db = await scratchDatabase();
  const loaded = attempt(() => {
    const config = loadConfig(file, env);
    return { config, models: createModels({ config, env, db }) };
  });
  if (loaded instanceof Error) return yield { subject: 'Configuration', ...failed(loaded.message) };
  const { config, models } = loaded;
  const {
    catalog,
    database,
    webSearch,
    auth: { oidc },
  } = config;

  yield { subject: 'Configuration', ...ok(config.file ?? 'There is no file, so every setting has its default.') };
  yield check('Data folder', () => checkDataFolder(dataDir));
  yield* await (database ? checkPostgres(database, db, catalog) : checkSqlite(dataDir, db, catalog));
  if (catalog) yield* checkPimcore(catalog, config.languages);
  yield check('Access', () => checkAccess(config, db));
  if (oidc) yield check('Single sign-on', () => checkSignOn(oidc));
  yield* checkProviders(models);
  yield* checkAgents({ config, env, db, models });
  if (!webSearch) return;
  yield check('Web search', async () => {
    const { results } = await searchEngine(webSearch, 'product catalogue', patience());
    return ok(`A search gave ${count(results.length, 'result')}.`);
  });
}
