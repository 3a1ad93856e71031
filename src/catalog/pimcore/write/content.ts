import type { Value } from '../../../protocol/elements.ts';
import type { Slot } from '../schema/stored-class.ts';
import { refuse } from './detail.ts';

/** The fields of one element, as they were just read. */
export interface Content {
  /** As Pimcore sent it. */
  held(slot: Slot): unknown;
  /** The ancestor that the value comes from, if one does. */
  ancestor?(slot: Slot): number | undefined;
  /** The part of a save that makes these changes and no other. A value is as Pimcore takes it. */
  request(changes: ReadonlyMap<Slot, unknown>): Record<string, unknown>;
}

function holdsSomething(held: unknown): boolean {
  return held instanceof Object ? Object.values(held).some(holdsSomething) : (held ?? '') !== '';
}

export function encodeFor(slot: Slot, value: Value | null, held: unknown): unknown {
  const { codec, field, path } = slot;
  if (field.locked || !codec.encode) return refuse(`${path} cannot be written. ${field.locked ?? ''}`.trim());
  const isUnread = codec.decode(held) === null && holdsSomething(held);
  const lost = codec.wouldLose ? codec.wouldLose(held) : isUnread && 'a value that Steward cannot read';
  if (lost) refuse(`${path} holds ${lost} in Pimcore, which a write would destroy. Change it in Studio.`);
  return codec.encode(value);
}
