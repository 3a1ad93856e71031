import type * as Client from 'openid-client';
import type { OidcSettings } from '../config/auth.ts';
import type { SsoProblem } from '../protocol/accounts.ts';
import { messageOf } from '../protocol/errors.ts';
import { type Claims, claimAt, nameFrom, roleFrom } from './claims.ts';
import type { Identity } from './users.ts';

const TIMEOUT_SECONDS = 10;

/** What the browser keeps while it is at the provider, so that any server can finish the login. */
interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

/** The message is for the log, and `problem` for the login page. */
export class SsoFailure extends Error {
  constructor(
    readonly problem: SsoProblem,
    message: string,
  ) {
    super(message);
  }
}

/** Afresh for each step, so that Steward starts without its provider, and nobody is sent to one that is down. */
async function connect({
  issuer,
  clientId,
  clientSecret,
}: OidcSettings): Promise<{ client: typeof Client; provider: Client.Configuration }> {
  const client = await import('openid-client');
  const url = new URL(issuer);
  const options = { timeout: TIMEOUT_SECONDS, execute: url.protocol === 'http:' ? [client.allowInsecureRequests] : [] };
  try {
    return { client, provider: await client.discovery(url, clientId, clientSecret, undefined, options) };
  } catch (error) {
    throw new SsoFailure('unreachable', describe(error));
  }
}

/** Where to send the browser: the code flow, with PKCE. */
export async function beginSso(settings: OidcSettings, returnTo: string): Promise<{ url: URL; checks: Checks }> {
  const { client, provider } = await connect(settings);
  const checks = {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
  };
  const url = client.buildAuthorizationUrl(provider, {
    redirect_uri: returnTo,
    scope: [...new Set(['openid', ...settings.scopes])].join(' '),
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  return { url, checks };
}

/** `returned` is the address to which the provider sent the browser back. */
export async function finishSso(settings: OidcSettings, returned: URL, checks: Checks): Promise<Identity> {
  const { client, provider } = await connect(settings);
  try {
    const tokens = await client.authorizationCodeGrant(provider, returned, {
      expectedState: checks.state,
      expectedNonce: checks.nonce,
      pkceCodeVerifier: checks.verifier,
    });
    // With a nonce to check, the grant fails where there is no ID token.
    const idToken = tokens.claims() as Client.IDToken;
    const lacksSome = [settings.nameClaim, settings.roleClaim].some((path) => claimAt(idToken, path) === undefined);
    const asks = lacksSome && provider.serverMetadata().userinfo_endpoint;
    const claims: Claims = {
      ...(asks && (await client.fetchUserInfo(provider, tokens.access_token, idToken.sub))),
      ...idToken,
    };
    return {
      issuer: idToken.iss,
      subject: idToken.sub,
      name: nameFrom(claims, settings),
      role: roleFrom(claims, settings),
    };
  } catch (error) {
    const isRefusal = error instanceof client.AuthorizationResponseError && error.error === 'access_denied';
    throw new SsoFailure(isRefusal ? 'refused' : 'failed', describe(error));
  }
}

/** The library's messages are general. The provider's own words, or the cause, say what to mend. */
function describe(thrown: unknown): string {
  const { error, error_description, cause } = thrown as { error?: string; error_description?: string; cause?: unknown };
  return [messageOf(thrown), error, error_description, cause instanceof Error && cause.message]
    .filter(Boolean)
    .join(': ');
}
