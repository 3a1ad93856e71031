import { serveStatic } from '@hono/node-server/serve-static';
import { OpenAPIHono } from '@hono/zod-openapi';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import type { Access } from '../access/access.ts';
import type { AgentEditor } from '../agents/agent-editor.ts';
import type { BrowserFiles } from '../bundles/browser-files.ts';
import type { ChatActions } from '../chat/chat-actions.ts';
import type { ChatStore } from '../chat/chat-store.ts';
import type { ChatServices } from '../chat/services.ts';
import type { Config } from '../config/config.ts';
import { log } from '../config/log.ts';
import { packagePath, VERSION } from '../config/package.ts';
import type { Signals } from '../db/signals.ts';
import { noteRequest } from '../monitoring/activity.ts';
import { AwaitsReview } from '../proposals/four-eyes.ts';
import { ERROR_STATUS, knownError, StewardError } from '../protocol/errors.ts';
import { FileProgress } from './file-progress.ts';
import { browserPolicy, guard } from './guard.ts';
import { mcpEndpoint } from './mcp/endpoint.ts';
import type { ApiEnv } from './route.ts';
import { accountRoutes } from './routes/accounts.ts';
import { agentSettingsRoutes } from './routes/agent-settings.ts';
import { agentRoutes } from './routes/agents.ts';
import { assetRoutes } from './routes/assets.ts';
import { bundleRoutes } from './routes/bundles.ts';
import { chatActionRoutes } from './routes/chat-actions.ts';
import { chatRoutes } from './routes/chats.ts';
import { classRoutes } from './routes/classes.ts';
import { type Demo, demoRoutes } from './routes/demo.ts';
import { documentRoutes } from './routes/documents.ts';
import { exportRoutes } from './routes/exports.ts';
import { fileRoutes } from './routes/files.ts';
import { handOverRoutes } from './routes/hand-over.ts';
import { importRoutes } from './routes/imports.ts';
import { objectRoutes } from './routes/objects.ts';
import { operationRoutes } from './routes/operations.ts';
import { proposalRoutes } from './routes/proposals.ts';
import { providerRoutes } from './routes/providers.ts';
import { resultRoutes } from './routes/results.ts';
import { systemRoutes } from './routes/system.ts';
import { tagRoutes } from './routes/tags.ts';
import { targetGroupRoutes } from './routes/target-groups.ts';
import { templateRoutes } from './routes/templates.ts';

export interface WebServices extends ChatServices {
  access: Access;
  agentEditor: AgentEditor;
  browserFiles: BrowserFiles;
  config: Config;
  chats: ChatStore;
  actions: ChatActions;
  demo: Demo;
  checkHealth(): Promise<void>;
  signals: Signals;
}

function api(services: WebServices): OpenAPIHono<ApiEnv> {
  const app = new OpenAPIHono<ApiEnv>();
  const { hasAccounts } = services.access;
  app.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  const describe = (): object => {
    const document = app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: 'Steward', version: VERSION } });
    const paths = Object.entries(document.paths ?? {}).map(([path, item]) => [`/api${path}`, item]);
    return { ...document, paths: Object.fromEntries(paths), ...(hasAccounts && { security: [{ token: [] }] }) };
  };
  app.use(cacheFor('no-store'));
  const fileProgress = new FileProgress(services.signals);
  const routes = [
    ...systemRoutes(services, describe),
    ...accountRoutes(services.access),
    ...operationRoutes(services),
    ...agentRoutes(services.agents, services.models, services),
    ...agentSettingsRoutes(services),
    ...bundleRoutes(services.browserFiles),
    ...chatRoutes(services.chats, services.agents),
    ...chatActionRoutes(services.actions),
    ...fileRoutes(services.uploads, services.chats, fileProgress),
    ...importRoutes(services, fileProgress),
    ...classRoutes(services),
    ...objectRoutes(services),
    ...assetRoutes(services),
    ...documentRoutes(services),
    ...targetGroupRoutes(services),
    ...templateRoutes(services),
    ...tagRoutes(services),
    ...resultRoutes(services),
    ...exportRoutes(services),
    ...proposalRoutes(services),
    ...handOverRoutes(services),
    ...providerRoutes(services.models),
    ...demoRoutes(services),
  ];
  for (const add of routes) add(app);
  app.all('*', notFound);
  return app;
}

function cacheFor(policy: string): MiddlewareHandler {
  return (context, next) => {
    context.header('cache-control', policy);
    return next();
  };
}

const noteRequests: MiddlewareHandler<ApiEnv> = async (context, next) => {
  const started = performance.now();
  await next();
  const { method, routePath: route } = context.req;
  noteRequest({ method, route, status: context.res.status, user: context.var.user?.name, started });
};

function notFound(context: Context): never {
  const { method, path } = context.req;
  throw new StewardError('not_found', `There is no ${method} ${path}. The routes are listed at /api/openapi.json.`);
}

function answerError(thrown: Error, context: Context): Response {
  if (thrown instanceof AwaitsReview) return context.json(thrown.proposal, 202);
  const error =
    knownError(thrown) ?? new StewardError('internal', 'Something went wrong. The cause is in the server’s log.');
  if (ERROR_STATUS[error.code] === 500) log.error({ err: thrown, route: context.req.routePath }, 'A request failed');
  if (error.code === 'unauthorized') context.header('www-authenticate', 'Bearer');
  if (error.code === 'too_many_attempts') context.header('retry-after', String(error.details?.retryAfterSeconds));
  return context.json(error.toBody(), ERROR_STATUS[error.code], { 'cache-control': 'no-store' });
}

/** The API under `/api`, and the interface at every other address. */
export function webApp(services: WebServices): Hono<ApiEnv> {
  const root = packagePath('dist', 'web');
  return new Hono<ApiEnv>()
    .use(noteRequests, browserPolicy, guard(services.access))
    .route('/api', api(services))
    .route('/mcp', mcpEndpoint({ ...services, toolbox: services.agents.parts.toolbox }))
    .get('/static/*', cacheFor('public, max-age=31536000, immutable'), serveStatic({ root }), notFound)
    .get('*', cacheFor('no-cache'), serveStatic({ root }), serveStatic({ root, path: 'index.html' }))
    .all('*', notFound)
    .onError(answerError);
}
