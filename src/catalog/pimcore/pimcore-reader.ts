import type { Abilities } from '../../protocol/abilities.ts';
import type { ClassDefinition, Folder } from '../../protocol/classes.ts';
import type { AnyElementRef, AnyElementType, CatalogElement, ElementType, Titles } from '../../protocol/elements.ts';
import { titleKey } from '../../protocol/links.ts';
import type { List, Page } from '../../protocol/list.ts';
import { type CatalogReader, type CatalogSettings, inBatches, type ReadOptions } from '../catalog.ts';
import { elementsInOrder } from '../elements.ts';
import { findClass } from '../fields.ts';
import type { ElementQuery } from '../query.ts';
import type { StudioClient } from './client.ts';
import { whyNotKey } from './keys.ts';
import { order } from './pql/passing.ts';
import { elementsById } from './read/elements.ts';
import { countOf } from './read/grid.ts';
import { allListed } from './read/listed.ts';
import { lookUp } from './read/look-up.ts';
import { referrers } from './read/referrers.ts';
import { reopened } from './read/reopened.ts';
import { isIndexed, matchesIn, searchFor, titlesById } from './read/search.ts';
import { serverPage } from './read/server-page.ts';
import { type Doubt, elementRoute, Memory, type Source, storedClasses } from './read/source.ts';
import { addTags, countTagged } from './read/tagging.ts';
import { type TreeItem, treeItems } from './read/tree.ts';
import type { StoredClass } from './schema/stored-class.ts';
import { readDetail, whyHeld, whyNotAllowed } from './write/detail.ts';

/** Reads a Pimcore through its Studio Backend API. Classes and counts are remembered briefly; values never are. */
export class PimcoreReader implements CatalogReader {
  readonly elementType: AnyElementType;
  readonly languages: readonly string[];
  readonly personalization: boolean;

  protected constructor(
    private readonly source: Source<AnyElementType>,
    readonly abilities: Abilities,
  ) {
    this.elementType = source.elementType;
    this.languages = source.languages;
    this.personalization = source.personalization;
  }

  static open(
    client: StudioClient,
    { languages, personalization }: CatalogSettings,
    abilities: Abilities,
  ): PimcoreReader {
    const source = { client, memory: new Memory(), elementType: 'object', languages, personalization } as const;
    return new PimcoreReader(source, abilities);
  }

  /** It shares all that this one remembers. */
  using(client: StudioClient): PimcoreReader {
    return new PimcoreReader({ ...this.source, client }, this.abilities);
  }

  of(elementType: AnyElementType): PimcoreReader {
    return new PimcoreReader({ ...this.source, elementType }, this.abilities);
  }

  /** To be called after every write, whether or not it is known to have landed. */
  wrote(id?: number, { tags = false } = {}): void {
    this.source.memory.wrote();
    if (tags && id !== undefined) this.source.memory.retagged.add(this.elementType, id);
  }

  doubt(id: number, doubt: Doubt): void {
    this.source.memory.doubt(id, doubt);
  }

  /** The elements and folders right below one. */
  children(elementType: ElementType, parentId: number): AsyncIterable<TreeItem> {
    return treeItems({ ...this.source, elementType }, { parentId });
  }

  whyNotKey(key: string): string | undefined {
    return whyNotKey(this.elementType, key);
  }

  async whyLocked(id: number): Promise<string | undefined> {
    const { source } = this;
    if (!isIndexed(source)) return undefined;
    const detail = await readDetail(source.client, elementRoute(source.elementType, id));
    return whyHeld(detail) ?? whyNotAllowed(source.elementType, detail);
  }

  async classes(): Promise<ClassDefinition[]> {
    return (await storedClasses(this.source)).map(({ definition }) => definition);
  }

  async storedClass(className: string): Promise<StoredClass> {
    const classes = await storedClasses(this.source);
    const definitions = classes.map(({ definition }) => definition);
    return classes[definitions.indexOf(findClass(definitions, className))] as StoredClass;
  }

  async getElements(ids: readonly number[], { withoutTags }: ReadOptions = {}): Promise<Map<number, CatalogElement>> {
    if (!ids.length) return new Map();
    const { source } = this;
    const wanted = new Set(ids);
    const found = isIndexed(source)
      ? await reopened(source, wanted, await elementsById(source, ids, () => undefined))
      : await allListed(source);
    if (isIndexed(source) && !withoutTags) await addTags(source, found);
    return new Map(found.flatMap((element) => (wanted.has(element.id) ? [[element.id, element]] : [])));
  }

  async titles(ids: readonly number[]): Promise<Titles> {
    const titles = [...(await titlesById(this.source, ids))];
    return Object.fromEntries(titles.map(([id, title]) => [titleKey(this.elementType, id), title]));
  }

  async findElements(query: ElementQuery, page: Page): Promise<List<CatalogElement>> {
    const { source } = this;
    const search = await searchFor(source, query);
    const [part, other] = search.parts;
    if (part && !other && isIndexed(source)) {
      const list = await serverPage(source, part, query.sort, page);
      if (list) await addTags(source, list.items);
      if (list) return list;
    }
    // A first page is always new. Those after it continue its list.
    const ask = page.offset > 0 && isIndexed(source) ? 'get' : 'renew';
    const ids = await source.memory.orders[ask](JSON.stringify([this.elementType, query]), search.ids);
    return { total: ids.length, items: await elementsInOrder(this, ids.slice(page.offset, page.offset + page.limit)) };
  }

  /** All are found before the first is given, so the caller's writes do not move the rest. */
  async *findIds(query: ElementQuery): AsyncIterable<number[]> {
    yield* inBatches(await (await searchFor(this.source, query)).ids());
  }

  async lookUp(
    className: string | null,
    path: string,
    values: readonly (string | number)[],
  ): Promise<Map<string | number, number[]>> {
    return values.length ? lookUp(this.source, className, path, values) : new Map();
  }

  referrers(ids: readonly number[]): Promise<Map<number, AnyElementRef[]>> {
    return referrers(this.source, ids);
  }

  countTagged(tagIds: readonly number[]): Promise<Map<number, Partial<Record<AnyElementType, number>>>> {
    return countTagged(this.source, tagIds);
  }

  async countElements(): Promise<Map<string, number>> {
    const { source } = this;
    const counting = (await storedClasses(source)).map(async (stored): Promise<[string, number]> => {
      const total = isIndexed(source)
        ? source.memory.counts.get(`class ${source.elementType} ${stored.id}`, () => countOf(source, { stored }))
        : (await allListed(source)).length;
      return [stored.definition.name, await total];
    });
    return new Map(await Promise.all(counting));
  }

  /** Pimcore has no counts by folder, so this reads every path, a thousand a request. */
  folders(className?: string): Promise<Folder[]> {
    const { source } = this;
    return source.memory.folders
      .get(`${this.elementType} ${className}`, async () => {
        const counts = new Map<string, number>();
        for (const part of (await searchFor(source, { className })).parts) {
          for await (const batch of matchesIn(source, part)) {
            for (const { folder } of batch) counts.set(folder, (counts.get(folder) ?? 0) + 1);
          }
        }
        return [...counts].map(([path, objectCount]) => ({ path, objectCount })).sort((a, b) => order(a.path, b.path));
      })
      .then((folders) => [...folders]);
  }
}
