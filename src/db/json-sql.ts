import { type Kysely, type RawBuilder, sql } from 'kysely';
import { either, type Sql } from './dialects.ts';
import { noteGrowth } from './postgres/statistics.ts';
import { writeBehind } from './write-behind.ts';

// A batch travels to its connection as one JSON parameter. The statement is then the same for any number of rows,
// so it is prepared once, and never meets the limit on parameters.

export type Cell = string | number | null;
/** SQLite's values carry their type, and PostgreSQL must be told it. A `number` counts true and false as 1 and 0. */
type ScalarType = 'text' | 'integer' | 'number';

/** A table of each item's index `key` and its JSON `value`. It needs an alias, which `cell` takes to be `given`. */
export function rowsOf(items: readonly unknown[]): Sql {
  const json = JSON.stringify(items);
  return either(
    sql`jsonb_each(${json})`,
    sql`(SELECT ordinality - 1 AS key, value FROM jsonb_array_elements(${json}::jsonb) WITH ORDINALITY)`,
  );
}

/** A value that was read from JSON, as one that SQL compares and sorts. */
export function scalar(json: Sql, type: ScalarType): Sql {
  if (type === 'text') return either(json, sql`((${json} #>> '{}') COLLATE "C")`);
  return either(json, type === 'number' ? sql`json_number(${json})` : sql`json_integer(${json})`);
}

/** One cell of the row `given`, where the items of `rowsOf` are arrays. */
export function cell(index: number, type: 'text' | 'integer' = 'text'): Sql {
  const value = `(given.value ->> ${index})`;
  return either(sql.raw(value), sql.raw(type === 'text' ? `(${value} COLLATE "C")` : `${value}::bigint`));
}

/** The name of PostgreSQL's type for values that are all text, or all numbers. */
function postgresType(values: readonly unknown[]): Sql {
  if (typeof values[0] === 'string') return sql`text`;
  return values.every(Number.isSafeInteger) ? sql`bigint` : sql`numeric`;
}

/** The right side of an `IN`, for items that are all text or all numbers. Not for a `NOT IN` that can be empty. */
export function setOf<Item extends string | number>(items: readonly Item[]): RawBuilder<Item> {
  return either(
    sql`(SELECT value FROM jsonb_each(${JSON.stringify(items)}))`,
    items.length ? sql`(SELECT unnest(${sql.val(items)}::${postgresType(items)}[]))` : sql`(NULL)`,
  );
}

/**
 * Joins each row so far with those of `table` that it finds through an index. Left to choose, both planners may scan
 * the table instead: they know neither the size of a batch, nor what the transaction has written.
 */
export function lookedUp(table: string, alias: string, condition: Sql, sqliteHint = ''): Sql {
  return either(
    sql`CROSS JOIN ${sql.raw(`${table} ${alias} ${sqliteHint}`)} ON ${condition}`,
    sql`CROSS JOIN LATERAL (SELECT * FROM ${sql.raw(`${table} ${alias}`)} WHERE ${condition} OFFSET 0) ${sql.raw(alias)}`,
  );
}

/** Text of any length as an index holds it. Compare two of these to use an index that was made with `index_key`. */
export function indexKey(text: Sql): Sql {
  return either(text, sql`index_key(${text})`);
}

/**
 * A table `held` whose column `atom` has every plain value inside some JSON, and maybe nulls. SQLite is given the text
 * and a path in it, and PostgreSQL the jsonb at that path.
 */
export function atomsOf(textAndPath: Sql, jsonb: Sql): Sql {
  return either(
    sql`json_tree(${textAndPath}) held`,
    sql`jsonb_path_query(${jsonb}, 'strict $.** ? (@.type() != "object" && @.type() != "array")') held (atom)`,
  );
}

export function jsonArray(...items: Sql[]): RawBuilder<string> {
  return either(sql`json_array(${sql.join(items)})`, sql`json_build_array(${sql.join(items)})`);
}

/** Aggregates into the text of a JSON array. `item` may end with an `ORDER BY`. */
export function jsonGroup(item: Sql): RawBuilder<string> {
  return either(sql`json_group_array(${item})`, sql`coalesce(json_agg(${item}), '[]')`);
}

/** Only for use inside `transact`. `onConflict` is the end of the statement. */
export async function insertRows<Tables>(
  db: Kysely<Tables>,
  table: string,
  columns: readonly string[],
  rows: readonly (readonly Cell[])[],
  onConflict: Sql = sql``,
): Promise<void> {
  if (!rows.length) return;
  const cells = columns.map((_, index) => {
    const sample = rows.find((row) => row[index] !== null)?.[index];
    const value = cell(index, typeof sample === 'string' ? 'text' : 'integer');
    return sample === undefined ? either(value, sql`NULL`) : value;
  });
  // Without the WHERE, SQLite would take the ON of a conflict clause for that of a join.
  const insert = sql`
    INSERT INTO ${sql.table(table)} (${sql.join(columns.map((name) => sql.id(name)))})
    SELECT ${sql.join(cells)} FROM ${rowsOf(rows)} given WHERE true ${onConflict}`;
  await writeBehind(db, insert);
  await noteGrowth(db, table, rows.length);
}
