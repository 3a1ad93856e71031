import type { Command } from 'commander';
import { type App, openApp } from '../app.ts';
import type { Config } from '../config/config.ts';
import { loadConfig } from '../config/load-config.ts';
import { isUnused } from '../db/storage.ts';

interface GlobalOptions {
  dataDir: string;
  config?: string;
}

export function configOf(command: Command): Config {
  return loadConfig(command.optsWithGlobals<GlobalOptions>().config, process.env);
}

/** Whether `withApp` would create the catalogue. */
export async function isFirstUse(command: Command): Promise<boolean> {
  const { catalog, database } = configOf(command);
  return !catalog && isUnused(command.optsWithGlobals<GlobalOptions>().dataDir, database);
}

/** Opens the data folder and the configuration that the command line names, for as long as `work` takes. */
export async function withApp<Result>(command: Command, work: (app: App) => Promise<Result>): Promise<Result> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const config = loadConfig(options.config, process.env);
  const app = await openApp({ dataDir: options.dataDir, config, env: process.env });
  try {
    return await work(app);
  } finally {
    await app.close();
  }
}

/** A timer or connection that a bundle left open would keep the process alive. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 1_000).unref();
}
