import { createApi, fetchBaseQuery } from '@reduxjs/toolkit/query/react';
import type { ErrorBody, ErrorCode } from '../../src/protocol/errors.ts';
import type { Proposal } from '../../src/protocol/proposals.ts';
import { notifyPartlyApplied, notifyWaiting } from '../proposals/notify-review.tsx';
import { acrossLogins } from './login-wait.ts';

const send = fetchBaseQuery({ baseUrl: '/api' });

/** For these, a 401 is the answer. */
const ABOUT_LOGINS = ['session', 'logIn'];

const request: typeof send = async (given, call, extra) => {
  if (ABOUT_LOGINS.includes(call.endpoint)) return send(given, call, extra);
  const result = await acrossLogins(
    () => send(given, call, extra),
    ({ error }) => error?.status,
  );
  // The page offered something that it should not have, so the role may have changed.
  if (result.error?.status === 403) call.dispatch(api.util.invalidateTags(['Session']));
  return result;
};

/** A change that has to wait for a colleague is announced here. Its result is null, as nothing was written. So is one that landed in part. */
const baseQuery: typeof request = async (...given) => {
  const result = await request(...given);
  const failure = result.error && errorOf(result.error);
  if (failure?.code === 'partly_applied') {
    notifyPartlyApplied(String(failure.details?.proposalId));
    given[1].dispatch(api.util.invalidateTags(['Element', 'Proposal']));
  }
  const answer = result.data as Proposal | null | undefined;
  if (result.meta?.response?.status !== 202 || answer?.status !== 'pending') return result;
  notifyWaiting(answer.id);
  return { data: null };
};

/** Each area of the interface adds its routes with `injectEndpoints`. */
export const api = createApi({
  baseQuery,
  tagTypes: ['Element', 'Proposal', 'Provider', 'Agent', 'Chat', 'Session', 'Account', 'Token'],
  endpoints: () => ({}),
});

export interface ApiError {
  code: ErrorCode | 'offline';
  message: string;
  details?: Record<string, unknown>;
}

/** What to tell a person about a failed request, or about anything else that was thrown. */
export function errorOf(error: unknown): ApiError {
  const { status, data, message } = (error ?? {}) as { status?: unknown; data?: Partial<ErrorBody>; message?: string };
  if (data?.error?.message) return data.error;
  if (status === undefined) return { code: 'internal', message: message ?? 'Something went wrong.' };
  return { code: 'offline', message: 'Steward cannot be reached. Check that it is running, then try again.' };
}
