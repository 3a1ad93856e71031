import { Answer, forbidden } from './answers.ts';
import { ELEMENT_PERMISSION, holds } from './rights.ts';

export const PUBLIC = Symbol('public');

const PATTERNS = { id: '\\d+', parentId: '\\d+', tagId: '\\d+', elementType: 'data-object|asset|document' };

/** `needs` is a user permission, `element` for that of the element type in the path, PUBLIC, or null for any user. */
export function route(signature, needs, handle) {
  const [method, template] = signature.split(' ');
  const source = template.replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${PATTERNS[name] ?? '[^/]+'})`);
  return { method, template, pattern: new RegExp(`^${source}$`), needs, handle };
}

export async function dispatch(routes, pim, request, headers) {
  const atPath = routes.filter(({ pattern }) => pattern.test(request.path));
  const found = atPath.find(({ method }) => method === request.method);
  if (!found) throw new Answer(atPath.length > 0 ? 405 : 404, { message: '' });
  const params = { ...found.pattern.exec(request.path).groups };
  for (const name of ['id', 'parentId', 'tagId']) if (name in params) params[name] = Number(params[name]);

  const user = found.needs === PUBLIC ? undefined : pim.sessions.authenticate(headers);
  const needs = found.needs === 'element' ? ELEMENT_PERMISSION[params.elementType] : found.needs;
  if (user && needs && !holds(user, needs)) throw forbidden(needs);
  if (typeof request.body === 'string') {
    throw new Answer(/json/.test(headers['content-type']) ? 400 : 415, { message: 'The body cannot be read' });
  }

  const result = await found.handle({ ...params, pim, user, headers, query: request.query, body: request.body ?? {} });
  return result instanceof Answer ? result : new Answer(200, result);
}
