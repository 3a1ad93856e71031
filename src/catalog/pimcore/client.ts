import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import type { z } from 'zod';
import type { PimcoreSettings } from '../../config/catalog-settings.ts';
import { failureOf, outOfReach } from './client/failures.ts';
import { Session } from './client/session.ts';
import type { Call, Query, Reply } from './client/transport.ts';

/**
 * Pimcore's Studio Backend API. Paths are relative to its prefix. A failure is a `StewardError`, whose code is `catalog`
 * if Pimcore is out of reach or gave no clear answer, and whose details have Pimcore's `status` and `errorKey`, if any.
 */
export class StudioClient {
  readonly #session: Session;
  readonly #isBackground: boolean;

  private constructor(session: Session, isBackground: boolean) {
    this.#session = session;
    this.#isBackground = isBackground;
  }

  /** Sends nothing until it is asked to. */
  static open(settings: PimcoreSettings): StudioClient {
    return new StudioClient(new Session(settings), false);
  }

  /** The same session, for long work, which leaves a share of the rate limit to people. */
  inBackground(): StudioClient {
    return new StudioClient(this.#session, true);
  }

  async get(path: string, query?: Query): Promise<unknown> {
    return (await this.#send({ method: 'GET', path, query }, false)).json;
  }

  /** For the routes that read by POST. */
  async post(path: string, body?: unknown, query?: Query): Promise<unknown> {
    return (await this.#send({ method: 'POST', path, body, query }, false)).json;
  }

  /** An empty answer is undefined. */
  async write(method: 'POST' | 'PUT' | 'PATCH' | 'DELETE', path: string, body?: unknown): Promise<unknown> {
    return (await this.#send({ method, path, body }, true)).json;
  }

  /** The caller reads or destroys it. */
  async stream(path: string, query?: Query): Promise<Readable> {
    const { file } = await this.#send({ method: 'GET', path, query, wantsFile: true }, false);
    return file ? Readable.fromWeb(file as ReadableStream) : Readable.from([]);
  }

  /** Ends all waiting at once. */
  close(): void {
    this.#session.close();
  }

  async #send(call: Call, isWrite: boolean): Promise<Reply> {
    const reply = await this.#session.send({ ...call, isBackground: this.#isBackground });
    if (reply.status < 300 && (reply.json !== undefined || reply.isEmpty)) return reply;
    throw failureOf(reply, `${call.method} ${call.path}`, isWrite);
  }
}

/** Checks the shape of what `route` answered. */
export function shaped<Shape extends z.ZodType>(shape: Shape, route: string, answer: unknown): z.output<Shape> {
  const parsed = shape.safeParse(answer);
  if (parsed.success) return parsed.data;
  const place = parsed.error.issues[0]?.path.join('.');
  throw outOfReach(
    `Pimcore's answer to ${route} is not as Steward expects${place ? `, at ${place}` : ''}. ` +
      'This version of Pimcore may not be supported: run `steward doctor`.',
  );
}
