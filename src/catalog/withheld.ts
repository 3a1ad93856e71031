import type { Abilities, Ability } from '../protocol/abilities.ts';
import type { AnyElementType } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import { labelOf } from '../protocol/labels.ts';
import type { CatalogReader } from './catalog.ts';
import type { FieldTarget } from './fields.ts';

export const FULL_ABILITIES: Abilities = { atomic: true, withheld: {} };

const TO_EDIT: Partial<Record<AnyElementType, Ability>> = {
  template: 'templates',
  'target-group': 'edit-target-groups',
};
const TO_CREATE: Partial<Record<AnyElementType, Ability>> = {
  ...TO_EDIT,
  asset: 'add-files',
  document: 'create-documents',
};

/** Why no element of the reader's type can be created, or edited. */
export function whyNotOffered(
  { elementType, abilities }: CatalogReader,
  action: 'create' | 'edit',
): string | undefined {
  const needed = (action === 'edit' ? TO_EDIT : TO_CREATE)[elementType];
  return needed && abilities.withheld[needed];
}

function refuse(reason: string | undefined): void {
  if (reason) throw new StewardError('withheld', reason);
}

export function requireOffered(catalog: CatalogReader, action: 'create' | 'edit'): void {
  refuse(whyNotOffered(catalog, action));
}

export function requireAbility({ abilities }: Pick<CatalogReader, 'abilities'>, ability: Ability): void {
  refuse(abilities.withheld[ability]);
}

export function whyLocked(target: FieldTarget): string | undefined {
  return target.field.locked && `${labelOf(target)} is read-only. ${target.field.locked}`;
}

/** For work that is about to compute values for this field. */
export function requireUnlocked(target: FieldTarget): FieldTarget {
  refuse(whyLocked(target));
  return target;
}
