import { z } from 'zod';
import type { StudioClient } from '../client.ts';
import { getChecked } from '../read/answers.ts';
import type { ServerSettings } from './stored-class.ts';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const Settings = z.object({
  validLanguages: z.array(z.string()),
  fallbackLanguages: z.record(z.string(), z.union([z.string(), z.array(z.string())]).nullable()).catch({}),
  timezone: z.string().refine(isTimeZone).catch('UTC'),
});

/** Steward's `de-AT` is Pimcore's `de_AT`. */
const spelledAlike = (language: string): string => language.replaceAll('-', '_').toLowerCase();

export async function serverSettings(client: StudioClient, ours: readonly string[]): Promise<ServerSettings> {
  const { validLanguages, fallbackLanguages, timezone } = await getChecked(client, Settings, '/settings');
  const pairs = ours.flatMap((language) =>
    validLanguages
      .filter((theirs) => spelledAlike(theirs) === spelledAlike(language))
      .map((theirs) => [language, theirs] as const),
  );
  return {
    languages: new Map(pairs),
    fallingBack: new Set(validLanguages.filter((language) => fallbackLanguages[language]?.length)),
    timeZone: timezone,
  };
}
