import type { Compilable, CompiledQuery } from 'kysely';
import type { ChatDb } from './chat-tables.ts';
import { type Dialect, dialectOf } from './dialects.ts';
import type { Cell } from './json-sql.ts';

class Placeholder {
  constructor(readonly index: number) {}
}

/**
 * For a query that every turn runs, since building one costs more than SQLite takes to answer it. `build` runs once,
 * on placeholders, so it may only pass its values on to the query as they are.
 */
export function compiledOnce<Values extends Cell[], Row>(
  build: (db: ChatDb, ...values: Values) => Compilable<Row>,
): (db: ChatDb, ...values: Values) => Promise<Row[]> {
  const compiled: Partial<Record<Dialect, CompiledQuery<Row>>> = {};
  return async (db, ...values) => {
    const dialect = dialectOf(db);
    compiled[dialect] ??= build(
      db,
      ...(values.map((_, index) => new Placeholder(index)) as unknown as Values),
    ).compile();
    const query = compiled[dialect];
    const parameters = query.parameters.map((each) => (each instanceof Placeholder ? values[each.index] : each));
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
