import { z } from 'zod';
import type { ElementType } from '../../../protocol/elements.ts';
import { statusOf } from '../client/failures.ts';
import { getIfOffered, unlessRefused } from '../read/answers.ts';
import { elementRoute, IN_ROUTES } from '../read/source.ts';
import { firstInTree, fullPathOf } from '../read/tree.ts';
import { readDetail, refuse } from './detail.ts';
import type { Studio } from './studio.ts';

const ROOT = 1;

export const Identified = z.object({ id: z.int() });

export function placeOf(path: string): { folder: string; key: string } {
  const slash = path.lastIndexOf('/');
  return { folder: path.slice(0, slash) || '/', key: path.slice(slash + 1) };
}

/** The tree is asked only where the database's own answer is missing, and is checked, since it follows the index. */
async function idAt(studio: Studio, elementType: ElementType, elementPath: string): Promise<number | undefined> {
  if (elementPath === '/') return ROOT;
  const { client, reader } = studio;
  const found = await getIfOffered(client, Identified, `/elements/${IN_ROUTES[elementType]}/path`, { elementPath });
  if (found) return found.id;
  const parentId = await idAt(studio, elementType, placeOf(elementPath).folder);
  if (parentId === undefined) return undefined;
  const child = await firstInTree(reader.children(elementType, parentId), (item) => fullPathOf(item) === elementPath);
  const detail = child && (await unlessRefused(readDetail(client, elementRoute(elementType, child.id))));
  return detail && (fullPathOf(detail) ?? elementPath) === elementPath ? detail.id : undefined;
}

/** The id of the element at `path`, which need not be a folder. What is missing is created as folders. */
export async function parentAt(studio: Studio, elementType: ElementType, path: string): Promise<number> {
  const found = await idAt(studio, elementType, path);
  if (found !== undefined) return found;
  const { folder, key } = placeOf(path);
  const route = `/elements/${IN_ROUTES[elementType]}/folder/${await parentAt(studio, elementType, folder)}`;
  await studio.client.write('POST', route, { folderName: key }).catch((error: unknown) => {
    if (![404, 405].includes(statusOf(error) ?? 0)) throw error;
    refuse(`There is no folder ${path}, and this Pimcore does not let Steward create one. Create it in Studio.`);
  });
  // The answer has no id.
  return (
    (await idAt(studio, elementType, path)) ??
    refuse(`Pimcore gave the folder ${path} another name. Choose a plainer one.`)
  );
}
