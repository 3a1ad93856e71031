import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { IncomingMessage } from 'node:http';
import type { LookupFunction } from 'node:net';
import { StewardError } from '../protocol/errors.ts';
import type { AddressRule } from './addresses.ts';
import { exchange, get, readBody, statusOf } from './request.ts';
import { checkedUrl, privateAddress } from './urls.ts';

export const PAGE_MEGABYTES = 5;
const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const TEXT = /^text\/|^application\/([\w.-]+\+)?(json|xml|yaml)$/;
const ACCEPT = 'text/html, application/xhtml+xml, text/*;q=0.9, */*;q=0.5';

export interface Download {
  /** After all redirects. */
  url: string;
  /** Such as `text/html`. Empty where the server gave none. */
  mediaType: string;
  charset: string | undefined;
  bytes: Uint8Array;
  isCut: boolean;
}

interface DownloadOptions {
  mayReach: AddressRule;
  timeoutSeconds: number;
  signal: AbortSignal;
  resolve?(host: string): Promise<LookupAddress[]>;
}

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
function guardedLookup({ mayReach, resolve = (host) => lookup(host, { all: true }) }: DownloadOptions): LookupFunction {
  return (host, { all }, done) => {
    resolve(host).then(
      (found) => {
        const [first] = found;
        if (!first || found.some(({ address }) => !mayReach(host, address))) done(privateAddress(host), '');
        else done(null, all ? found : first.address, first.family);
      },
      (error) => done(error, ''),
    );
  };
}

async function textOf(url: URL, response: IncomingMessage): Promise<Download> {
  if ((response.statusCode ?? 0) >= 300) {
    throw new StewardError('web', `\`${url.host}\` answered with ${statusOf(response)}.`);
  }
  const header = response.headers['content-type']?.toLowerCase() ?? '';
  const mediaType = header.match(/^[\w.+-]{1,40}\/[\w.+-]{1,100}/)?.[0] ?? '';
  if (mediaType && !TEXT.test(mediaType)) {
    throw new StewardError('web', `This is a file of the type \`${mediaType}\`. Only web pages and text can be read.`);
  }
  const charset = header.match(/;\s*charset="?([\w.:-]+)/)?.[1];
  return { url: url.href, mediaType, charset, ...(await readBody(response, PAGE_MEGABYTES * 1024 * 1024)) };
}

/** Gets a page or a text. It sends no cookie and no referrer, and checks each redirect like the first address. */
export async function download(address: string, options: DownloadOptions): Promise<Download> {
  const { mayReach, timeoutSeconds: seconds } = options;
  let url = checkedUrl(address, mayReach);
  return exchange({ name: () => `\`${url.host}\``, seconds, signal: options.signal }, async (signal) => {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await get(url, { headers: { accept: ACCEPT }, signal, lookup: guardedLookup(options) });
      const { location } = response.headers;
      if (!location || !REDIRECTS.includes(response.statusCode ?? 0)) return textOf(url, response);
      response.destroy();
      // Node reads a header as Latin-1, and servers write this one in UTF-8.
      url = checkedUrl(Buffer.from(location, 'latin1').toString(), mayReach, url.href);
    }
    throw new StewardError('web', `The page redirects more than ${MOST_REDIRECTS} times.`);
  });
}
