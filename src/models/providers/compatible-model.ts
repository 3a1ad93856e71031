import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3StreamResult } from '@ai-sdk/provider';
import type { Endpoint } from '../endpoint.ts';

const KEPT_MODELS = 20;
const MODELS = new Map<string, LanguageModelV3>();

/** The SDK takes `fetch` for a model and a signal for a request, so each request's own is found by its signal. */
const FETCHES = new WeakMap<AbortSignal, typeof fetch>();
const fetchBySignal: typeof fetch = (url, init) =>
  (FETCHES.get(init?.signal as AbortSignal) as typeof fetch)(url, init);

/** This SDK builds and compiles its schemas for each model that it makes, so models are kept. */
export async function streamCompatible(
  { baseUrl: baseURL, apiKey, model: id }: Endpoint,
  options: LanguageModelV3CallOptions,
  ownFetch: typeof fetch,
): Promise<LanguageModelV3StreamResult> {
  const key = JSON.stringify([baseURL, apiKey, id]);
  let model = MODELS.get(key);
  if (!model) {
    if (MODELS.size >= KEPT_MODELS) MODELS.clear();
    model = createOpenAICompatible({ baseURL, apiKey, fetch: fetchBySignal, name: 'compatible', includeUsage: true })(
      id,
    );
    MODELS.set(key, model);
  }
  const { signal } = new AbortController();
  FETCHES.set(signal, ownFetch);
  return model.doStream({ ...options, abortSignal: signal });
}
