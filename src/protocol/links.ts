import type { Abilities } from './abilities.ts';
import type { FieldDefinition } from './classes.ts';
import type { AnyElementRef, AnyElementType } from './elements.ts';

/** The type of the elements whose ids a field holds, if it holds ids. */
export function targetTypeOf({ type }: FieldDefinition): 'object' | 'asset' | undefined {
  if (type === 'relation' || type === 'relations') return 'object';
  return type === 'image' || type === 'gallery' ? 'asset' : undefined;
}

export function holdsMany({ type }: FieldDefinition): boolean {
  return type === 'list' || type === 'relations' || type === 'gallery';
}

/** An element's key in `Titles`. */
export function titleKey(elementType: AnyElementType, id: number): string {
  return elementType === 'object' ? String(id) : `${elementType}:${id}`;
}

/** Where an element opens in the interface of the system that holds it. */
export function sourceLink({ source }: Abilities, { elementType, id }: AnyElementRef): string | undefined {
  const links: Partial<Record<AnyElementType, string>> = source?.links ?? {};
  return links[elementType] && links[elementType] + id;
}
