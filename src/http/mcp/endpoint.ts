import { Hono } from 'hono';
import type { Access } from '../../access/access.ts';
import type { ToolServices } from '../../tools/tool.ts';
import type { Toolbox } from '../../tools/toolbox.ts';
import { JSON_BODY } from '../bodies.ts';
import { originOf } from '../caller.ts';
import { type ApiEnv, userWith } from '../route.ts';
import { groupsAt, serve } from './served-tools.ts';

/** MCP over streamable HTTP, for all groups that read or propose, or for one of them. */
export function mcpEndpoint(services: ToolServices & { toolbox: Toolbox; access: Access }): Hono<ApiEnv> {
  const { toolbox, catalog, files, uploads, results, proposals, generation } = services;
  return new Hono<ApiEnv>().all('/:group?', JSON_BODY.around, async (context) => {
    const user = userWith(context, 'read');
    const served = serve(groupsAt(toolbox, context.req.param('group')), toolbox, user, catalog.abilities);
    const body = context.req.method === 'POST' ? await JSON_BODY.read(context) : undefined;
    const origin = originOf(context, services.access);
    const reviewUrl = (proposalId: string): string => `${origin}/inbox?review=${proposalId}`;
    const caller = { catalog, files, uploads, results, proposals, generation, user, mcp: { reviewUrl } };
    // The SDK is loaded only where it is used.
    const { answer } = await import('./answer.ts');
    return answer(context.req.raw, body, served, caller);
  });
}
