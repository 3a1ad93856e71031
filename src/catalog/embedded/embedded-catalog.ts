import type { Storage } from '../../db/storage.ts';
import type { Catalog, CatalogSettings } from '../catalog.ts';
import { EmbeddedReader } from './embedded-reader.ts';
import { EmbeddedWriter } from './embedded-writer.ts';
import { TextQueue } from './text-queue.ts';

/** The catalogue in Steward's own database. Its reads see what is committed, and never wait for a write. */
export function createEmbeddedCatalog({ reader, transact }: Storage['catalog'], settings: CatalogSettings): Catalog {
  const writing: Pick<Catalog, 'apply'> = {
    apply: (work) =>
      transact(async (records) => {
        const texts = new TextQueue(records);
        const result = await work(new EmbeddedWriter(records, settings, 'object', texts), records);
        await texts.flush();
        return result;
      }),
  };
  return Object.assign(new EmbeddedReader(reader, settings, 'object'), writing);
}
