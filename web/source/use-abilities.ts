import type { Abilities, Ability } from '../../src/protocol/abilities.ts';
import { useSessionQuery } from '../api/chats.ts';

const ALL: Abilities = { atomic: true, withheld: {} };

export function useAbilities(): Abilities {
  return useSessionQuery(undefined, { selectFromResult: ({ data }) => ({ all: data?.abilities ?? ALL }) }).all;
}

/** Why the catalogue does not offer this, or undefined where it does. */
export function useWithheld(ability: Ability | undefined): string | undefined {
  const { withheld } = useAbilities();
  return ability && withheld[ability];
}
