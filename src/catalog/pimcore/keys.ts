import type { AnyElementType } from '../../protocol/elements.ts';

const LONGEST = 255;
const NEVER = /[/\p{C}\u{10000}-\u{10ffff}]|^\.\.?$/u;
const ALSO: Partial<Record<AnyElementType, RegExp>> = {
  object: /[<>]/,
  document: /[#?*:\\<>|"%&@=;+]/,
  asset: /^\.|\.$/,
};

/** Pimcore refuses to save an element whose key it would have to tidy. */
export function whyNotKey(elementType: AnyElementType, key: string): string | undefined {
  const also = ALSO[elementType];
  if (!also) return undefined;
  if (key.length > LONGEST) return `In Pimcore, a name has at most ${LONGEST} characters.`;
  const [found] = key.match(NEVER) ?? key.match(also) ?? [];
  return found && `Pimcore does not allow ${JSON.stringify(found)} at that place in a name.`;
}
