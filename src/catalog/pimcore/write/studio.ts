import type { ElementType } from '../../../protocol/elements.ts';
import type { StudioClient } from '../client.ts';
import type { PimcoreReader } from '../pimcore-reader.ts';
import { IN_ROUTES } from '../read/source.ts';
import type { OwnWrites } from './own-writes.ts';

/** What writing needs. */
export interface Studio {
  client: StudioClient;
  reader: PimcoreReader;
  ownWrites: OwnWrites;
}

export function elementRoute(elementType: ElementType, id: number): string {
  return `/${IN_ROUTES[elementType]}s/${id}`;
}
