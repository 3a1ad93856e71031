import type { Environment } from '../src/config/config.ts';
import { loadConfig } from '../src/config/load-config.ts';
import { testConnection } from '../src/models/connection-test.ts';
import { endpointOf, type NamedProvider } from '../src/models/endpoint.ts';
import { fixedProviders } from '../src/models/fixed-providers.ts';
import { providerModel } from '../src/models/providers/provider-model.ts';
import { didYouMean } from '../src/protocol/nearest.ts';

/** The named provider, or the one that Steward would use. No other setting of the file is read. */
export function chooseProvider(file: string | undefined, name: string | undefined, env: Environment): NamedProvider {
  const providers = fixedProviders(loadConfig(file, env, ['providers', 'defaultProvider']), env);
  const names = providers.map((provider) => provider.name);
  if (!names.length) {
    throw new Error(
      'There is no provider to evaluate. Set STEWARD_MODEL, or add `providers` to steward.yaml or the file of --config: one saved in Settings is not read.',
    );
  }
  const chosen = providers[name === undefined ? 0 : names.indexOf(name)];
  if (!chosen) throw new Error(`There is no provider \`${name}\`. ${didYouMean(name ?? '', names)}`);
  return chosen;
}

/** One small request, so that a wrong address or key is not reported as a model that fails every task. */
export async function assertReachable(provider: NamedProvider, stopped: AbortSignal): Promise<void> {
  const { ok, message } = await testConnection(providerModel(endpointOf(provider), { retries: 0 }), stopped);
  stopped.throwIfAborted();
  if (!ok) throw new Error(message);
}
