import { Command, InvalidArgumentError } from 'commander';
import { isLoopback } from '../access/loopback.ts';
import { log } from '../config/log.ts';
import { VERSION } from '../config/package.ts';
import { StewardError } from '../protocol/errors.ts';
import { configOf, exitSoon, withApp } from './with-app.ts';

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

function host(text: string): string {
  return text.replace(/^\[|\]$/g, '');
}

function checkReach(command: Command): void {
  const { auth, publicUrl } = configOf(command);
  if (auth.mode === 'accounts' || (isLoopback(command.opts().host) && !publicUrl)) return;
  throw new StewardError(
    'bad_setting',
    'Local mode has no login, so it listens only on loopback, such as 127.0.0.1, and has no publicUrl. To serve others, set `auth: { mode: accounts }`.',
  );
}

/** For turns and connections to end in, once the requests have had their time. */
const LAST_SECONDS = 5;

/** A second Ctrl-C ends the process at once. A second SIGTERM, which a wrapper may pass on, changes nothing. */
async function stopRequest(seconds: number): Promise<void> {
  const signal = await new Promise((resolve) => process.once('SIGINT', resolve).on('SIGTERM', resolve));
  log.info({ signal }, 'stopping');
  const giveUp = (): void => {
    log.error('Some work did not end in time. What it had not committed is rolled back');
    process.exit(1);
  };
  setTimeout(giveUp, (seconds + LAST_SECONDS) * 1000).unref();
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the interface and the API')
    .option('--port <number>', 'the port; 0 picks a free one', port, 4400)
    .option('--host <address>', 'the address to listen on; beyond loopback only with accounts', host, '127.0.0.1')
    .option('--no-demo', 'leave a new data folder empty')
    .hook('preAction', checkReach)
    .action((options: { port: number; host: string; demo: boolean }, command: Command) =>
      withApp(command, async (app) => {
        const { url, warnings, hasModel, catalogFault } = await app.serve(options);
        for (const warning of warnings) console.error(`Warning: ${warning}`);
        if (app.access.hasAccounts && !app.access.oidc && !(await app.access.users.hasAdmin())) {
          console.error('Warning: There is no administrator yet. Add one: steward user add NAME --role admin');
        }
        const stopped = stopRequest(configOf(command).shutdownSeconds);
        log.info({ url, version: VERSION }, 'ready');
        console.log(`Steward is ready at ${url}`);
        if (!hasModel)
          console.log('No language model is connected, so it runs in basic mode. Connect one in Settings.');
        void catalogFault.then((fault) => fault && console.error(`Warning: ${fault}`));
        await stopped;
      }).finally(exitSoon),
    );
}
