import { z } from 'zod';
import { StewardError } from '../../../protocol/errors.ts';
import type { StudioClient } from '../client.ts';
import { getChecked } from '../read/answers.ts';

/** PHP sends an empty map as a list. */
const PhpMap = z.union([z.record(z.string(), z.unknown()), z.tuple([]).transform(() => ({}))]);

const Detail = z.object({
  id: z.int(),
  fullPath: z.string(),
  isLocked: z.boolean(),
  hasChildren: z.boolean().optional(),
  published: z.boolean().optional(),
  permissions: z.record(z.string(), z.unknown()),
  draftData: z.unknown().optional(),
  objectData: PhpMap.nullish(),
  allowInheritance: z.boolean().nullish(),
  inheritanceData: z.unknown().optional(),
  hasMetadata: z.boolean().optional(),
  settingsData: PhpMap.nullish(),
  missingRequiredEditable: z.boolean().nullish(),
});
/** An object, asset or document as its own route gives it. If it has a draft, the values are the draft's. */
export type Detail = z.infer<typeof Detail>;

export function readDetail(client: StudioClient, route: string): Promise<Detail> {
  return getChecked(client, Detail, route);
}

export function partAt(whole: unknown, steps: readonly string[]): unknown {
  return steps.reduce<unknown>(
    (part, step) => (part instanceof Object && Object.hasOwn(part, step) ? Reflect.get(part, step) : undefined),
    whole,
  );
}

export function refuse(reason: string): never {
  throw new StewardError('invalid_value', reason);
}

export function conflict(what: string): never {
  throw new StewardError('conflict', `${what} was changed in Pimcore just now, so nothing was written.`);
}

export function refuseIfHeld({ draftData, isLocked }: Detail): void {
  if (isLocked) refuse('It is locked in Pimcore. Unlock it there first.');
  if (draftData)
    refuse('It has a draft in Pimcore, which a save would bury. Publish or discard the draft there first.');
}

export function needRight({ permissions }: Detail, right: string, otherwise: string): void {
  if (permissions[right] !== false) return;
  throw new StewardError('forbidden', `Steward's Pimcore user lacks the right "${right}" on it, ${otherwise}.`);
}
