/** Every failure that Steward explains to a person or a model, with the HTTP status it maps to. */
export const ERROR_STATUS = {
  bad_request: 400,
  bad_filter: 400,
  bad_formula: 400,
  bad_file: 400,
  bad_setting: 400,
  unknown_class: 400,
  unknown_field: 400,
  withheld: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  stale: 409,
  already_resolved: 409,
  already_answered: 409,
  nothing_to_undo: 409,
  no_chat: 409,
  unknown_kind: 409,
  busy: 409,
  too_large: 413,
  invalid_value: 422,
  too_many_attempts: 429,
  over_budget: 429,
  internal: 500,
  storage: 500,
  provider: 502,
  catalog: 502,
  partly_applied: 502,
  mcp_server: 502,
  web: 502,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorBody {
  error: { code: ErrorCode; message: string; details?: Record<string, unknown> };
}

/** The message names the cause and, where it can, what to do next. It is shown as it is. */
export class StewardError extends Error {
  override readonly name = 'StewardError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }

  toBody(): ErrorBody {
    return { error: { code: this.code, message: this.message, ...(this.details && { details: this.details }) } };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a failure of the file system or of SQLite. A quota or a limit on a file's size comes to the same. */
export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', 'EFBIG', 'SQLITE_FULL'].includes(String((error as { code?: unknown } | null)?.code));
}

export const DISK_FULL = 'The disk is full, so nothing was written. Free some space and try again.';

/** The error as a person is told it, or undefined for a fault of Steward's own. */
export function knownError(error: unknown): StewardError | undefined {
  if (error instanceof StewardError) return error;
  return isDiskFull(error) ? new StewardError('storage', DISK_FULL) : undefined;
}
