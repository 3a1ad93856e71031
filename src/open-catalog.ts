import type { Catalog } from './catalog/catalog.ts';
import { createEmbeddedCatalog } from './catalog/embedded/embedded-catalog.ts';
import type { Config } from './config/config.ts';
import { claimSource } from './db/catalog-source.ts';
import type { Storage } from './db/storage.ts';
import { DiskStore } from './files/disk-store.ts';
import type { FileStore } from './files/file-store.ts';
import { messageOf } from './protocol/errors.ts';

interface OpenCatalog {
  catalog: Catalog;
  files: FileStore;
  /** Why it cannot be read now, if it cannot. */
  fault(): Promise<string | undefined>;
  /** Ends all waiting for it. */
  close(): void;
}

/** The catalogue that the configuration names, and the files of its assets. It asks no remote one anything yet. */
export async function openCatalog(storage: Storage, dataDir: string, config: Config): Promise<OpenCatalog> {
  await claimSource(storage.catalog, config.catalog);
  if (!config.catalog) {
    const catalog = createEmbeddedCatalog(storage.catalog, config);
    return { catalog, files: new DiskStore(dataDir, storage.files), fault: async () => undefined, close() {} };
  }
  const { createPimcoreCatalog } = await import('./catalog/pimcore/pimcore-catalog.ts');
  const pimcore = createPimcoreCatalog(storage.catalog, config.catalog, config);
  return { ...pimcore, fault: () => pimcore.catalog.classes().then(() => undefined, messageOf) };
}
