import type { CatalogDb } from '../db/catalog-tables.ts';
import type { Abilities } from '../protocol/abilities.ts';
import type { ClassDefinition, Folder } from '../protocol/classes.ts';
import type { AnyElementRef, AnyElementType, CatalogElement, Titles, Value } from '../protocol/elements.ts';
import type { List, Page } from '../protocol/list.ts';
import type { NewElement } from '../protocol/proposals.ts';
import type { ElementQuery } from './query.ts';

/** How many elements to read or write in one call. */
export const BATCH_SIZE = 500;

export function* inBatches<Item>(items: readonly Item[]): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) yield items.slice(start, start + BATCH_SIZE);
}

export interface ReadOptions {
  withDeleted?: boolean;
  /** `tags` may be left empty, which spares a remote catalogue most of its requests. */
  withoutTags?: boolean;
}

export interface CatalogSettings {
  /** The first is the main one. */
  readonly languages: readonly string[];
  readonly personalization: boolean;
}

/**
 * Reads the elements of one type: at first objects, and others through `of`. Each type has classes, so filters, results
 * and proposals serve all alike. Deleted elements are seen only where that is said. Every method takes or gives a
 * batch, since one call to a remote catalogue is one request.
 */
export interface CatalogReader extends CatalogSettings {
  readonly abilities: Abilities;
  readonly elementType: AnyElementType;
  of(elementType: AnyElementType): CatalogReader;
  classes(): Promise<ClassDefinition[]>;
  /** Ids that do not exist are left out. */
  getElements(ids: readonly number[], options?: ReadOptions): Promise<Map<number, CatalogElement>>;
  /** By `titleKey`. That of a deleted element says so. */
  titles(ids: readonly number[]): Promise<Titles>;
  findElements(query: ElementQuery, page: Page): Promise<List<CatalogElement>>;
  /** The ids of all matches, in order, in batches. */
  findIds(query: ElementQuery): AsyncIterable<number[]>;
  /** Who holds each of these exact values at `key`, `path` or a field path. A `className` of null searches all. */
  lookUp(
    className: string | null,
    path: string,
    values: readonly (string | number)[],
  ): Promise<Map<string | number, number[]>>;
  /** For each of these elements that others refer to or are tagged with, those others. */
  referrers(ids: readonly number[]): Promise<Map<number, AnyElementRef[]>>;
  /** For each of these tags that is in use, how many elements of each type have it. */
  countTagged(tagIds: readonly number[]): Promise<Map<number, Partial<Record<AnyElementType, number>>>>;
  /** How many elements each class has. */
  countElements(): Promise<Map<string, number>>;
  folders(className?: string): Promise<Folder[]>;
  /** For a catalogue with rules of its own: why this cannot be a key, or a step of a folder. */
  whyNotKey?(key: string): string | undefined;
  /** For a catalogue with locks, drafts or rights of its own: why no value of this element can be saved now. */
  whyLocked?(id: number): Promise<string | undefined>;
}

export interface ElementUpdate {
  /** As this writer just read it. */
  object: CatalogElement;
  /** Checked values by field path, those of system fields among them. Tags exist. */
  values: Record<string, Value | null>;
}

/**
 * Reads see this writer's own writes. Values arrive checked; a taken path or unique value is `invalid_value`.
 *
 * A catalogue that is not atomic is given one element at a time, and is read back afterwards. It throws `conflict` if a
 * value to be replaced is no longer that of `object`, and `catalog` if it is out of reach or gave no clear answer, so
 * that the write may have landed or not. Any other `StewardError` is a refusal.
 */
export interface CatalogWriter extends CatalogReader {
  of(elementType: AnyElementType): CatalogWriter;
  createClass(definition: ClassDefinition): Promise<void>;
  /** For objects and assets. The stored values must fit the new definition by the end of the transaction. */
  updateClass(definition: ClassDefinition): Promise<void>;
  removeClass(name: string): Promise<void>;
  /** The new ids, in order. */
  createElements(objects: readonly NewElement[]): Promise<number[]>;
  updateElements(updates: readonly ElementUpdate[]): Promise<void>;
  /** For good, unlike setting `deleted`. */
  removeElements(ids: readonly number[]): Promise<void>;
}

export interface Catalog extends CatalogReader {
  /** Only a catalogue that is not atomic has one: it writes at once, and holds no transaction of Steward's meanwhile. */
  readonly directWriter?: CatalogWriter;
  /**
   * `records` is Steward's own tables: on an atomic catalogue it is the same transaction as
   * `writer`, so a proposal's status commits with its changes, and a throw takes back both.
   */
  apply<Result>(work: (writer: CatalogWriter, records: CatalogDb) => Promise<Result>): Promise<Result>;
}
