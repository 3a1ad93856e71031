import type { Migration } from '../migrate.ts';
import { statements } from './statements.ts';

export const CATALOG_MIGRATIONS: Migration[] = [
  statements(
    `CREATE TABLE classes (
      element_type TEXT NOT NULL,
      name TEXT NOT NULL,
      definition TEXT NOT NULL,
      PRIMARY KEY (element_type, name)
    ) STRICT`,
    `CREATE TABLE elements (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      type TEXT NOT NULL,
      class_name TEXT NOT NULL,
      folder TEXT NOT NULL,
      key TEXT NOT NULL,
      published INTEGER NOT NULL,
      deleted INTEGER NOT NULL DEFAULT 0,
      created_at TEXT NOT NULL,
      modified_at TEXT NOT NULL,
      data TEXT NOT NULL
    ) STRICT`,
    // Filters read `doc`. Elements are read from `data`, which keeps the order of their fields.
    { postgres: 'ALTER TABLE elements ADD doc jsonb GENERATED ALWAYS AS (data::jsonb) STORED' },
    {
      sqlite: 'CREATE UNIQUE INDEX elements_by_path ON elements (type, folder, key) WHERE deleted = 0',
      postgres:
        'CREATE UNIQUE INDEX elements_by_path ON elements (type, index_key(folder), index_key(key)) WHERE deleted = 0',
    },
    {
      sqlite: 'CREATE INDEX elements_by_key ON elements (type, class_name, key) WHERE deleted = 0',
      postgres: 'CREATE INDEX elements_by_key ON elements (index_key(key), type, class_name) WHERE deleted = 0',
    },
    {
      sqlite: 'CREATE INDEX elements_by_class ON elements (type, class_name) WHERE deleted = 0',
      postgres: 'CREATE INDEX elements_by_class ON elements (type, class_name, id) WHERE deleted = 0',
    },
    `CREATE TABLE element_links (
      source_id INTEGER NOT NULL,
      field TEXT NOT NULL,
      target_id INTEGER NOT NULL,
      PRIMARY KEY (source_id, field, target_id)
    ) STRICT, WITHOUT ROWID`,
    'CREATE INDEX element_links_by_target ON element_links (target_id)',
    `CREATE TABLE element_tags (
      element_id INTEGER NOT NULL,
      tag_id INTEGER NOT NULL,
      PRIMARY KEY (element_id, tag_id)
    ) STRICT, WITHOUT ROWID`,
    'CREATE INDEX element_tags_by_tag ON element_tags (tag_id)',
    `CREATE TABLE element_claims (
      class_name TEXT NOT NULL,
      field TEXT NOT NULL,
      value TEXT NOT NULL,
      element_id INTEGER NOT NULL,
      PRIMARY KEY (class_name, field, value)
    ) STRICT, WITHOUT ROWID`,
    { postgres: 'ALTER TABLE element_claims DROP CONSTRAINT element_claims_pkey' },
    { postgres: 'CREATE UNIQUE INDEX element_claims_by_value ON element_claims (index_key(value), class_name, field)' },
    'CREATE INDEX element_claims_by_element ON element_claims (element_id)',
    // Text arrives folded, and with spaces for all punctuation beyond ASCII. Nothing is ranked, so no sizes are kept.
    {
      sqlite: 'CREATE VIRTUAL TABLE element_text USING fts5 (title, body, tokenize = ascii, columnsize = 0)',
      postgres: 'CREATE TABLE element_text (rowid BIGINT PRIMARY KEY, title TEXT, body TEXT, words tsvector)',
    },
    {
      sqlite: `INSERT INTO element_text (element_text, rank) VALUES ('automerge', 16), ('crisismerge', 64), ('hashsize', 16777216)`,
      postgres: 'CREATE INDEX element_text_by_word ON element_text USING gin (words)',
    },
    `CREATE TABLE proposals (
      no INTEGER PRIMARY KEY AUTOINCREMENT,
      id TEXT NOT NULL UNIQUE,
      kind TEXT NOT NULL,
      status TEXT NOT NULL,
      revision INTEGER NOT NULL,
      source TEXT NOT NULL,
      user_id TEXT NOT NULL,
      user_name TEXT NOT NULL,
      reviewer_id TEXT,
      reviewer_name TEXT,
      chat_id TEXT,
      agent_name TEXT,
      model TEXT,
      summary TEXT NOT NULL,
      rule TEXT,
      details TEXT,
      scope TEXT NOT NULL,
      counts TEXT NOT NULL,
      replaces TEXT,
      replaced_by TEXT,
      reason TEXT,
      created_at TEXT NOT NULL,
      resolved_at TEXT,
      resolved_by TEXT,
      undone_at TEXT,
      undone_by TEXT
    ) STRICT`,
    'CREATE INDEX proposals_by_user ON proposals (user_id, status)',
    'CREATE INDEX proposals_by_reviewer ON proposals (reviewer_id, status) WHERE reviewer_id IS NOT NULL',
    'CREATE INDEX proposals_by_chat ON proposals (chat_id) WHERE chat_id IS NOT NULL',
    `CREATE TABLE changes (
      proposal_no INTEGER NOT NULL,
      seq INTEGER NOT NULL,
      op TEXT NOT NULL,
      element_type TEXT NOT NULL,
      element_id INTEGER,
      class_name TEXT NOT NULL,
      ref TEXT NOT NULL,
      field TEXT,
      included INTEGER NOT NULL DEFAULT 1,
      carried_over INTEGER NOT NULL DEFAULT 0,
      warning TEXT,
      outcome TEXT,
      note TEXT,
      before TEXT,
      after TEXT,
      replaced TEXT,
      proposed TEXT,
      PRIMARY KEY (proposal_no, seq)
    ) STRICT`,
    'CREATE INDEX changes_by_element ON changes (element_type, element_id, proposal_no) WHERE element_id IS NOT NULL',
    `CREATE TABLE left_out (
      proposal_no INTEGER NOT NULL,
      seq INTEGER NOT NULL,
      element_type TEXT NOT NULL,
      element_id INTEGER,
      ref TEXT NOT NULL,
      field TEXT,
      reason TEXT NOT NULL,
      PRIMARY KEY (proposal_no, seq)
    ) STRICT, WITHOUT ROWID`,
    'CREATE TABLE outbox (no INTEGER PRIMARY KEY AUTOINCREMENT, chat_id TEXT NOT NULL, outcome TEXT NOT NULL) STRICT',
  ),
  statements(
    'ALTER TABLE changes ADD stage TEXT',
    'ALTER TABLE changes ADD was_inherited INTEGER',
    `CREATE TABLE runs (
      proposal_no INTEGER NOT NULL PRIMARY KEY,
      action TEXT NOT NULL,
      on_conflict TEXT,
      user_name TEXT NOT NULL,
      done INTEGER NOT NULL,
      lease TEXT,
      lease_until TEXT
    ) STRICT`,
  ),
  statements('CREATE TABLE catalog_source (url TEXT NOT NULL PRIMARY KEY) STRICT'),
];
