import { z } from 'zod';
import type { ElementType } from '../../../protocol/elements.ts';
import { StewardError } from '../../../protocol/errors.ts';
import { outOfReach } from '../client/failures.ts';
import type { StudioClient } from '../client.ts';
import { getChecked } from '../read/answers.ts';

/** PHP sends an empty map as a list. */
const PhpMap = z.union([z.record(z.string(), z.unknown()), z.tuple([]).transform(() => ({}))]);

const Detail = z.object({
  id: z.int(),
  fullPath: z.string().optional(),
  path: z.string().optional(),
  key: z.string().optional(),
  filename: z.string().optional(),
  creationDate: z.unknown().optional(),
  modificationDate: z.unknown().optional(),
  isLocked: z.boolean().optional(),
  locked: z.unknown().optional(),
  hasChildren: z.boolean().optional(),
  published: z.boolean().optional(),
  permissions: PhpMap.nullish(),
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

export async function readDetail(client: StudioClient, route: string): Promise<Detail> {
  const detail = await getChecked(client, Detail, route);
  if (route.endsWith(`/${detail.id}`)) return detail;
  throw outOfReach(`Pimcore answered GET ${route} with another element. Check any cache before it.`);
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

export function whyHeld({ draftData, isLocked, locked }: Detail): string | undefined {
  if (isLocked ?? locked) return 'It is locked in Pimcore. Unlock it there first.';
  return draftData
    ? 'It has a draft in Pimcore, which a save would bury. Publish or discard the draft there first.'
    : undefined;
}

export function refuseIfHeld(detail: Detail): void {
  const reason = whyHeld(detail);
  if (reason) refuse(reason);
}

function lackOf({ permissions }: Detail, right: string, otherwise: string): string | undefined {
  if (partAt(permissions, [right]) !== false) return undefined;
  return `Steward's Pimcore user lacks the right "${right}" on it, ${otherwise}.`;
}

export function forbid(reason: string | undefined): void {
  if (reason) throw new StewardError('forbidden', reason);
}

export function needRight(detail: Detail, right: string, otherwise: string): void {
  forbid(lackOf(detail, right, otherwise));
}

/** The right that is missing to change its values. */
export function whyNotAllowed(elementType: ElementType, detail: Detail): string | undefined {
  if (elementType === 'asset') return lackOf(detail, 'publish', 'which is the right to edit an asset');
  return (
    lackOf(detail, 'save', 'so it cannot change it') ??
    (detail.published ? lackOf(detail, 'publish', 'so the change would only become a draft') : undefined)
  );
}
