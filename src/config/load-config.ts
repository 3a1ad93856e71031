import { existsSync } from 'node:fs';
import { parseDocument } from 'yaml';
import type { z } from 'zod';
import { messageOf, StewardError } from '../protocol/errors.ts';
import { didYouMean } from '../protocol/nearest.ts';
import { ProviderSettings } from '../protocol/providers.ts';
import { describeIssues } from '../protocol/zod-issues.ts';
import { AuthSettings, OidcSettings } from './auth.ts';
import { PimcoreSettings } from './catalog-settings.ts';
import { type Config, ConfigSchema, type Environment } from './config.ts';
import { readTextFile } from './read-text-file.ts';

const DEFAULT_FILE = 'steward.yaml';

/** Reads the given file, or else `./steward.yaml` if there is one. With `only`, its other settings are passed over. */
export function loadConfig(given: string | undefined, env: Environment, only?: readonly (keyof Config)[]): Config {
  const file = given ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  if (file === undefined) return { ...ConfigSchema.parse({}), file };
  const fail = (reason: string): never => {
    throw new StewardError('bad_setting', `${file}: ${reason}`);
  };
  const written = (readYaml(file) ?? {}) as Record<string, unknown>;
  const wanted = only ? Object.fromEntries(only.map((name) => [name, written[name]])) : written;
  const parsed = ConfigSchema.safeParse(fillIn(wanted, '', env, fail));
  if (!parsed.success) return fail(describeIssues(parsed.error.issues.flatMap(withHints)));
  return { ...parsed.data, file };
}

/** Copying from a web page or a chat brings faults that the parser's message does not name. */
function causeOf(source: string, { message }: Error): string {
  if (source.trimStart().startsWith('```')) return 'Remove the lines of ``` around the settings.';
  return /(^ *|:)\u00a0/m.test(source) ? `${message}. The file has no-break spaces: type plain ones.` : message;
}

/** A syntax error gives its line and not the line's text, which may hold a key. */
export function readYaml(file: string): unknown {
  try {
    const source = readTextFile(file);
    const document = parseDocument(source, { prettyErrors: false });
    const [error] = document.errors;
    if (error) throw new Error(`line ${source.slice(0, error.pos[0]).split('\n').length}: ${causeOf(source, error)}`);
    return document.toJS();
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new StewardError('bad_setting', `${file}: ${missing ? 'There is no such file.' : messageOf(error)}`);
  }
}

/** Fills in environment variables, after parsing so that their values stay text, and drops settings left blank. */
export function fillIn(value: unknown, place: string, env: Environment, fail: (reason: string) => never): unknown {
  if (place === 'mcpServers') return value;
  if (typeof value === 'string') {
    return value.replace(
      /\$\{([A-Za-z_]\w*)\}/g,
      (_, name: string) => env[name] ?? fail(`${place}: The environment variable ${name} is not set.`),
    );
  }
  if (Array.isArray(value)) return value.map((item, index) => fillIn(item, `${place}[${index}]`, env, fail));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, item]) => item !== null)
      .map(([key, item]) => [key, fillIn(item, place ? `${place}.${key}` : key, env, fail)]),
  );
}

const SHAPES: [place: RegExp, settings: object][] = [
  [/^$/, ConfigSchema.shape],
  [/^providers\/[^/]+$/, ProviderSettings.shape],
  [/^catalog$/, PimcoreSettings.shape],
  [/^auth$/, AuthSettings.unwrap().shape],
  [/^auth\/oidc$/, OidcSettings.shape],
];

function withHints(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const shape = SHAPES.find(([place]) => place.test(issue.path.join('/')))?.[1];
  if (issue.code !== 'unrecognized_keys' || !shape) return [issue];
  return issue.keys.map((key) => ({
    ...issue,
    path: [...issue.path, key],
    message: `There is no such setting. ${didYouMean(key, Object.keys(shape))}`,
  }));
}
