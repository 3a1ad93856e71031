import { z } from 'zod';
import { joinPath, readPath } from '../../../protocol/field-path.ts';
import type { NewElement } from '../../../protocol/proposals.ts';
import type { ElementUpdate } from '../../catalog.ts';
import { allElements } from '../../elements.ts';
import { shaped } from '../client.ts';
import { conflict, refuse } from './detail.ts';
import { Identified } from './folders.ts';
import type { Studio } from './studio.ts';
import { tagIds } from './tagging.ts';

const TOP = 0;
const Tag = z.object({ hasChildren: z.boolean() });

/** Pimcore answers a name that a sibling has, in whatever case, with an error page, which would leave the outcome open. */
async function placeFor(studio: Studio, folder: string, name: string, id?: number): Promise<object> {
  const path = joinPath(folder, name).toLowerCase();
  const twin = (await allElements(studio.tags)).find((tag) => tag.id !== id && tag.path.toLowerCase() === path);
  if (twin) refuse(`There is already a tag ${twin.path} in Pimcore.`);
  const [parentId = TOP] = await tagIds(studio, folder === '/' ? [] : [folder]);
  return { name, parentId };
}

async function freshly<Result>(studio: Studio, work: () => Promise<Result>): Promise<Result> {
  studio.forgetTags();
  return work().finally(() => studio.forgetTags());
}

export function createTag(studio: Studio, { folder, key }: NewElement): Promise<number> {
  return freshly(studio, async () => {
    const answer = await studio.client.write('POST', '/tag', await placeFor(studio, folder, key));
    return shaped(Identified, 'POST /tag', answer).id;
  });
}

/** Pimcore keeps only a tag's parent, so the tags below a moved one have their new folder already. */
export function updateTags(studio: Studio, updates: readonly ElementUpdate[]): Promise<void> {
  return freshly(studio, async () => {
    for (const { object, values } of updates) {
      const now = (await studio.tags.getElements([object.id])).get(object.id) ?? conflict('The tag');
      const open = Object.keys(values).filter((name) => readPath(now, name) !== values[name]);
      if (!open.length) continue;
      for (const name of open) {
        if (name !== 'key' && name !== 'folder') refuse('Steward can only rename and move a tag in Pimcore.');
        if (now[name] !== object[name]) conflict('The tag');
      }
      const place = await placeFor(studio, String(values.folder ?? now.folder), String(values.key ?? now.key), now.id);
      await studio.client.write('PUT', `/tags/${now.id}`, place);
      studio.forgetTags();
    }
  });
}

export function removeTag(studio: Studio, id: number): Promise<void> {
  return freshly(studio, async () => {
    const route = `/tags/${id}`;
    const { hasChildren } = shaped(Tag, `GET ${route}`, await studio.client.get(route));
    if (hasChildren) refuse('It has tags below it in Pimcore, which would be deleted with it.');
    await studio.client.write('DELETE', route);
  });
}
