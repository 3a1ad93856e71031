import { SYSTEM_FIELDS } from '../../../protocol/field-path.ts';
import { fold } from '../../../protocol/text.ts';

const RESERVED = [...SYSTEM_FIELDS, '__proto__'];

export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}

/**
 * Gives each of Pimcore's names an identifier of its own. A name that is one already keeps it, unless Steward has a
 * system field of that name; any other gets `_field` added until it is free.
 */
export function identifiersFor(names: readonly string[], reserved: readonly string[] = []): Map<string, string> {
  const keeps = (name: string): boolean => isIdentifier(name) && !RESERVED.includes(name) && !reserved.includes(name);
  const taken = new Set([...RESERVED, ...reserved, ...names.filter(keeps)]);
  const identifiers = new Map<string, string>();
  for (const name of names.toSorted()) {
    let identifier = name.replace(/\W/gu, (letter) => fold(letter).replace(/\W/g, '_')).replace(/^(?=\d|$)/, '_');
    while (!keeps(name) && taken.has(identifier)) identifier += '_field';
    taken.add(identifier);
    identifiers.set(name, identifier);
  }
  return identifiers;
}
