// Serves the interface with hot reloading, and rebuilds and restarts the server when its source changes.
// Arguments go to `steward serve`, as in `npm run dev -- --data-dir /tmp/trial`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { build } from 'tsdown';
import { createServer } from 'vite';
import { API_ADDRESS } from './api-address.mjs';

// Host and Origin both pass through as Vite's own address and no forwarding header is added, as local mode demands.
let proxyOptions;
const configure = (proxy, options) => {
  proxyOptions = options;
  // An event stream that a restart cuts must end for the browser too, or it would never reconnect.
  proxy.on('proxyRes', (answer, _request, response) => answer.on('error', () => response.destroy()));
};
const vite = await createServer({
  clearScreen: false,
  server: { host: '127.0.0.1', proxy: { [API_ADDRESS.source]: { target: 'http://127.0.0.1:0', configure } } },
});
// Vite takes the end of standard input for a signal to exit, which would stop a run in the background at once.
process.stdin.removeAllListeners('end');

let server;
let restarts = Promise.resolve();

async function stop() {
  server?.process.kill();
  await server?.closed;
}

async function restart() {
  await stop();
  const args = ['--enable-source-maps', 'dist/server/steward.mjs', 'serve', '--port', '0', ...process.argv.slice(2)];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  server = { process: child, closed: once(child, 'close') };
  createInterface(child.stdout).on('line', async (line) => {
    const address = line.match(/http:\/\/\S+$/)?.[0];
    if (!address) return console.log(line);
    proxyOptions.target = address;
    if (!vite.httpServer.listening) await vite.listen();
    console.log(line.replace(address, vite.resolvedUrls.local[0]));
  });
}

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop().then(() => process.exit()));
process.on('exit', () => server?.process.kill());

await build({
  filter: 'server',
  watch: true,
  sourcemap: true,
  onSuccess() {
    restarts = restarts.then(restart);
  },
});
