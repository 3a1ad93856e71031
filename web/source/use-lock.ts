import type { AnyElementRef } from '../../src/protocol/elements.ts';
import { useCan } from '../access/rights.tsx';
import { useLockQuery } from '../api/catalogue.ts';
import { useAbilities } from './use-abilities.ts';

/** Why the system that holds an element would refuse a save. It is asked again when the person comes back from there. */
export function useLock({ elementType, id }: AnyElementRef): string | undefined {
  const { source } = useAbilities();
  const canWrite = useCan('write');
  const options = { skip: !source || !canWrite, refetchOnMountOrArgChange: true, refetchOnFocus: true };
  return useLockQuery({ elementType, id }, options).currentData?.reason ?? undefined;
}
