import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { type ChatModel, ModelError, type ModelReply, type ModelRequest, type ReplyOptions } from '../chat-model.ts';
import { type Endpoint, VENDORS } from '../endpoint.ts';
import { CompatibleStream } from './compatible-stream.ts';
import { Connection } from './connection.ts';
import { explain, LONGEST_WAIT_SECONDS } from './explain-failure.ts';
import { Failure, failureOf, namesImages } from './failure.ts';
import { PlainChunks } from './plain-chunks.ts';
import { toPrompt } from './prompt.ts';
import { ReplyBuilder } from './reply-builder.ts';
import { startStream } from './sdk.ts';
import { SearchSources } from './search-sources.ts';

const FIRST_BACK_OFF_SECONDS = 1;

type Finish = Extract<LanguageModelV3StreamPart, { type: 'finish' }>;

export function providerModel(endpoint: Endpoint, { retries = 2 } = {}): ChatModel {
  const { type, baseUrl, model, apiKey } = endpoint;
  const origin = `${type}/${model}@${createHash('sha256').update(baseUrl).digest('hex').slice(0, 12)}`;
  return {
    name: model,
    origin,
    contextWindow: endpoint.contextWindow,
    prices: endpoint.prices,
    canSearchWeb: type !== 'openai-compatible',
    async reply(request, { signal, onDelta }) {
      if (!apiKey && new URL(baseUrl).origin === VENDORS[type].host) {
        throw new ModelError(
          'failed',
          `The provider \`${endpoint.provider}\` has no API key. Set one ${endpoint.keyPlace}.`,
        );
      }
      for (let attempt = 0; ; attempt++) {
        signal.throwIfAborted();
        let shown = false;
        const show: ReplyOptions['onDelta'] = (kind, text) => {
          shown = true;
          onDelta(kind, text);
        };
        try {
          return await streamReply(endpoint, origin, request, { signal, onDelta: show });
        } catch (error) {
          signal.throwIfAborted();
          if (!(error instanceof Failure)) throw error;
          const seconds = error.retryAfterSeconds ?? FIRST_BACK_OFF_SECONDS * 2 ** attempt * (0.5 + Math.random() / 2);
          const isFinal = shown || attempt >= retries || !error.isPassing || seconds > LONGEST_WAIT_SECONDS;
          const hasImages =
            !shown && request.messages.some((message) => message.role === 'user' && message.images?.length);
          if (
            hasImages &&
            (namesImages(error) || (isFinal && (await takesTextAlone(error, endpoint, origin, signal))))
          ) {
            throw explain(new Failure('images', error.said, error.status), endpoint);
          }
          if (isFinal) throw explain(error, endpoint);
          await sleep(Math.ceil(seconds * 1000), undefined, { signal }).catch(() => signal.throwIfAborted());
        }
      }
    },
  };
}

/** Some servers give no reason for failing on an image. A short request without one tells that from an outage. */
async function takesTextAlone(
  { kind }: Failure,
  endpoint: Endpoint,
  origin: string,
  signal: AbortSignal,
): Promise<boolean> {
  if (kind !== 'server' && kind !== 'refused') return false;
  const request: ModelRequest = { system: '', messages: [{ role: 'user', text: 'Reply with OK.' }], tools: [] };
  try {
    await streamReply(endpoint, origin, request, { signal, onDelta: () => {} });
    return true;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** One request. Whatever goes wrong on the provider's side is a `Failure`. */
async function streamReply(
  endpoint: Endpoint,
  origin: string,
  request: ModelRequest,
  { signal, onDelta }: ReplyOptions,
): Promise<ModelReply> {
  const reply = new ReplyBuilder(onDelta);
  const add = (part: LanguageModelV3StreamPart): void => {
    const adapted = compatible ? compatible.adapted(part) : part;
    if (adapted && !signal.aborted) reply.add(adapted);
  };
  const compatible = endpoint.type === 'openai-compatible' ? new CompatibleStream(new PlainChunks(add)) : undefined;
  const connection = new Connection(endpoint.idleSeconds, signal, compatible);
  const sources = request.searchesWeb && new SearchSources();
  const fail = (error: unknown): never => {
    throw connection.failure ?? failureOf(error);
  };
  try {
    const prompt = toPrompt(request, endpoint, origin);
    const { stream } = await startStream(endpoint, prompt, request, connection.fetch).catch(fail);
    const reader = stream.getReader();
    let finish: Finish | undefined;
    for (;;) {
      const { value: part } = await reader.read().catch(fail);
      signal.throwIfAborted();
      if (!part) break;
      sources?.add(part);
      if (part.type === 'error') fail(part.error);
      else if (part.type === 'finish') finish = part;
      else add(part);
    }
    if (!finish || !hasReason(finish)) return fail(new Failure('unfinished'));
    const { finishReason, usage } = finish;
    if (finishReason.unified === 'error' || finishReason.raw === 'error') fail(new Failure('server', finishReason.raw));
    const ending = ENDINGS.get(finishReason.unified) ?? 'complete';
    return {
      parts: reply.end(compatible?.calls ?? [], ending, request.messages),
      finish: ending,
      ...(sources && { sources: sources.end() }),
      usage: {
        inputTokens: tokens(usage.inputTokens.total),
        cachedTokens: tokens(usage.inputTokens.cacheRead),
        outputTokens: tokens(usage.outputTokens.total),
      },
    };
  } finally {
    connection.close();
  }
}

const ENDINGS = new Map<string, ModelReply['finish']>([
  ['length', 'length'],
  ['content-filter', 'filtered'],
]);

/** Some SDKs add a finish of their own to a stream that just stopped. */
function hasReason({ finishReason }: Finish): boolean {
  return finishReason.unified !== 'other' || Boolean(finishReason.raw);
}

function tokens(amount = 0): number {
  return Math.max(0, Math.round(amount));
}
