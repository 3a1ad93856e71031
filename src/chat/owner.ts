import { LOCAL_USER, type User } from '../access/user.ts';
import type { ChatDb } from '../db/chat-tables.ts';
import { StewardError } from '../protocol/errors.ts';
import { isBelow } from '../protocol/rights.ts';
import type { ChatRow } from './records.ts';

type Owner = User & { isDisabled?: boolean };

/** The user that a chat's agent acts for, as they stand now. It reads the database, so call it outside a transaction. */
export async function ownerOf(db: ChatDb, row: ChatRow): Promise<Owner> {
  if (row.user_id === LOCAL_USER.id) return LOCAL_USER;
  const users = db.selectFrom('users').select(['id', 'name', 'role', 'disabled']);
  const { disabled, ...user } = await users.where('id', '=', row.user_id).executeTakeFirstOrThrow();
  return { ...user, scope: row.scope, isDisabled: disabled === 1 };
}

/** A turn is equipped for the role that its user had at its start, and goes on only while they have as much. */
export function mustStillStand(now: Owner, atStart: User = now): void {
  if (now.isDisabled) throw new StewardError('forbidden', 'This account is disabled.');
  if (isBelow(now.role, atStart.role)) {
    throw new StewardError('forbidden', 'Your role was changed during this reply. Retry to go on with the new one.');
  }
}
