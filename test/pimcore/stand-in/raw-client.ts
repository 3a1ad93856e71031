import { onTestFinished } from 'vitest';
import { seedShowroom, startStandIn } from './index.ts';

/** A client that knows nothing but the cookie. */
export function rawClient(pim) {
  let cookie = '';
  async function call(method, path, body, headers) {
    const isJson = body && !(body instanceof FormData);
    const response = await fetch(pim.api + path, {
      method,
      headers: { cookie, ...(isJson && { 'content-type': 'application/json' }), ...headers },
      body: isJson ? JSON.stringify(body) : body,
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const bytes = Buffer.from(await response.arrayBuffer());
    const hasJson = response.headers.get('content-type') === 'application/json';
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: hasJson ? JSON.parse(bytes) : `${bytes}`,
    };
  }
  return {
    call,
    get: async (path) => (await call('GET', path)).body,
    put: (path, data) => call('PUT', path, { data }),
    logIn: (username = pim.username, password = pim.password) => call('POST', '/login', { username, password }),
  };
}

/** The showroom and a client that is logged in to it, for the length of one test. */
export async function openShowroom(options) {
  const pim = await startStandIn(options);
  onTestFinished(pim.close);
  const client = rawClient(pim);
  await client.logIn();
  return { pim, ...seedShowroom(pim), ...client };
}
