import { Pimcore } from './pimcore.ts';
import { serve } from './server.ts';

export { seedShowroom } from './showroom.ts';

/**
 * Starts a stand-in for Pimcore's Studio Backend API on loopback. An option replaces the setting of that name in
 * `Pimcore`. `url` is the origin, and `api` adds the prefix.
 */
export async function startStandIn(options = {}) {
  const pim = new Pimcore(options);
  const server = await serve(pim);
  const url = `http://127.0.0.1:${server.address().port}`;
  const close = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  return Object.assign(pim, { url, api: url + pim.prefix, close });
}
