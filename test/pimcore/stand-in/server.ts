import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Answer, htmlPage } from './answers.ts';
import { CUT } from './faults.ts';
import { rateLimiter } from './rate-limit.ts';
import { dispatch } from './router.ts';
import { allRoutes } from './routes/index.ts';

export async function serve(pim) {
  const routes = allRoutes(pim);
  const spend = rateLimiter();

  async function respond(incoming, outgoing) {
    const { pathname, searchParams } = new URL(incoming.url, 'http://localhost');
    const isApi = pathname.startsWith(`${pim.prefix}/`);
    const request = {
      method: incoming.method,
      path: isApi ? pathname.slice(pim.prefix.length) : pathname,
      query: Object.fromEntries(searchParams),
      body: await bodyOf(incoming),
      status: undefined,
    };
    pim.requests.push(request);

    const limit = isApi ? spend(pim.rateLimit) : undefined;
    let answer = htmlPage(404);
    if (limit) answer = limit.isAccepted ? await run(request, incoming.headers) : new Answer(429, { message: '' });
    if (answer === CUT) return outgoing.destroy();
    request.status = answer.status;
    outgoing.writeHead(answer.status, { ...limit?.headers, ...answer.headers }).end(answer.body);
  }

  async function run(request, headers) {
    const early = await pim.faults.strike(request, false);
    if (early) return early;
    const answer = await dispatch(routes, pim, request, headers).catch(toAnswer);
    return (await pim.faults.strike(request, true)) ?? answer;
  }

  const server = createServer((incoming, outgoing) => respond(incoming, outgoing).catch(() => outgoing.destroy()));
  // A busy test must not find its idle connection closed under it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** A form, parsed JSON, or else the text as it came. */
async function bodyOf(incoming) {
  const bytes = await buffer(incoming);
  if (bytes.length === 0) return undefined;
  const type = incoming.headers['content-type'] ?? '';
  const content = new Response(bytes, { headers: { 'content-type': type } });
  if (type.startsWith('multipart/form-data')) return Object.fromEntries(await content.formData());
  return type.startsWith('application/json') ? content.json().catch(() => `${bytes}`) : `${bytes}`;
}

/** Like PHP, answers an error that nothing expected with a page. */
function toAnswer(thrown) {
  if (thrown instanceof Answer) return thrown;
  console.error('The stand-in Pimcore could not handle a request.', thrown);
  return htmlPage(500);
}
