import type { PimcoreSettings } from '../config/catalog-settings.ts';
import { StewardError } from '../protocol/errors.ts';
import type { CatalogDb } from './catalog-tables.ts';

const WHY = 'Its proposals and history name elements by id, so an undo would write to the wrong ones.';
const START_ANEW = 'name an empty one with --data-dir or `database`';

async function holdsEmbedded(db: CatalogDb): Promise<boolean> {
  const element = await db.selectFrom('elements').select('id').limit(1).executeTakeFirst();
  return Boolean(element ?? (await db.selectFrom('proposals').select('no').limit(1).executeTakeFirst()));
}

/** Refuses a database that was used with another catalogue. Gives whether it has yet to learn of this Pimcore. */
export async function checkSource(db: CatalogDb, pimcore: PimcoreSettings | undefined): Promise<boolean> {
  const used = (await db.selectFrom('catalog_source').select('url').executeTakeFirst())?.url;
  if (used === pimcore?.url) return false;
  if (pimcore && (used ? used === pimcore.movedFrom : !(await holdsEmbedded(db)))) return true;
  const source = used ? `the Pimcore at ${used}` : "Steward's own catalogue";
  const remedy = !pimcore
    ? `Put \`catalog\` back into the configuration, or ${START_ANEW}.`
    : used
      ? `If ${pimcore.url} is the same Pimcore at a new address, add \`movedFrom: ${used}\` to \`catalog\`. Otherwise ${START_ANEW}.`
      : `For Pimcore, ${START_ANEW}.`;
  throw new StewardError('bad_setting', `This data folder or database was used with ${source}. ${WHY} ${remedy}`);
}

/** Binds the database to the configured catalogue. */
export async function claimSource(
  { reader, writer }: { reader: CatalogDb; writer: CatalogDb },
  pimcore: PimcoreSettings | undefined,
): Promise<void> {
  if (!(await checkSource(reader, pimcore)) || !pimcore) return;
  await writer.transaction().execute(async (db) => {
    await checkSource(db, pimcore);
    await db.deleteFrom('catalog_source').execute();
    await db.insertInto('catalog_source').values({ url: pimcore.url }).execute();
  });
}
