import type { Config, Environment } from '../config/config.ts';
import type { ChatDb } from '../db/chat-tables.ts';
import { StewardError } from '../protocol/errors.ts';
import { didYouMean } from '../protocol/nearest.ts';
import type { Provider } from '../protocol/providers.ts';
import { basicModel } from './basic/basic-model.ts';
import { type ChatModel, ModelError } from './chat-model.ts';
import { testConnection } from './connection-test.ts';
import { type Endpoint, endpointOf, type NamedProvider } from './endpoint.ts';
import { fixedProviders } from './fixed-providers.ts';
import type { ModelChoice, Models } from './models.ts';
import { providerModel } from './providers/provider-model.ts';
import {
  chooseDefault,
  chosenDefault,
  draftedProvider,
  removeProvider,
  savedProviders,
  saveProvider,
} from './saved-providers.ts';

/** Throws `bad_setting` for a provider of the file or the environment that cannot work. It contacts none. */
export function createModels({ config, env, db }: { config: Config; env: Environment; db: ChatDb }): Models {
  const fixed = fixedProviders(config, env);
  const fixedNamed = (name: string): NamedProvider | undefined => fixed.find((provider) => provider.name === name);

  async function load(): Promise<{ providers: NamedProvider[]; preferred: NamedProvider | undefined }> {
    const providers = [...fixed, ...(await savedProviders(db)).filter(({ name }) => !fixedNamed(name))];
    const chosen = providers.length > 1 ? await chosenDefault(db) : undefined;
    return { providers, preferred: providers.find(({ name }) => name === chosen) ?? providers[0] };
  }

  async function find(name: string): Promise<NamedProvider> {
    return pick((await load()).providers, name, (message) => new StewardError('not_found', message));
  }

  async function choose({ provider }: ModelChoice): Promise<NamedProvider | undefined> {
    const { providers, preferred } = await load();
    if (!preferred || !provider) return preferred;
    return pick(
      providers,
      provider,
      (message) => new ModelError('failed', `${message} Correct the agent's \`provider\`.`),
    );
  }

  function assertEditable(name: string): void {
    const source = fixedNamed(name)?.source;
    if (!source) return;
    const place = source === 'file' ? 'in the configuration file' : 'by STEWARD_MODEL';
    throw new StewardError('forbidden', `The provider \`${name}\` is set ${place}, and can be changed only there.`);
  }

  return {
    async resolve(choice): Promise<ChatModel> {
      const provider = await choose(choice);
      return provider ? providerModel(endpointFor(provider, choice.model ?? undefined)) : basicModel;
    },
    async titleModel(choice) {
      const provider = await choose(choice);
      const model = provider?.settings.titleModel;
      return model ? providerModel(endpointFor(provider, model)) : undefined;
    },
    async list() {
      const { providers, preferred } = await load();
      return providers.map((provider) => describe(provider, provider === preferred));
    },
    async save(name, draft) {
      assertEditable(name);
      await saveProvider(db, name, draft);
      return describe(await find(name), (await load()).preferred?.name === name);
    },
    async remove(name) {
      assertEditable(name);
      await find(name);
      await removeProvider(db, name);
    },
    async makeDefault(name) {
      await find(name);
      await chooseDefault(db, name);
    },
    async test(name, draft, signal) {
      if (draft) assertEditable(name);
      const provider = await (draft ? draftedProvider(db, name, draft) : find(name));
      return testConnection(providerModel(endpointFor(provider), { retries: 0 }), signal);
    },
  };
}

function pick(providers: NamedProvider[], name: string, missing: (message: string) => Error): NamedProvider {
  const found = providers.find((provider) => provider.name === name);
  if (found) return found;
  const names = providers.map((provider) => provider.name);
  throw missing(`There is no provider \`${name}\`. ${didYouMean(name, names)}`);
}

/** A provider's prices are those of its own model, so another model has none. */
function endpointFor({ settings, ...provider }: NamedProvider, model = settings.model): Endpoint {
  const prices = model === settings.model ? settings.prices : undefined;
  return endpointOf({ ...provider, settings: { ...settings, model, prices } });
}

function describe({ name, source, settings: { apiKey, ...shown } }: NamedProvider, isDefault: boolean): Provider {
  return { ...shown, name, source, hasKey: Boolean(apiKey), isDefault };
}
