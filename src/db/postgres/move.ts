import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { type Kysely, sql } from 'kysely';
import { StewardError } from '../../protocol/errors.ts';
import type { Sql } from '../dialects.ts';
import { openSqlite } from '../sqlite-storage.ts';
import { type FileTables, insertFile } from './files.ts';
import { migrateSchema } from './schema.ts';
import { withPostgres } from './storage.ts';
import { type TextRow, upsertTexts } from './words.ts';

const SQLITE_FILES = ['chats.db', 'catalog.db'];
const FILE_AREAS = ['files', 'uploads'];
const BATCH_ROWS = 1_000;
const BATCH_CHARACTERS = 4_000_000;

type Target = Kysely<FileTables>;

interface Moved {
  /** By table. */
  rows: Map<string, number>;
  files: number;
}

/** Keeps every other process out, so that nothing is written that the copy would lack. */
function openAlone(folder: string, name: string): Database.Database {
  const db = new Database(join(folder, name), { timeout: 0 });
  try {
    return db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  } catch (error) {
    db.close();
    if (!(error instanceof Database.SqliteError) || !error.code.startsWith('SQLITE_BUSY')) throw error;
    throw new StewardError('busy', `Steward is running on ${folder}. Stop it first. Nothing was copied.`);
  }
}

async function mustBeEmpty(trx: Target): Promise<void> {
  const { rows: tables } = await sql<{ name: string }>`
    SELECT tablename AS name FROM pg_tables
    WHERE schemaname = current_schema() AND tableowner = current_user AND tablename <> 'schema_versions'`.execute(trx);
  for (const { name } of tables) {
    await sql`LOCK TABLE ${sql.id(name)} IN EXCLUSIVE MODE`.execute(trx);
    if (!(await sql`SELECT FROM ${sql.id(name)} LIMIT 1`.execute(trx)).rows.length) continue;
    const message = `The database holds data, in the table ${name}. Name an empty one. Nothing was copied.`;
    throw new StewardError('conflict', message);
  }
}

/** In the order of their creation, in which a table comes after those that it refers to. */
function tablesOf(source: Database.Database): string[] {
  const query = `SELECT name FROM sqlite_schema JOIN pragma_table_list USING (name)
    WHERE pragma_table_list.type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%' ORDER BY sqlite_schema.rowid`;
  return source.prepare<[], string>(query).pluck().all();
}

function* batchesOf(rows: Iterable<unknown[]>): Iterable<unknown[][]> {
  let [batch, characters] = [[] as unknown[][], 0];
  for (const row of rows) {
    const cells = row.map((value) => (Buffer.isBuffer(value) ? `\\x${value.toString('hex')}` : value));
    for (const value of cells) characters += String(value).length;
    if (batch.push(cells) < BATCH_ROWS && characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length) yield batch;
}

function insertSql(table: string, columns: string[], rows: unknown[][]): Sql {
  const names = sql.join(columns.map((name) => sql.id(name)));
  const records = rows.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
  return sql`INSERT INTO ${sql.id(table)} (${names})
    SELECT ${names} FROM jsonb_populate_recordset(NULL::${sql.id(table)}, ${JSON.stringify(records)})`;
}

async function copyTable(trx: Target, source: Database.Database, table: string): Promise<number> {
  const isText = table === 'element_text';
  const select = source.prepare<[], unknown[]>(`SELECT ${isText ? 'rowid, title, body' : '*'} FROM "${table}"`).raw();
  const columns = select.columns().map(({ name }) => name);
  let total = 0;
  for (const rows of batchesOf(select.iterate())) {
    await (isText ? upsertTexts(rows as TextRow[]) : insertSql(table, columns, rows)).execute(trx);
    total += rows.length;
  }
  await continueNumbers(trx, source, table);
  await sql`ANALYZE ${sql.id(table)}`.execute(trx);
  return total;
}

/** New rows go on after the highest number ever given, so that the id of a removed element is not given again. */
async function continueNumbers(trx: Target, source: Database.Database, table: string): Promise<void> {
  const given = source.prepare('SELECT seq FROM sqlite_sequence WHERE name = ?').pluck().get(table) ?? 0;
  const { rows } = await sql<{ name: string }>`
    SELECT attname AS name FROM pg_attribute WHERE attrelid = ${table}::regclass AND attidentity <> ''`.execute(trx);
  for (const { name } of rows) {
    await sql`
      SELECT setval(pg_get_serial_sequence(${table}, ${name}), greatest(max(${sql.id(name)}), ${given}) + 1, false)
      FROM ${sql.id(table)}`.execute(trx);
  }
}

/** Each is two levels down. `incoming` holds what a crash cut off. */
function* filesIn(folder: string): Iterable<string> {
  for (const area of FILE_AREAS.filter((name) => existsSync(join(folder, name)))) {
    for (const group of readdirSync(join(folder, area), { withFileTypes: true })) {
      if (!group.isDirectory() || group.name === 'incoming') continue;
      for (const name of readdirSync(join(folder, area, group.name))) yield `${area}/${group.name}/${name}`;
    }
  }
}

/** Copies all that a data folder holds into an empty database, in one transaction. The folder keeps its data. */
export async function moveToPostgres(folder: string, url: string): Promise<Moved> {
  if (!SQLITE_FILES.every((name) => existsSync(join(folder, name)))) {
    throw new StewardError('not_found', `There is no SQLite database in ${folder}. Name its folder with --data-dir.`);
  }
  // Brings a folder of an earlier release up to the tables of this one.
  await (await openSqlite(folder)).close();
  const sources: Database.Database[] = [];
  const copy = async (trx: Target): Promise<Moved> => {
    await migrateSchema(trx);
    await mustBeEmpty(trx);
    const moved: Moved = { rows: new Map(), files: 0 };
    for (const source of sources) {
      for (const table of tablesOf(source)) moved.rows.set(table, await copyTable(trx, source, table));
    }
    for (const name of filesIn(folder)) {
      await insertFile(trx, name, join(folder, name));
      moved.files++;
    }
    return moved;
  };
  try {
    for (const name of SQLITE_FILES) sources.push(openAlone(folder, name));
    return await withPostgres(url, (db: Target) => db.transaction().execute(copy));
  } finally {
    for (const source of sources) source.close();
  }
}
