import type { ElementType } from '../../../protocol/elements.ts';
import type { CatalogReader } from '../../catalog.ts';
import type { StudioClient } from '../client.ts';
import type { StoredClass } from '../schema/stored-class.ts';
import type { OwnWrites } from './own-writes.ts';

/** What writing needs. */
export interface Studio {
  client: StudioClient;
  /** The reader of tags. */
  tags: CatalogReader;
  ownWrites: OwnWrites;
  storedClass(elementType: ElementType, name: string): Promise<StoredClass>;
  /** After a write that may have changed the tree of tags. */
  forgetTags(): void;
}

/** How a route names the type of an element. */
export const ROUTE_TYPES: Record<ElementType, string> = { object: 'data-object', asset: 'asset', document: 'document' };

export function elementRoute(elementType: ElementType, id: number): string {
  return `/${ROUTE_TYPES[elementType]}s/${id}`;
}
