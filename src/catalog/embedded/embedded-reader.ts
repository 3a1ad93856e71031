import { sql } from 'kysely';
import type { CatalogDb, Flag } from '../../db/catalog-tables.ts';
import type { Sql } from '../../db/dialects.ts';
import { jsonArray, jsonGroup, rowsOf, setOf } from '../../db/json-sql.ts';
import type { ClassDefinition, Folder } from '../../protocol/classes.ts';
import type { AnyElementRef, AnyElementType, CatalogElement, ElementData, Titles } from '../../protocol/elements.ts';
import { joinPath } from '../../protocol/field-path.ts';
import { titleKey } from '../../protocol/links.ts';
import type { List, Page } from '../../protocol/list.ts';
import { classesOf } from '../built-in/classes-of.ts';
import { type CatalogReader, type CatalogSettings, inBatches } from '../catalog.ts';
import { elementsInOrder, titleOf, titlePaths } from '../elements.ts';
import { classesInScope } from '../fields.ts';
import type { ElementQuery } from '../query.ts';
import { FULL_ABILITIES } from '../withheld.ts';
import { holdersSql } from './look-up-sql.ts';
import { querySql } from './query-sql.ts';
import { elementWithId, GIVEN_ID, isLive, OWN_TAGS, TAG_PATH } from './sql-values.ts';

type StoredElement = [
  columns: [
    id: number,
    className: string,
    folder: string,
    key: string,
    published: Flag,
    deleted: Flag,
    created: string,
    modified: string,
  ],
  tags: string[],
  data: ElementData,
];

export type CompiledSearch = ReturnType<typeof querySql>;

