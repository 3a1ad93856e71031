import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { PimcoreSettings } from '../../../config/catalog-settings.ts';
import { StewardError } from '../../../protocol/errors.ts';
import { type Answer, outOfReach, unreachable } from './failures.ts';
import { askedWait, LONGEST_WAIT_MS, RateLimit } from './rate-limit.ts';

const IN_FLIGHT = 6;
const IN_BACKGROUND = 2;
const TRIES_WHEN_LIMITED = 5;

export type Query = Record<string, string | number | boolean | undefined>;

export interface Call {
  method: string;
  path: string;
  query?: Query;
  body?: unknown;
  isBackground?: boolean;
  /** Leaves the body of a success unread, as `file`. */
  wantsFile?: boolean;
}

export type Reply = Answer & { file?: ReadableStream<Uint8Array> };

/** Sends requests, a few at a time and within the rate limit. It repeats only what a 429 turned away. */
export class Transport {
  readonly #closing = new AbortController();
  readonly #rate = new RateLimit(this.#closing.signal);
  readonly #slot = pLimit(IN_FLIGHT);
  readonly #backgroundSlot = pLimit(IN_BACKGROUND);
  readonly #settings: PimcoreSettings;

  constructor(settings: PimcoreSettings) {
    this.#settings = settings;
    setMaxListeners(0, this.#closing.signal);
  }

  async send(call: Call, cookie?: string): Promise<Reply> {
    for (let tries = 1; ; tries++) {
      const reply = await this.#inTurn(call, cookie).catch((error: unknown) => {
        if (this.#closing.signal.aborted) throw outOfReach('Steward is stopping, and no longer waits for Pimcore.');
        throw error instanceof StewardError ? error : unreachable(this.#settings.url, error);
      });
      if (reply.status !== 429) return reply;
      const wait = askedWait(reply.headers);
      if (wait > LONGEST_WAIT_MS || tries === TRIES_WHEN_LIMITED) {
        throw outOfReach(
          `Pimcore's rate limit is used up. Try again in ${Math.ceil(wait / 60_000) || 1} min, ` +
            'or raise the limit if other programs share this address.',
        );
      }
    }
  }

  close(): void {
    this.#closing.abort();
  }

  #inTurn(call: Call, cookie: string | undefined): Promise<Reply> {
    const send = () => this.#slot(() => this.#exchange(call, cookie));
    return call.isBackground ? this.#backgroundSlot(() => this.#rate.giveWay().then(send)) : send();
  }

  async #exchange({ method, path, query = {}, body, wantsFile }: Call, cookie: string | undefined): Promise<Reply> {
    const { url, apiPrefix, timeoutSeconds } = this.#settings;
    const address = new URL(url + apiPrefix + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) address.searchParams.set(name, String(value));
    }
    const request = new AbortController();
    const stop = () => request.abort();
    const giveUp = () =>
      request.abort(
        outOfReach(
          `Pimcore did not answer ${method} ${path} within ${timeoutSeconds} s. ` +
            'Check its load, or raise `catalog.timeoutSeconds`.',
        ),
      );
    let timer: NodeJS.Timeout | undefined;
    this.#closing.signal.throwIfAborted();
    this.#closing.signal.addEventListener('abort', stop);
    try {
      const response = await this.#rate.spend(() => {
        timer = setTimeout(giveUp, timeoutSeconds * 1000);
        return fetch(address, {
          method,
          redirect: 'manual',
          signal: request.signal,
          headers: {
            accept: wantsFile ? '*/*' : 'application/json',
            ...(cookie && { cookie }),
            ...(body !== undefined && { 'content-type': 'application/json' }),
          },
          body: body === undefined ? undefined : JSON.stringify(body),
        });
      });
      const { status, headers } = response;
      if (wantsFile && response.ok) {
        const file = response.body?.pipeThrough(new TransformStream(), { signal: this.#closing.signal });
        return { status, headers, json: undefined, isEmpty: true, file };
      }
      const text = await response.text();
      return { status, headers, json: parsed(text), isEmpty: text.trim() === '' };
    } finally {
      clearTimeout(timer);
      this.#closing.signal.removeEventListener('abort', stop);
    }
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
