import { z } from 'zod';
import { type ErrorCode, knownError, StewardError } from '../../../protocol/errors.ts';

/** A whole answer. `json` is undefined if the body is empty or something else. */
export interface Answer {
  status: number;
  headers: Headers;
  json: unknown;
  isEmpty: boolean;
}

const LONGEST_MESSAGE = 500;

/** Leaves out `detail` and `details`, which hold a stack trace. */
const ErrorBody = z.union([
  z.string().transform((message) => ({ message, error: undefined, errorKey: undefined, violations: undefined })),
  z.object({
    message: z.string().optional().catch(undefined),
    error: z.string().optional().catch(undefined),
    errorKey: z.string().optional().catch(undefined),
    violations: z
      .array(z.object({ propertyPath: z.string(), message: z.string() }))
      .optional()
      .catch(undefined),
  }),
]);

export const outOfReach = (message: string): StewardError => new StewardError('catalog', message);

/** That of Pimcore's answer, if there was one. */
export function statusOf(error: unknown): number | undefined {
  return (knownError(error)?.details as { status?: number } | undefined)?.status;
}

/** PHP's text of an exception goes on with its file and its trace. */
function withoutTrace(text: string): string {
  const [start = ''] = text.slice(0, 4 * LONGEST_MESSAGE).split(/Stack trace:|\n#0 | in \/\S+\.php\b/);
  return [...start.replace(/\s+/g, ' ').trim()].slice(0, LONGEST_MESSAGE).join('').replace(/\.$/, '');
}

function codeOf(status: number, errorKey: string | undefined, isWrite: boolean): ErrorCode {
  if (status === 403) return 'forbidden';
  if (status === 404) return 'not_found';
  if (errorKey === 'error_gdi_parsing_exception') return 'bad_filter';
  if (isWrite) return [400, 405, 409, 413, 415, 422, 500].includes(status) ? 'invalid_value' : 'catalog';
  return status === 400 || status === 422 ? 'bad_request' : 'catalog';
}

const OPENINGS: Partial<Record<ErrorCode, string>> = {
  forbidden: "Pimcore does not allow this to Steward's user",
  not_found: 'Pimcore did not find this',
  bad_filter: 'Pimcore cannot read the filter',
  invalid_value: 'Pimcore refused the change',
};

/** For an answer that is no success, or no JSON. `route` is such as `GET /tags`. */
export function failureOf(answer: Answer, route: string, isWrite: boolean): StewardError {
  const { status, headers, json } = answer;
  if (status >= 300 && status < 400) return redirected(route, headers.get('location') ?? '');
  const body = ErrorBody.safeParse(json).data;
  if (!body) {
    return new StewardError(
      'catalog',
      `Pimcore answered ${route} with ${answer.isEmpty ? 'nothing' : 'a web page'} instead of data (status ${status}). ` +
        "Look in Pimcore's log, and in that of any proxy before it, then try again.",
      { status },
    );
  }
  const isFilter = typeof json === 'object' && json !== null && 'position' in json && 'query' in json;
  const code = isFilter ? 'bad_filter' : codeOf(status, body.errorKey, isWrite);
  const violations = (body.violations ?? []).map(({ propertyPath, message }) => `${propertyPath}: ${message}`);
  const said = withoutTrace([body.message ?? body.error, ...violations].filter(Boolean).join('; '));
  const opening = said && OPENINGS[code];
  const message = opening
    ? `${opening}: ${said}.`
    : `Pimcore answered ${route} with status ${status}${said && `: ${said}`}. ` +
      "Run `steward doctor`, and look in Pimcore's log.";
  return new StewardError(code, message, { status, ...(body.errorKey && { errorKey: body.errorKey }) });
}

function redirected(route: string, location: string): StewardError {
  const target = URL.canParse(location) ? new URL(location).origin : 'another page';
  return outOfReach(
    `Pimcore answered ${route} with a redirect to ${target}, and Steward sends its login nowhere else. ` +
      'Set `catalog.url` and `catalog.apiPrefix` to where the API itself answers, with no login page before it.',
  );
}

/** Only the code of the cause is told, since its text can quote a header. */
export function unreachable(url: string, error: unknown): StewardError {
  const code = String((error as { cause?: { code?: unknown } }).cause?.code ?? 'no connection');
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return outOfReach(
      `The certificate of Pimcore at ${url} is not trusted (${code}). ` +
        'Renew it, or name its authority in the environment variable NODE_EXTRA_CA_CERTS.',
    );
  }
  if (['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'].includes(code)) {
    return outOfReach(`The connection to Pimcore at ${url} broke before it had answered. Check that it is running.`);
  }
  return outOfReach(`Pimcore at ${url} cannot be reached (${code}). Check that it is running, and \`catalog.url\`.`);
}
