import type { ClassDefinition, FieldDefinition } from '../protocol/classes.ts';
import type { CatalogElement, ElementData, Titles, Value } from '../protocol/elements.ts';
import { flatten, readData, readPath } from '../protocol/field-path.ts';
import { targetTypeOf } from '../protocol/links.ts';
import type { Tag } from '../protocol/tags.ts';
import type { CatalogReader } from './catalog.ts';
import { type FieldTarget, pathsOf } from './fields.ts';
import type { ElementQuery } from './query.ts';

export type Member = string | number | boolean;

/** A list's members, a single value alone, or nothing for an empty one. */
export function membersOf(value: Value | null): Member[] {
  if (value === null) return [];
  return Array.isArray(value) ? value : [value];
}

/** All that a field holds, in every language. */
export function membersOfField(data: ElementData, { name }: FieldDefinition): Member[] {
  const held = Object.hasOwn(data, name) ? data[name] : undefined;
  if (held === undefined) return [];
  return typeof held === 'object' ? Object.values<Value>(held).flat() : [held];
}

/** The paths to try in turn for one value: a localized field that names no language has one for each. */
export function fallbackPaths(target: FieldTarget, languages: readonly string[]): string[] {
  return target.language === undefined ? pathsOf(target.field, languages) : [target.path];
}

export function firstValue(object: CatalogElement, paths: readonly string[]): Value | null {
  return paths.reduce<Value | null>((found, path) => found ?? readPath(object, path), null);
}

/** Where an object's title is looked for, in turn, before its key is taken. */
export function titlePaths(definition: ClassDefinition, languages: readonly string[]): string[] {
  const field = definition.fields.find(({ name }) => name === definition.titleField);
  return field ? pathsOf(field, languages) : [];
}

export function titleOf(key: string, data: ElementData, paths: readonly string[]): string {
  for (const path of paths) {
    const value = readData(data, path);
    if (value !== null) return String(value);
  }
  return key;
}

/** The titles of all that these elements of the reader's type refer to, or inherit from. */
export async function relatedTitles(catalog: CatalogReader, elements: readonly CatalogElement[]): Promise<Titles> {
  const linking = new Map((await catalog.classes()).map(({ name, fields }) => [name, fields.filter(targetTypeOf)]));
  const held = elements.flatMap(({ className, data }) =>
    (linking.get(className) ?? []).map((field) => ({ field, members: membersOfField(data, field) })),
  );
  const ancestors = new Set(elements.flatMap(({ inherited = {} }) => Object.values(inherited)));
  return {
    ...(ancestors.size > 0 && (await catalog.titles([...ancestors]))),
    ...(await titlesOfMembers(catalog, held)),
  };
}

/** Members of a field that holds no ids are passed over. */
export async function titlesOfMembers(
  catalog: CatalogReader,
  held: readonly { field: FieldDefinition; members: readonly Member[] }[],
): Promise<Titles> {
  const titles: Titles = {};
  for (const type of ['object', 'asset'] as const) {
    const members = held.flatMap(({ field, members }) => (targetTypeOf(field) === type ? members : []));
    Object.assign(titles, await catalog.of(type).titles([...new Set(members.filter((id) => typeof id === 'number'))]));
  }
  return titles;
}

/** The objects that still exist, in the order of their ids. */
export async function elementsInOrder(
  catalog: Pick<CatalogReader, 'getElements'>,
  ids: readonly number[],
  { withDeleted = false, withoutTags = false } = {},
): Promise<CatalogElement[]> {
  const objects = await catalog.getElements(ids, { withDeleted, withoutTags });
  return ids.flatMap((id) => objects.get(id) ?? []);
}

/** All that a class holds, by default with its deleted elements, batch by batch. */
export async function* everyElementOf(
  catalog: CatalogReader,
  className: string,
  { withDeleted = true, withoutTags = false } = {},
): AsyncIterable<CatalogElement[]> {
  const query = { className, withDeleted };
  for await (const ids of catalog.findIds(query)) yield elementsInOrder(catalog, ids, { withDeleted, withoutTags });
}

/** All that one field holds, by field path. */
export function valuesOfField(data: ElementData, name: string): [path: string, value: Value][] {
  const held = Object.hasOwn(data, name) ? data[name] : undefined;
  return held === undefined ? [] : Object.entries(flatten({ [name]: held }));
}

/** For the types that have few: tags, templates and target groups. */
export async function allElements(catalog: CatalogReader, query: ElementQuery = {}): Promise<CatalogElement[]> {
  const all: CatalogElement[] = [];
  for await (const ids of catalog.findIds(query)) all.push(...(await elementsInOrder(catalog, ids)));
  return all;
}

export async function withUses(catalog: CatalogReader, tags: readonly CatalogElement[]): Promise<Tag[]> {
  const counts = await catalog.countTagged(tags.map(({ id }) => id));
  return tags.map((tag) => ({ ...tag, uses: { object: 0, asset: 0, document: 0, ...counts.get(tag.id) } }));
}
