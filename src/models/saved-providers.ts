import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import { StewardError } from '../protocol/errors.ts';
import type { ProviderDraft, ProviderSettings } from '../protocol/providers.ts';
import { addressOf, faultIn, type NamedProvider } from './endpoint.ts';

/** A provider has one row of this name in `settings`, and its key one in `secrets`. */
const PREFIX = 'provider:';
const DEFAULT_ROW = 'default-provider';

interface Stored {
  position: number;
  settings: Omit<ProviderSettings, 'apiKey'>;
}

type SavedProvider = NamedProvider & { position: number };

/** One query, so that a key never meets another save's address. */
const providerRows = compiledOnce((db) =>
  db
    .selectFrom('settings')
    .leftJoin('secrets', 'secrets.name', 'settings.name')
    .select(['settings.name', 'settings.value', 'secrets.value as apiKey'])
    .where('settings.name', 'like', `${PREFIX}%`),
);

/** The providers made in the interface, oldest first. */
export async function savedProviders(db: ChatDb): Promise<SavedProvider[]> {
  const rows = await providerRows(db);
  return rows
    .map(({ name, value, apiKey }) => {
      const { position, settings } = JSON.parse(value) as Stored;
      return saved(name.slice(PREFIX.length), { ...settings, apiKey: apiKey ?? undefined }, position);
    })
    .sort((a, b) => a.position - b.position);
}

/** The provider as saving `draft` would leave it. A saved key stays only with the type and address it was given for. */
export async function draftedProvider(db: ChatDb, name: string, draft: ProviderDraft): Promise<SavedProvider> {
  const all = await savedProviders(db);
  const old = all.find((provider) => provider.name === name);
  const keeps =
    draft.apiKey !== null && old?.settings.type === draft.type && addressOf(old.settings) === addressOf(draft);
  const settings = { ...draft, apiKey: draft.apiKey?.trim() || (keeps ? old.settings.apiKey : undefined) };
  const fault = faultIn(settings);
  if (fault) throw new StewardError('bad_setting', fault);
  return saved(name, settings, old?.position ?? (all.at(-1)?.position ?? 0) + 1);
}

export async function saveProvider(db: ChatDb, name: string, draft: ProviderDraft): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    const drafted = await draftedProvider(transaction, name, draft);
    const { apiKey, ...settings } = drafted.settings;
    const stored: Stored = { position: drafted.position, settings };
    await write(transaction, 'settings', PREFIX + name, JSON.stringify(stored));
    await write(transaction, 'secrets', PREFIX + name, apiKey);
  });
}

export async function removeProvider(db: ChatDb, name: string): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await write(transaction, 'settings', PREFIX + name, undefined);
    await write(transaction, 'secrets', PREFIX + name, undefined);
    if ((await chosenDefault(transaction)) === name) await write(transaction, 'settings', DEFAULT_ROW, undefined);
  });
}

/** The name of the provider that was made the default in the interface. It may since have left the file. */
export async function chosenDefault(db: ChatDb): Promise<string | undefined> {
  const row = await db.selectFrom('settings').select('value').where('name', '=', DEFAULT_ROW).executeTakeFirst();
  return row && JSON.parse(row.value);
}

export function chooseDefault(db: ChatDb, name: string): Promise<void> {
  return write(db, 'settings', DEFAULT_ROW, JSON.stringify(name));
}

function saved(name: string, settings: ProviderSettings, position: number): SavedProvider {
  return { name, source: 'interface', settings, keyPlace: 'in Settings', position };
}

async function write(
  db: ChatDb,
  table: 'settings' | 'secrets',
  name: string,
  value: string | undefined,
): Promise<void> {
  if (value === undefined) await db.deleteFrom(table).where('name', '=', name).execute();
  else {
    await db
      .insertInto(table)
      .values({ name, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }
}
