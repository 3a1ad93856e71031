import type { ReactNode } from 'react';
import type { Ability } from '../../src/protocol/abilities.ts';
import { can, type Right } from '../../src/protocol/rights.ts';
import { useSessionQuery } from '../api/chats.ts';
import { useWithheld } from '../source/use-abilities.ts';

/** For what to offer. The server decides again. */
export function useCan(right: Right): boolean {
  const { user } = useSessionQuery(undefined, { selectFromResult: ({ data }) => ({ user: data?.user }) });
  return user !== undefined && can(user, right);
}

/** Shows its children only to those who hold the right, and only where the catalogue has the ability. */
export function Only({
  right,
  ability,
  children,
}: {
  right: Right;
  ability?: Ability;
  children: ReactNode;
}): ReactNode {
  const isWithheld = useWithheld(ability);
  return useCan(right) && !isWithheld && children;
}
