import { z } from 'zod';
import { ApprovalRule } from '../protocol/proposals.ts';
import { ProviderName, ProviderSettings } from '../protocol/providers.ts';
import { AuthSettings, PublicUrl } from './auth.ts';
import { PimcoreSettings } from './catalog-settings.ts';
import { WebFetchSettings, WebSearchSettings } from './web-settings.ts';

const Language = z
  .string()
  .regex(
    /^[a-z]{2,3}(_[A-Za-z0-9]{2,8}|-[A-Z]{2}|-[A-Z][a-z]{3})?$/,
    'Expected a language code such as en, de-CH or es_419',
  );

// The message never repeats the value, which can hold a password.
const DatabaseUrl = z
  .string()
  .refine(
    (url) => /^postgres(ql)?:\/\//.test(url) && URL.canParse(url.replace('@/', '@localhost/')),
    'Expected a URL such as postgres://user:password@host:5432/steward, with special characters percent-encoded',
  );

export const ConfigSchema = z.strictObject({
  database: DatabaseUrl.optional(),
  /** Without it, the catalogue is Steward's own. */
  catalog: PimcoreSettings.optional(),
  auth: AuthSettings,
  publicUrl: PublicUrl.optional(),
  languages: z
    .array(Language)
    .min(1)
    .refine((codes) => new Set(codes).size === codes.length, 'A language is listed twice')
    .default(['en', 'de', 'fr']),
  approval: ApprovalRule.default('self'),
  personalization: z.boolean().default(true),
  defaultProvider: z.string().optional(),
  providers: z.record(ProviderName, ProviderSettings).default({}),
  webSearch: WebSearchSettings.optional(),
  webFetch: WebFetchSettings.prefault({}),
  generate: z.strictObject({ concurrency: z.int().min(1).max(32).default(4) }).prefault({}),
  /** For each user. */
  dailyTokenBudget: z.int().min(1).optional(),
  /** By default `info` with accounts, and `warn` in local mode, where the log shares a person's terminal. */
  logLevel: z.enum(['debug', 'info', 'warn', 'error', 'silent']).optional(),
  /** How long a stopping server waits for the requests under way. */
  shutdownSeconds: z.number().min(0).max(3_600).default(20),
  /** Folders or npm packages. */
  bundles: z.array(z.string().min(1)).default([]),
  /** As written, with each `${NAME}`. An entry is read on its own, so that a broken one costs only itself. */
  mcpServers: z.record(z.string(), z.unknown()).default({}),
  /** Each is checked on its own when the agents load, so that a broken one costs only itself. */
  agents: z.array(z.unknown()).default([]),
});

export type Config = z.infer<typeof ConfigSchema> & {
  /** The file that it came from, for messages. */
  file: string | undefined;
};

export type Environment = Readonly<Record<string, string | undefined>>;
