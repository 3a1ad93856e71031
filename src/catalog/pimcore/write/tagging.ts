import { z } from 'zod';
import type { ElementRef } from '../../../protocol/elements.ts';
import { shaped } from '../client.ts';
import { conflict, refuse } from './detail.ts';
import { Identified } from './folders.ts';
import { ROUTE_TYPES, type Studio } from './studio.ts';

/** Some versions give a map by id. */
const Assigned = z.object({
  items: z.union([z.array(Identified), z.record(z.string(), Identified).transform((byId) => Object.values(byId))]),
});

export interface Retagging {
  add: number[];
  remove: number[];
}

export async function tagIds({ tags }: Studio, paths: readonly string[]): Promise<number[]> {
  if (!paths.length) return [];
  const found = await tags.lookUp(null, 'path', paths);
  return paths.map((path) => found.get(path)?.[0] ?? refuse(`There is no tag ${path} in Pimcore.`));
}

export async function planRetagging(
  studio: Studio,
  { elementType, id }: ElementRef,
  before: readonly string[],
  after: readonly string[],
): Promise<Retagging> {
  const route = `/tags/${ROUTE_TYPES[elementType]}/${id}`;
  const held = shaped(Assigned, `GET ${route}`, await studio.client.get(route)).items.map((tag) => tag.id);
  const ids = await tagIds(studio, [...before, ...after]);
  const [expected, wanted] = [ids.slice(0, before.length), ids.slice(before.length)];
  if (held.length !== expected.length || held.some((tag) => !expected.includes(tag))) conflict('Its list of tags');
  return { add: wanted.filter((tag) => !held.includes(tag)), remove: held.filter((tag) => !wanted.includes(tag)) };
}

/** One request a tag. Pimcore's "batch" route would hand the tags down to the element's children instead. */
export async function retag({ client }: Studio, { elementType, id }: ElementRef, { add, remove }: Retagging): Promise<void> {
  const element = `${ROUTE_TYPES[elementType]}/${id}`;
  for (const tag of add) await client.write('POST', `/tags/assign/${element}/${tag}`);
  for (const tag of remove) await client.write('DELETE', `/tags/${element}/${tag}`);
}
