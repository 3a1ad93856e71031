import type { Provider, ProviderDraft, ProviderType } from '../../src/protocol/providers.ts';
import { PROVIDER_TYPES } from './provider-types.ts';

export const ADVANCED = [
  'titleModel',
  'contextWindow',
  'idleTimeoutSeconds',
  'input',
  'cachedInput',
  'output',
  'currency',
] as const;

export type EntryName = 'name' | 'baseUrl' | 'apiKey' | 'model' | (typeof ADVANCED)[number];

/** The form as it is typed. */
export type Entries = Record<EntryName, string> & { type: ProviderType; removeKey: boolean };
type Faults = Partial<Record<EntryName, string>>;

export function entriesOf(saved: Provider | undefined): Entries {
  return {
    type: saved?.type ?? 'anthropic',
    name: saved?.name ?? '',
    baseUrl: saved?.baseUrl ?? '',
    apiKey: '',
    removeKey: false,
    model: saved?.model ?? '',
    titleModel: saved?.titleModel ?? '',
    contextWindow: String(saved?.contextWindow ?? ''),
    idleTimeoutSeconds: String(saved?.idleTimeoutSeconds ?? ''),
    input: String(saved?.prices?.input ?? ''),
    cachedInput: String(saved?.prices?.cachedInput ?? ''),
    output: String(saved?.prices?.output ?? ''),
    currency: saved?.prices?.currency ?? '',
  };
}

/** The server never sends a saved key to another place than the one it was entered for. */
export function movesAway(entries: Entries, saved: Provider): boolean {
  return entries.type !== saved.type || entries.baseUrl.trim() !== (saved.baseUrl ?? '');
}

const textOf = (entry: string): string | undefined => entry.trim() || undefined;
const numberOf = (entry: string): number | undefined => (entry.trim() ? Number(entry) : undefined);

function nameFault(name: string, taken: readonly string[]): string | undefined {
  if (!name) return 'Give this provider a name.';
  if (!/^\w[\w.-]{0,63}$/.test(name)) return 'Use up to 64 letters, digits, dots, dashes and underscores.';
  return taken.includes(name) ? `There is already a provider named “${name}”. Choose another name.` : undefined;
}

function addressFault(address: string, type: ProviderType): string | undefined {
  if (!address) return PROVIDER_TYPES[type].needsAddress ? 'Enter the server’s address.' : undefined;
  if (!/^https?:\/\/\S+$/i.test(address) || !URL.canParse(address)) {
    return 'Enter an address that starts with http:// or https://.';
  }
  const { username, password, search } = new URL(address);
  return username || password || search ? 'Leave out any user name, password or part after a “?”.' : undefined;
}

/** `taken` holds the names of the other providers. */
export function faultsOf(entries: Entries, taken: readonly string[]): Faults {
  const unless = (name: EntryName, valid: (amount: number) => boolean, fault: string): string | undefined => {
    const amount = numberOf(entries[name]);
    return amount === undefined || (Number.isFinite(amount) && valid(amount)) ? undefined : fault;
  };
  const priced = [entries.input, entries.cachedInput, entries.output].some(textOf);
  const price = (name: EntryName): string | undefined =>
    priced && name !== 'cachedInput' && !textOf(entries[name])
      ? 'Prices need both input and output.'
      : unless(name, (amount) => amount >= 0, 'Enter a price such as 2.50.');

  const faults: Faults = {
    name: nameFault(entries.name.trim(), taken),
    baseUrl: addressFault(entries.baseUrl.trim(), entries.type),
    apiKey: /[^ -~]/.test(entries.apiKey.trim()) ? 'This holds a character that no key has. Copy it again.' : undefined,
    model: textOf(entries.model) ? undefined : 'Enter the model to use.',
    contextWindow: unless(
      'contextWindow',
      (tokens) => Number.isSafeInteger(tokens) && tokens >= 1000,
      'Enter a whole number, 1000 or more.',
    ),
    idleTimeoutSeconds: unless(
      'idleTimeoutSeconds',
      (seconds) => seconds > 0 && seconds <= 86_400,
      'Enter a number above 0, up to 86400.',
    ),
    input: price('input'),
    cachedInput: price('cachedInput'),
    output: price('output'),
    currency: /^([a-z]{3})?$/i.test(entries.currency.trim()) ? undefined : 'Use a code such as EUR.',
  };
  return Object.fromEntries(Object.entries(faults).filter(([, fault]) => fault));
}

export function draftOf(entries: Entries): ProviderDraft {
  const input = numberOf(entries.input);
  const output = numberOf(entries.output);
  const extras = { cachedInput: numberOf(entries.cachedInput), currency: textOf(entries.currency)?.toUpperCase() };
  return {
    type: entries.type,
    baseUrl: textOf(entries.baseUrl),
    apiKey: textOf(entries.apiKey) ?? (entries.removeKey ? null : undefined),
    model: entries.model.trim(),
    titleModel: textOf(entries.titleModel),
    contextWindow: numberOf(entries.contextWindow),
    idleTimeoutSeconds: numberOf(entries.idleTimeoutSeconds),
    prices: input === undefined || output === undefined ? undefined : { input, output, ...extras },
  };
}
