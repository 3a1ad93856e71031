import type { HttpBindings } from '@hono/node-server';
import { createRoute, type OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { Context, MiddlewareHandler } from 'hono';
import { z } from 'zod';
import { demand, type User } from '../access/user.ts';
import { StewardError } from '../protocol/errors.ts';
import { Proposal } from '../protocol/proposals.ts';
import type { Right } from '../protocol/rights.ts';
import { describeIssues } from '../protocol/zod-issues.ts';
import { FORM_BODY, JSON_BODY } from './bodies.ts';

export interface ApiEnv {
  Bindings: HttpBindings;
  Variables: { user: User | undefined };
}

/** The user behind a request. It is refused if there is none, or if they lack the right. */
export function userWith(context: Context<ApiEnv>, right: Right): User {
  const { user } = context.var;
  if (!user) throw new StewardError('unauthorized', 'Log in, or send a valid token as `Authorization: Bearer TOKEN`.');
  demand(user, right);
  return user;
}

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

interface RouteSpec<Needs, Params, Query, Body, Answer> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** Below `/api`, such as `/objects/{id}`. */
  path: string;
  summary: string;
  /** What the caller must hold. It is checked before the request is read. */
  right: Needs;
  /** Throws if the route cannot work here. It too runs before the request is read. */
  guard?(): void;
  params?: Params;
  query?: Query;
  /** A request with no body counts as `{}`. */
  body?: Body;
  /** The body is a multipart form with a file, and has the limit of an upload. */
  isUpload?: boolean;
  /** It changes the catalogue by itself, so with `approval: other` it answers 202 and a pending proposal. Or another reason for that answer. */
  mayWait?: boolean | string;
  /** By default 200, or 204 where there is no `answer`. */
  status?: 201 | 202 | 302;
  answer?: Answer;
  /** For an answer that is not JSON, which `handle` then gives as a `Response`. */
  mediaType?: string;
  handle(request: {
    params: Parsed<Params>;
    query: Parsed<Query>;
    body: Parsed<Body>;
    user: Needs extends Right ? User : undefined;
    context: Context<ApiEnv>;
  }): Answer extends z.ZodType ? Promise<z.input<Answer> | Response> : Promise<void>;
}

export type Route = (api: OpenAPIHono<ApiEnv>) => void;

const ErrorAnswer = z
  .object({
    error: z.object({ code: z.string(), message: z.string(), details: z.record(z.string(), z.unknown()).optional() }),
  })
  .meta({ id: 'Error' });

/** The `params` of a path with one opaque id, and of one with an element's id. */
export const IdParam = z.object({ id: z.string() });
export const ElementIdParam = z.object({ id: z.coerce.number().int() });

/** The one way to add a route, so that the schemas which check it also describe it in the OpenAPI document. */
export function route<
  Needs extends Right | 'public',
  Params extends z.ZodObject | undefined = undefined,
  Query extends z.ZodObject | undefined = undefined,
  Body extends z.ZodType | undefined = undefined,
  Answer extends z.ZodType | undefined = undefined,
>(spec: RouteSpec<Needs, Params, Query, Body, Answer>): Route {
  const { method, path, summary, params, query, body, answer, mediaType = 'application/json' } = spec;
  const right: Right | 'public' = spec.right;
  const status = spec.status ?? (answer ? 200 : 204);
  const format = spec.isUpload ? FORM_BODY : JSON_BODY;
  const content = (type: string, schema: z.ZodType) => ({ content: { [type]: { schema } } });
  const config: RouteConfig = {
    method,
    path,
    summary,
    'x-right': right,
    ...(right === 'public' && { security: [] }),
    request: { params, query, ...(body && { body: content(format.mediaType, body) }) },
    responses: {
      [status]: { description: summary, ...(answer && content(mediaType, answer)) },
      ...(spec.mayWait && {
        202: {
          description: spec.mayWait === true ? 'A colleague has to approve it first.' : spec.mayWait,
          ...content(JSON_BODY.mediaType, Proposal),
        },
      }),
      default: { description: 'The cause of a failure.', ...content(JSON_BODY.mediaType, ErrorAnswer) },
    },
  };

  const check: MiddlewareHandler<ApiEnv> = (context, next) => {
    if (right !== 'public') userWith(context, right);
    spec.guard?.();
    return next();
  };

  return (api) => {
    api.openAPIRegistry.registerPath(config);
    api.on(method, createRoute(config).getRoutingPath(), check, format.around, async (context) => {
      const given = Object.entries(context.req.query()).filter(([, value]) => value !== '');
      const result = await spec.handle({
        params: parse(params, context.req.param()),
        query: parse(query, Object.fromEntries(given)),
        body: parse(body, body && (await format.read(context))),
        user: context.var.user as Needs extends Right ? User : undefined,
        context,
      });
      if (result instanceof Response) return result;
      return status === 204 || !answer ? context.body(null, status) : context.json(result as object, status);
    });
  };
}

function parse<Schema extends z.ZodType | undefined>(schema: Schema | undefined, given: unknown): Parsed<Schema> {
  const parsed = schema?.safeParse(given);
  if (parsed?.error) throw new StewardError('bad_request', describeIssues(parsed.error.issues));
  return parsed?.data as Parsed<Schema>;
}
