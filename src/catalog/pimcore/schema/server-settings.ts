import { z } from 'zod';
import type { StudioClient } from '../client.ts';
import { getIfOffered } from '../read/answers.ts';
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

const User = z.object({ contentLanguages: z.array(z.string()).min(1) });

/** Steward's `de-AT` is Pimcore's `de_AT`. */
const spelledAlike = (language: string): string => language.replaceAll('-', '_').toLowerCase();

/** The user's languages, or else Steward's. A value in one that Pimcore lacks is dropped, which reading back finds. */
async function assumedSettings(client: StudioClient, ours: readonly string[]): Promise<z.infer<typeof Settings>> {
  const user = await getIfOffered(client, User, '/user/current-user-information');
  return Settings.parse({ validLanguages: user?.contentLanguages ?? ours.map((one) => one.replaceAll('-', '_')) });
}

export async function serverSettings(client: StudioClient, ours: readonly string[]): Promise<ServerSettings> {
  const { validLanguages, fallbackLanguages, timezone } =
    (await getIfOffered(client, Settings, '/settings')) ?? (await assumedSettings(client, ours));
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
