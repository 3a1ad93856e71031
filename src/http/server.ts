import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { log } from '../config/log.ts';
import { messageOf, StewardError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import { UnderWay } from './under-way.ts';
import { refuseUnreadable } from './unreadable-request.ts';
import { type WebServices, webApp } from './web-app.ts';

interface RunningServer {
  url: string;
  /** Takes no more connections, and waits for the requests under way until `shutdownSeconds` are up. */
  close(): Promise<void>;
}

/** Longer than clients keep a connection, so that none is closed under a request that is on its way. */
const KEEP_ALIVE_MILLISECONDS = 75_000;

export async function listen(services: WebServices, host: string, port: number): Promise<RunningServer> {
  const answer = getRequestListener(webApp(services).fetch);
  const underWay = new UnderWay();
  const options = { keepAliveTimeout: KEEP_ALIVE_MILLISECONDS, maxHeaderSize: LIMITS.headerBytes };
  const server = createServer(options, (request, response) => underWay.add(response, () => answer(request, response)));
  server.on('clientError', refuseUnreadable);
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isTaken ? 'another program is using it. Choose another with --port.' : messageOf(error);
    throw new StewardError('bad_setting', `Steward cannot listen on port ${port}: ${cause}`);
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      const late = sleep(services.config.shutdownSeconds * 1000, 'late', { ref: false });
      if (await Promise.race([underWay.finish(), late])) log.warn('Requests were still under way, and are cut off');
      server.closeAllConnections();
      await closed;
    },
  };
}
