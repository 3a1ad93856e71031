import { setTimeout as sleep } from 'node:timers/promises';

/** The share of the limit that background work leaves to people. */
const RESERVE = 0.2;
const LONGEST_BACKGROUND_PAUSE_MS = 30_000;
/** A little over Pimcore's window. */
export const LONGEST_WAIT_MS = 65_000;
const UNTOLD_WAIT_MS = 5_000;
const RECHECK_MS = 100;

const numberIn = (headers: Headers, name: string): number => Number(headers.get(name) || Number.NaN);

/** How long the server asks to wait, by its own clock, which may differ from ours. */
export function askedWait(headers: Headers): number {
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const waits = [
    numberIn(headers, 'retry-after') * 1000,
    Date.parse(headers.get('retry-after') ?? '') - now,
    // Pimcore rounds this down to the second.
    (numberIn(headers, 'x-ratelimit-reset') + 1) * 1000 - now,
  ];
  return Math.max(0, waits.find(Number.isFinite) ?? UNTOLD_WAIT_MS);
}

/** Keeps within the limit that the answers' headers tell of. Until one has, there is none. */
export class RateLimit {
  #limit = 0;
  #remaining = Number.POSITIVE_INFINITY;
  #closedUntil = 0;
  #inFlight = 0;
  #answers = 0;
  #lastBackground = 0;

  constructor(private readonly closing: AbortSignal) {}

  /**
   * Holds background work back while only the reserve is left. The headers do not say when a sliding window has room
   * again, so a request goes now and then to find out: the less is left, the more rarely.
   */
  async giveWay(): Promise<void> {
    await this.#until(() => {
      const reserve = Math.ceil(this.#limit * RESERVE);
      if (this.#remaining > reserve || reserve === 0) return true;
      const pause = Math.min(1000 * 1000 ** (1 - this.#remaining / reserve), LONGEST_BACKGROUND_PAUSE_MS);
      return Date.now() >= this.#lastBackground + pause;
    });
    this.#lastBackground = Date.now();
  }

  async spend(send: () => Promise<Response>): Promise<Response> {
    await this.#until(() => this.#take());
    const answersBefore = this.#answers;
    try {
      const response = await send();
      this.#note(response, this.#answers > answersBefore);
      return response;
    } finally {
      this.#inFlight--;
    }
  }

  /** With none left by our count, one request at a time finds out whether that is still so. */
  #take(): boolean {
    if (Date.now() < this.#closedUntil || (this.#remaining <= 0 && this.#inFlight > 0)) return false;
    this.#remaining--;
    this.#inFlight++;
    return true;
  }

  #note({ status, headers }: Response, mayBeOutdated: boolean): void {
    const told = status === 429 ? 0 : numberIn(headers, 'x-ratelimit-remaining');
    if (!Number.isFinite(told)) {
      if (this.#limit === 0) this.#remaining = Number.POSITIVE_INFINITY;
      return;
    }
    const remaining = told - (this.#inFlight - 1);
    this.#remaining = mayBeOutdated ? Math.min(this.#remaining, remaining) : remaining;
    this.#limit = numberIn(headers, 'x-ratelimit-limit') || this.#limit;
    this.#answers++;
    const wait = told > 0 ? 0 : askedWait(headers);
    // A longer one is not sat out: the request that meets it fails.
    if (wait <= LONGEST_WAIT_MS) this.#closedUntil = Math.max(this.#closedUntil, Date.now() + wait);
  }

  async #until(isReady: () => boolean): Promise<void> {
    while (!isReady()) await sleep(RECHECK_MS, undefined, { signal: this.closing });
  }
}
