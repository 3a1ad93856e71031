import type { ChatDb } from '../db/chat-tables.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import type { HouseRules, HouseRulesEdit } from '../protocol/agent-settings.ts';
import { assertRevision, type Row, replaceRow, revisionOf } from './revised-rows.ts';

const ROW = 'house-rules';
const WHAT = 'the house rules';

const storedRules = compiledOnce((db) => db.selectFrom('settings').selectAll().where('name', '=', ROW));

async function readRow(db: ChatDb): Promise<Row> {
  const [row] = await storedRules(db);
  return row ?? { name: ROW, value: undefined };
}

function rulesOf(row: Row): HouseRules {
  return { text: row.value === undefined ? '' : JSON.parse(row.value), revision: revisionOf(row) };
}

export async function readHouseRules(db: ChatDb): Promise<HouseRules> {
  return rulesOf(await readRow(db));
}

export async function saveHouseRules(db: ChatDb, { text, revision }: HouseRulesEdit): Promise<HouseRules> {
  const row = await readRow(db);
  assertRevision(row, revision, WHAT);
  const value = text ? JSON.stringify(text) : undefined;
  await replaceRow(db, row, value, WHAT);
  return rulesOf({ ...row, value });
}
