import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import type { PimcoreSettings } from '../config/catalog-settings.ts';
import { checkSource } from '../db/catalog-source.ts';
import type { CatalogTables } from '../db/catalog-tables.ts';
import type { ChatDb, ChatTables } from '../db/chat-tables.ts';
import { DATABASE_FILES, readableFormat } from '../db/data-folder.ts';
import { migrate } from '../db/migrate.ts';
import { CHAT_MIGRATIONS } from '../db/migrations/chats.ts';
import { type FileTables, postgresFiles } from '../db/postgres/files.ts';
import { inspectSchema } from '../db/postgres/schema.ts';
import { withPostgres } from '../db/postgres/storage.ts';
import { sqliteDialect } from '../db/sqlite-dialect.ts';
import { onThisThread } from '../db/sqlite-threads.ts';
import { nameOf } from '../files/disk-store.ts';
import { count, listInWords, oneLine } from '../protocol/text.ts';
import { check, type Finding, failed, ok, warning } from './finding.ts';

// Steward's own way of opening a database creates and migrates it. These only read.

const UNUSED = 'Nothing is stored yet. `steward serve` sets it up. If you expected data, check';

function sqlite<Tables>(file: string, readonly: boolean): Kysely<Tables> {
  const options = { file, readonly, synchronous: 'NORMAL', busyMilliseconds: 5_000, pageBytes: 4_096 } as const;
  return new Kysely({ dialect: sqliteDialect(() => onThisThread(options)) });
}

/** An empty database, for the parts that are checked to read their settings from and to write to. */
export async function scratchDatabase(): Promise<ChatDb> {
  const db = sqlite<ChatTables>(':memory:', false);
  await migrate(db, CHAT_MIGRATIONS);
  return db;
}

async function copySettings(from: ChatDb, to: ChatDb): Promise<void> {
  for (const table of ['settings', 'secrets', 'users'] as const) {
    for (const row of await from.selectFrom(table).selectAll().execute())
      await to.insertInto(table).values(row).execute();
  }
}

function checkCatalogue(
  db: Kysely<CatalogTables>,
  pimcore: PimcoreSettings | undefined,
  hasFile: (name: string) => boolean,
): Promise<Finding> {
  return check('Catalogue', async () => {
    await checkSource(db, pimcore);
    if (pimcore) return ok('It is in Pimcore. Only chats, proposals and history are stored here.');
    const elements = db.selectFrom('elements').where('deleted', '=', 0);
    const counts = await elements
      .select(({ fn }) => ['type', fn.countAll<number>().as('total')])
      .groupBy('type')
      .execute();
    const lost: string[] = [];
    for (let after = 0, isLast = false; !isLast; ) {
      const assets = elements.select(['id', 'key', 'data']).where('type', '=', 'asset').where('id', '>', after);
      const page = await assets.orderBy('id').limit(1_000).execute();
      for (const { key, data } of page) if (!hasFile(nameOf('files', JSON.parse(data).checksum))) lost.push(key);
      after = page.at(-1)?.id ?? 0;
      isLast = !page.length;
    }
    if (lost.length) {
      return failed(
        `No file is stored for ${count(lost.length, 'asset')}, such as ${lost[0]}. Restore a backup, or upload again.`,
      );
    }
    const amountOf = (type: string): string => count(counts.find((row) => row.type === type)?.total ?? 0, type);
    return ok(`${listInWords(['object', 'asset', 'document'].map(amountOf))}.`);
  });
}

/** Where there is no write-ahead log, a reader would leave one behind. A connection that may write clears it away. */
async function reading<Tables, Result>(file: string, work: (db: Kysely<Tables>) => Promise<Result>): Promise<Result> {
  if (!existsSync(file)) throw new Error(`${file} is missing. Restore a backup into a new folder.`);
  const db = sqlite<Tables>(file, existsSync(`${file}-wal`));
  return work(db).finally(() => db.destroy());
}

async function checkPages<Tables>(db: Kysely<Tables>): Promise<void> {
  const [row] = (await sql<{ quick_check: string }>`PRAGMA quick_check(1)`.execute(db)).rows;
  if (row?.quick_check === 'ok') return;
  throw new Error(
    `A database is damaged: ${oneLine(row?.quick_check ?? '', 200)}. Restore a backup into a new folder.`,
  );
}

/** Also copies the settings into `scratch`. */
export async function checkSqlite(dataDir: string, scratch: ChatDb, pimcore?: PimcoreSettings): Promise<Finding[]> {
  const further: Finding[] = [];
  const [chats = '', catalog = ''] = DATABASE_FILES.map((name) => join(dataDir, name));
  const database = await check('Database', async () => {
    readableFormat(dataDir);
    if (!existsSync(chats) && !existsSync(catalog)) return warning(`${UNUSED} --data-dir.`);
    await reading(chats, (db: ChatDb) => checkPages(db).then(() => copySettings(db, scratch)));
    await reading(catalog, async (db: Kysely<CatalogTables>) => {
      await checkPages(db);
      further.push(await checkCatalogue(db, pimcore, (name) => existsSync(join(dataDir, name))));
    });
    return ok('SQLite. Both files are sound.');
  });
  return [database, ...further];
}

/** Also copies the settings into `scratch`. */
export async function checkPostgres(url: string, scratch: ChatDb, pimcore?: PimcoreSettings): Promise<Finding[]> {
  const further: Finding[] = [];
  const database = await check('Database', async () => {
    if (!(await withPostgres(url, inspectSchema))) {
      return warning(`PostgreSQL answers. ${UNUSED} the setting \`database\`.`);
    }
    await withPostgres(url, (db: ChatDb) => copySettings(db, scratch));
    const files = new Set(await withPostgres(url, (db: Kysely<FileTables>) => postgresFiles(db).list('files')));
    further.push(
      await withPostgres(url, (db: Kysely<CatalogTables>) => checkCatalogue(db, pimcore, (name) => files.has(name))),
    );
    return ok('PostgreSQL answers, and has Steward’s tables.');
  });
  return [database, ...further];
}
