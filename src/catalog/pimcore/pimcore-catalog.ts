import type { PimcoreSettings } from '../../config/catalog-settings.ts';
import type { Storage } from '../../db/storage.ts';
import type { FileStore } from '../../files/file-store.ts';
import type { Catalog, CatalogSettings, CatalogWriter } from '../catalog.ts';
import { pimcoreAbilities } from './abilities.ts';
import { StudioClient } from './client.ts';
import { PimcoreFiles } from './pimcore-files.ts';
import { PimcoreReader } from './pimcore-reader.ts';
import { pimcoreWriter } from './pimcore-writer.ts';
import { OwnWrites } from './write/own-writes.ts';

/** The catalogue in a Pimcore. It logs in when it is first read. `close` ends all waiting for Pimcore. */
export function createPimcoreCatalog(
  { transact }: Storage['catalog'],
  pimcore: PimcoreSettings,
  settings: CatalogSettings,
): { catalog: Catalog; files: FileStore; close(): void } {
  const client = StudioClient.open(pimcore);
  const reader = PimcoreReader.open(client, settings, pimcoreAbilities(pimcore));
  const ownWrites = new OwnWrites();
  const writerOn = (client: StudioClient): CatalogWriter =>
    pimcoreWriter({ client, reader: reader.using(client), ownWrites });
  // Proposing reads through this one, while a person waits.
  const writer = writerOn(client);
  const writing: Pick<Catalog, 'apply' | 'directWriter'> = {
    directWriter: writerOn(client.inBackground()),
    apply: (work) => transact((records) => work(writer, records)),
  };
  return { catalog: Object.assign(reader, writing), files: new PimcoreFiles(client), close: () => client.close() };
}