function grouped<Key, Item>(pairs: readonly [Key, Item][]): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const [key, item] of pairs) {
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Reads through any handle: the pool of readers, or the writer's transaction. */
export class EmbeddedReader implements CatalogReader {
  readonly abilities = FULL_ABILITIES;
  readonly languages: readonly string[];
  readonly personalization: boolean;

  constructor(
    protected readonly db: CatalogDb,
    settings: CatalogSettings,
    readonly elementType: AnyElementType,
  ) {
    this.languages = settings.languages;
    this.personalization = settings.personalization;
  }

  of(elementType: AnyElementType): CatalogReader {
    return new EmbeddedReader(this.db, this, elementType);
  }

  protected async run<Row>(statement: Sql): Promise<Row[]> {
    return (await statement.execute(this.db)).rows as Row[];
  }

  /** For a statement that gives one JSON array, which crosses from the database's thread far quicker than rows do. */
  async #array<Item>(statement: Sql): Promise<Item[]> {
    const [row] = await this.run<{ items: string | null }>(statement);
    return JSON.parse(row?.items ?? '[]');
  }

  protected async storedClasses(): Promise<ClassDefinition[]> {
    const rows = await this.db
      .selectFrom('classes')
      .select('definition')
      .where('element_type', '=', this.elementType)
      .orderBy('name')
      .execute();
    return rows.map((row) => JSON.parse(row.definition));
  }

  classes(): Promise<ClassDefinition[]> {
    return classesOf(this, () => this.storedClasses());
  }

  async getElements(ids: readonly number[], { withDeleted = false } = {}): Promise<Map<number, CatalogElement>> {
    const elements = new Map<number, CatalogElement>();
    if (!ids.length) return elements;
    const { elementType } = this;
    const columns = sql`e.id, e.class_name, e.folder, e.key, e.published, e.deleted, e.created_at, e.modified_at`;
    const stored = await this.#array<StoredElement>(sql`
      SELECT '[' || string_agg(concat('[',
        ${jsonArray(columns)}, ',', (SELECT ${jsonGroup(TAG_PATH)} ${OWN_TAGS}), ',', e.data, ']'
      ), ',') || ']' AS items
      FROM ${rowsOf(ids)} given ${elementWithId(GIVEN_ID)}
      WHERE ${withDeleted ? sql`e.type = ${elementType}` : isLive(elementType)}`);
    const titledBy = new Map((await this.classes()).map((each) => [each.name, titlePaths(each, this.languages)]));
    for (const [[id, className, folder, key, published, deleted, created, modified], tags, data] of stored) {
      elements.set(id, {
        elementType,
        id,
        key,
        className,
        folder,
        path: joinPath(folder, key),
        title: titleOf(key, data, titledBy.get(className) ?? []),
        published: published === 1,
        deleted: deleted === 1,
        tags: tags.sort(),
        creationDate: created,
        modificationDate: modified,
        data,
      });
    }
    return elements;
  }

  async titles(ids: readonly number[]): Promise<Titles> {
    const titles: Titles = {};
    for (const batch of inBatches(ids)) {
      for (const [id, { title, deleted }] of await this.getElements(batch, { withDeleted: true })) {
        titles[titleKey(this.elementType, id)] = deleted ? `${title} (deleted)` : title;
      }
    }
    return titles;
  }

  protected async compile(query: ElementQuery): Promise<CompiledSearch> {
    const { elementType, languages } = this;
    const classes = await this.classes();
    const related = elementType === 'object' ? classes : await this.of('object').classes();
    return querySql(query, { elementType, classes }, { classes: related, languages });
  }

  async findElements(query: ElementQuery, { offset, limit }: Page): Promise<List<CatalogElement>> {
    const { matches, order } = await this.compile(query);
    const page = await this.run<{ id: number }>(
      sql`SELECT e.id ${matches} ORDER BY ${order} LIMIT ${limit} OFFSET ${offset}`,
    );
    const items = await elementsInOrder(
      this,
      page.map(({ id }) => id),
      query,
    );
    const isLast = page.length < limit && (page.length > 0 || offset === 0);
    if (isLast) return { total: offset + page.length, items };
    const [counted] = await this.run<{ total: number }>(sql`SELECT count(*) AS total ${matches}`);
    return { total: counted?.total ?? 0, items };
  }

  /** One statement, so the ids are those of one moment, and no connection is held while the caller works. */
  async *findIds(query: ElementQuery): AsyncIterable<number[]> {
    const { matches, order } = await this.compile(query);
    const ids = await this.#array<number>(sql`SELECT ${jsonGroup(sql`e.id ORDER BY ${order}`)} AS items ${matches}`);
    yield* inBatches(ids);
  }

  async lookUp(
    className: string | null,
    path: string,
    values: readonly (string | number)[],
  ): Promise<Map<string | number, number[]>> {
    if (!values.length) return new Map();
    const scope = classesInScope(await this.classes(), className);
    const holders = holdersSql(this.elementType, scope, path, [...new Set(values)], this.languages);
    const rows = await this.run<{ value: string | number; id: number }>(
      sql`SELECT DISTINCT value, id FROM (${holders}) holders ORDER BY id`,
    );
    return grouped(rows.map(({ value, id }) => [value, id]));
  }

  async referrers(ids: readonly number[]): Promise<Map<number, AnyElementRef[]>> {
    const rows = await this.#array<[target: number, type: AnyElementType, id: number]>(sql`
      SELECT ${jsonGroup(sql`${jsonArray(sql`target_id, e.type, e.id`)} ORDER BY e.id`)} AS items FROM (
        SELECT target_id, source_id FROM element_links WHERE target_id IN ${setOf(ids)} AND source_id <> target_id
        UNION SELECT tag_id, element_id FROM element_tags WHERE tag_id IN ${setOf(ids)}
      ) links ${elementWithId(sql`source_id`)} WHERE e.deleted = 0`);
    return grouped(rows.map(([target, elementType, id]) => [target, { elementType, id }]));
  }

  async countTagged(tagIds: readonly number[]): Promise<Map<number, Partial<Record<AnyElementType, number>>>> {
    const rows = await this.run<{ id: number; type: AnyElementType; total: number }>(sql`
      SELECT tag_id AS id, e.type, count(*) AS total FROM element_tags ${elementWithId(sql`element_id`)}
      WHERE tag_id IN ${setOf(tagIds)} AND e.deleted = 0 GROUP BY 1, 2 ORDER BY 1, 2`);
    const totals = grouped(rows.map(({ id, type, total }) => [id, [type, total]]));
    return new Map([...totals].map(([id, pairs]) => [id, Object.fromEntries(pairs)]));
  }

  async countElements(): Promise<Map<string, number>> {
    const rows = await this.run<{ name: string; total: number }>(sql`
      SELECT class_name AS name, count(*) AS total FROM elements e WHERE ${isLive(this.elementType)} GROUP BY 1`);
    const totals = new Map(rows.map(({ name, total }) => [name, total]));
    return new Map((await this.classes()).map(({ name }) => [name, totals.get(name) ?? 0]));
  }

  async folders(className?: string): Promise<Folder[]> {
    const { matches } = await this.compile({ className });
    return this.run(sql`SELECT e.folder AS path, count(*) AS "objectCount" ${matches} GROUP BY 1 ORDER BY 1`);
  }
}
