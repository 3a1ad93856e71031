import { z } from 'zod';
import type { ElementType } from '../../../protocol/elements.ts';
import { knownError } from '../../../protocol/errors.ts';
import type { StudioClient } from '../client.ts';
import { getChecked } from '../read/answers.ts';
import { IN_ROUTES } from '../read/source.ts';
import { refuse } from './detail.ts';

const ROOT = 1;

export const Identified = z.object({ id: z.int() });

export function placeOf(path: string): { folder: string; key: string } {
  const slash = path.lastIndexOf('/');
  return { folder: path.slice(0, slash) || '/', key: path.slice(slash + 1) };
}

async function idAt(client: StudioClient, elementType: ElementType, elementPath: string): Promise<number | undefined> {
  const route = `/elements/${IN_ROUTES[elementType]}/path`;
  try {
    return (await getChecked(client, Identified, route, { elementPath })).id;
  } catch (error) {
    if (knownError(error)?.code === 'not_found') return undefined;
    throw error;
  }
}

/** The id of the element at `path`, which need not be a folder. What is missing is created as folders. */
export async function parentAt(client: StudioClient, elementType: ElementType, path: string): Promise<number> {
  const found = path === '/' ? ROOT : await idAt(client, elementType, path);
  if (found !== undefined) return found;
  const { folder, key } = placeOf(path);
  const parentId = await parentAt(client, elementType, folder);
  await client.write('POST', `/elements/${IN_ROUTES[elementType]}/folder/${parentId}`, { folderName: key });
  // The answer has no id.
  return (
    (await idAt(client, elementType, path)) ??
    refuse(`Pimcore gave the folder ${path} another name. Choose a plainer one.`)
  );
}
