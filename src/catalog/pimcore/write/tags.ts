import { z } from 'zod';
import type { CatalogElement } from '../../../protocol/elements.ts';
import { joinPath, readPath } from '../../../protocol/field-path.ts';
import type { NewElement } from '../../../protocol/proposals.ts';
import type { ElementUpdate } from '../../catalog.ts';
import { allElements } from '../../elements.ts';
import { shaped } from '../client.ts';
import { getChecked } from '../read/answers.ts';
import { conflict, refuse } from './detail.ts';
import { Identified } from './folders.ts';
import type { Studio } from './studio.ts';

const TOP = 0;
const Tag = z.object({ hasChildren: z.boolean() });

const allTags = ({ reader }: Studio): Promise<CatalogElement[]> => allElements(reader.of('tag'));

/** Pimcore answers a name that a sibling has, in whatever case, with an error page, which would leave the outcome open. */
function placeAmong(tags: readonly CatalogElement[], folder: string, name: string, id?: number): object {
  const path = joinPath(folder, name).toLowerCase();
  const twin = tags.find((tag) => tag.id !== id && tag.path.toLowerCase() === path);
  if (twin) refuse(`There is already a tag ${twin.path} in Pimcore.`);
  const parentId = folder === '/' ? TOP : tags.find((tag) => tag.path === folder)?.id;
  return { name, parentId: parentId ?? refuse(`There is no tag ${folder} in Pimcore.`) };
}

export async function createTag(studio: Studio, { folder, key }: NewElement): Promise<number> {
  const answer = await studio.client.write('POST', '/tag', placeAmong(await allTags(studio), folder, key));
  return shaped(Identified, 'POST /tag', answer).id;
}

/** Pimcore keeps only a tag's parent, so the tags below a moved one have their new folder already. */
export async function updateTags(studio: Studio, updates: readonly ElementUpdate[]): Promise<void> {
  let tags: CatalogElement[] | undefined;
  for (const { object, values } of updates) {
    tags ??= await allTags(studio);
    const now = tags.find(({ id }) => id === object.id) ?? conflict('The tag');
    const open = Object.keys(values).filter((name) => readPath(now, name) !== values[name]);
    if (!open.length) continue;
    for (const name of open) {
      if (name !== 'key' && name !== 'folder') refuse('Steward can only rename and move a tag in Pimcore.');
      if (now[name] !== object[name]) conflict('The tag');
    }
    const place = placeAmong(tags, String(values.folder ?? now.folder), String(values.key ?? now.key), now.id);
    await studio.client.write('PUT', `/tags/${now.id}`, place);
    tags = undefined;
  }
}

export async function removeTag({ client }: Studio, id: number): Promise<void> {
  const { hasChildren } = await getChecked(client, Tag, `/tags/${id}`);
  if (hasChildren) refuse('It has tags below it in Pimcore, which would be deleted with it.');
  await client.write('DELETE', `/tags/${id}`);
}
