import { z } from 'zod';
import {
  type AnyElementRef,
  type AnyElementType,
  type CatalogElement,
  ElementType,
} from '../../../protocol/elements.ts';
import { targetTypeOf } from '../../../protocol/links.ts';
import { isRelation } from '../../fields.ts';
import { outOfReach, statusOf } from '../client/failures.ts';
import { getChecked, itemsOf } from './answers.ts';
import { elementsById } from './elements.ts';
import { lookUp } from './look-up.ts';
import { isIndexed } from './search.ts';
import { IN_ROUTES, type Source, storedClasses } from './source.ts';
import { holdersOf } from './tagging.ts';
import { treeItems } from './tree.ts';

const FIRST_PAGE = { page: 1, pageSize: 1_000 };

const Dependents = itemsOf(z.object({ id: z.int(), type: z.string() }));

type Found = [target: number, user: AnyElementRef];

/**
 * Pimcore's own record, which knows of links in texts, documents and fields that Steward cannot read. Undefined if the
 * server has no such route: the element was found a moment ago.
 */
async function dependents({ client, elementType }: Source, id: number): Promise<Found[] | undefined> {
  const route = `/dependencies/${IN_ROUTES[elementType]}/${id}`;
  const query = { ...FIRST_PAGE, dependencyMode: 'required_by' };
  const answer = await getChecked(client, Dependents, route, query).catch((error: unknown) => {
    if (![404, 405, 501].includes(statusOf(error) ?? 0)) throw error;
  });
  if (!answer) return undefined;
  const { totalItems, items } = answer;
  if (totalItems && !items.length)
    throw outOfReach(`Pimcore says that ${elementType} ${id} is in use, but not by what.`);
  return items.map((item) => [id, { elementType: ElementType.catch('object').parse(item.type), id: item.id }]);
}

/** Folders among them. Pimcore removes them with their parent. */
async function children(source: Source, parentId: number): Promise<Found[]> {
  const found: Found[] = [];
  for await (const { id } of treeItems(source, { parentId })) {
    if (found.push([parentId, { elementType: source.elementType, id }]) === FIRST_PAGE.pageSize) break;
  }
  return found;
}

/** For a server with no record: the objects whose read-only relations show one of these paths. */
async function showing(source: Source, targets: readonly CatalogElement[]): Promise<Found[]> {
  const objects = { ...source, elementType: 'object' } as const;
  const ids = new Map(targets.map(({ id, path }) => [path, id]));
  const found: Found[] = [];
  for (const { definition, slots } of await storedClasses(objects)) {
    for (const { path, type, codec } of slots.values()) {
      if (codec.encode || !/^manyTo/.test(type)) continue;
      for (const [target, holders] of await lookUp(objects, definition.name, path, [...ids.keys()])) {
        for (const id of holders) found.push([ids.get(String(target)) ?? 0, { elementType: 'object', id }]);
      }
    }
  }
  return found;
}

/** Pimcore writes its record in the background, so a link that was just made may be in the index alone. */
async function linking(source: Source, ids: readonly number[], classNames: ReadonlySet<string>): Promise<Found[]> {
  const objects = { ...source, elementType: 'object' } as const;
  const found: Found[] = [];
  for (const { definition } of await storedClasses(objects)) {
    for (const field of definition.fields) {
      if (targetTypeOf(field) !== source.elementType || (isRelation(field) && !classNames.has(field.className)))
        continue;
      for (const [target, holders] of await lookUp(objects, definition.name, field.name, ids)) {
        for (const id of holders) found.push([Number(target), { elementType: 'object', id }]);
      }
    }
  }
  return found;
}

async function* uses(source: Source<AnyElementType>, given: readonly number[]): AsyncIterable<Found[]> {
  if (source.elementType === 'tag') {
    for (const tag of given) {
      for (const elementType of ElementType.options) {
        yield [...(await holdersOf({ ...source, elementType }, [tag]))].map((id) => [tag, { elementType, id }]);
      }
    }
  }
  if (!isIndexed(source)) return;
  const existing = await elementsById(source, given, () => []);
  const ids = existing.map(({ id }) => id);
  if (!ids.length) return;
  yield linking(source, ids, new Set(existing.map(({ className }) => className)));
  for (const id of ids) yield children(source, id);
  for (const element of existing) yield (await dependents(source, element.id)) ?? showing(source, [element]);
}

/** It guards removals, so a question that Pimcore refuses is an error, and never taken for "not in use". */
export async function referrers(
  source: Source<AnyElementType>,
  ids: readonly number[],
): Promise<Map<number, AnyElementRef[]>> {
  const users = new Map<number, Map<string, AnyElementRef>>();
  for await (const found of uses(source, ids)) {
    for (const [target, user] of found) {
      if (user.elementType === source.elementType && user.id === target) continue;
      users.set(target, (users.get(target) ?? new Map()).set(`${user.elementType} ${user.id}`, user));
    }
  }
  return new Map([...users].map(([target, own]) => [target, [...own.values()].sort((a, b) => a.id - b.id)]));
}
