import type { StudioClient } from '../client.ts';
import type { PimcoreReader } from '../pimcore-reader.ts';
import type { OwnWrites } from './own-writes.ts';

/** What writing needs. */
export interface Studio {
  client: StudioClient;
  reader: PimcoreReader;
  ownWrites: OwnWrites;
}
