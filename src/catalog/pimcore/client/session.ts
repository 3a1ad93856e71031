import type { PimcoreSettings } from '../../../config/catalog-settings.ts';
import type { StewardError } from '../../../protocol/errors.ts';
import { failureOf, outOfReach } from './failures.ts';
import { type Call, type Reply, Transport } from './transport.ts';

/** The cookies of one login, by name. */
type Jar = Map<string, string>;

/** Sends requests as the configured user, and logs in when that is needed. */
export class Session {
  readonly #settings: PimcoreSettings;
  readonly #transport: Transport;
  #login: Promise<Jar> | undefined;
  /** Final, since a few more failures would lock the user out. */
  #rejection: StewardError | undefined;

  constructor(settings: PimcoreSettings) {
    this.#settings = settings;
    this.#transport = new Transport(settings);
  }

  /** A request that got a 401 was not carried out, so even a write may be sent once more. */
  async send(call: Call): Promise<Reply> {
    const reply = (await this.#sendLoggedIn(call)) ?? (await this.#sendLoggedIn(call));
    if (reply) return reply;
    throw outOfReach(
      'Pimcore accepted the login, but not its session afterwards. ' +
        'Check that any proxy passes cookies on, and that all Pimcore servers share their sessions.',
    );
  }

  close(): void {
    this.#transport.close();
  }

  async #sendLoggedIn(call: Call): Promise<Reply | undefined> {
    if (this.#rejection) throw this.#rejection;
    this.#login ??= this.#logIn().catch((error: unknown) => {
      this.#login = undefined;
      throw error;
    });
    const login = this.#login;
    const jar = await login;
    const reply = await this.#transport.send(call, [...jar.values()].join('; '));
    if (reply.status !== 401) {
      keepCookies(jar, reply.headers);
      return reply;
    }
    // Another request may have logged in again already.
    if (this.#login === login) this.#login = undefined;
    return undefined;
  }

  /** No text of the server's is passed on from here, since it could quote the password. */
  async #logIn(): Promise<Jar> {
    const { url, apiPrefix, username, password } = this.#settings;
    const reply = await this.#transport.send({ method: 'POST', path: '/login', body: { username, password } });
    const { status, json, isEmpty } = reply;
    if (status === 401 || status === 403) {
      this.#rejection = outOfReach(
        json === undefined
          ? `Something before Pimcore at ${url} refused the login (status ${status}). Let Steward through to ${apiPrefix}, then restart Steward.`
          : `Pimcore rejected the login of "${username}". Correct \`catalog.username\` and \`catalog.password\`, then restart Steward. ` +
              'It does not try again, since three failures lock the user out for five minutes.',
      );
      throw this.#rejection;
    }
    if (status === 404 || status === 405 || (status < 300 && json === undefined && !isEmpty)) {
      throw outOfReach(
        `There is no Studio API at ${url}${apiPrefix}. Check that the Studio Backend bundle is installed, ` +
          'and set `catalog.apiPrefix` to its `url_prefix`.',
      );
    }
    if (status >= 300) {
      throw outOfReach(failureOf({ ...reply, json: json === undefined ? json : {} }, 'POST /login', false).message);
    }
    if ((json as { twoFactorRequired?: unknown } | null | undefined)?.twoFactorRequired) {
      throw outOfReach(
        `Pimcore asks "${username}" for a two-factor code, which Steward cannot give. ` +
          'Give Steward a Pimcore user of its own, without two-factor login.',
      );
    }
    return keepCookies(new Map(), reply.headers);
  }
}

function keepCookies(jar: Jar, headers: Headers): Jar {
  for (const line of headers.getSetCookie()) {
    const [pair = ''] = line.split(';');
    jar.set(pair.slice(0, pair.indexOf('=')), pair);
  }
  return jar;
}
