import type { ElementRef } from '../../../protocol/elements.ts';
import { getChecked, itemsOf } from '../read/answers.ts';
import { IN_ROUTES } from '../read/source.ts';
import { conflict, refuse } from './detail.ts';
import { Identified } from './folders.ts';
import type { Studio } from './studio.ts';

const Assigned = itemsOf(Identified);

interface Retagging {
  add: number[];
  remove: number[];
}

export async function tagIds({ reader }: Studio, paths: readonly string[]): Promise<number[]> {
  if (!paths.length) return [];
  const found = await reader.of('tag').lookUp(null, 'path', paths);
  return paths.map((path) => found.get(path)?.[0] ?? refuse(`There is no tag ${path} in Pimcore.`));
}

export async function planRetagging(
  studio: Studio,
  { elementType, id }: ElementRef,
  before: readonly string[],
  after: readonly string[],
): Promise<Retagging> {
  const route = `/tags/${IN_ROUTES[elementType]}/${id}`;
  const held = (await getChecked(studio.client, Assigned, route)).items.map((tag) => tag.id);
  const ids = await tagIds(studio, [...before, ...after]);
  const [expected, wanted] = [ids.slice(0, before.length), ids.slice(before.length)];
  if (held.length !== expected.length || held.some((tag) => !expected.includes(tag))) {
    // It may be the index that is behind, so the next reading goes to the database.
    studio.reader.of(elementType).wrote(id, { tags: true });
    conflict('Its list of tags');
  }
  return { add: wanted.filter((tag) => !held.includes(tag)), remove: held.filter((tag) => !wanted.includes(tag)) };
}

/** One request a tag. Pimcore's "batch" route would hand the tags down to the element's children instead. */
export async function retag(
  { client, reader }: Studio,
  { elementType, id }: ElementRef,
  { add, remove }: Retagging,
): Promise<void> {
  const element = `${IN_ROUTES[elementType]}/${id}`;
  if (add.length + remove.length) reader.of(elementType).wrote(id, { tags: true });
  for (const tag of add) await client.write('POST', `/tags/assign/${element}/${tag}`);
  for (const tag of remove) await client.write('DELETE', `/tags/${element}/${tag}`);
}
