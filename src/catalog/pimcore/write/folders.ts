import { z } from 'zod';
import type { ElementType } from '../../../protocol/elements.ts';
import { knownError } from '../../../protocol/errors.ts';
import { type StudioClient, shaped } from '../client.ts';
import { refuse } from './detail.ts';
import { ROUTE_TYPES } from './studio.ts';

const ROOT = 1;

export const Identified = z.object({ id: z.int() });

export function placeOf(path: string): { folder: string; key: string } {
  const slash = path.lastIndexOf('/');
  return { folder: path.slice(0, slash) || '/', key: path.slice(slash + 1) };
}

async function idAt(client: StudioClient, elementType: ElementType, elementPath: string): Promise<number | undefined> {
  const route = `/elements/${ROUTE_TYPES[elementType]}/path`;
  try {
    return shaped(Identified, `GET ${route}`, await client.get(route, { elementPath })).id;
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
  await client.write('POST', `/elements/${ROUTE_TYPES[elementType]}/folder/${parentId}`, { folderName: key });
  // The answer has no id.
  return (await idAt(client, elementType, path)) ?? refuse(`Pimcore gave the folder ${path} another name. Choose a plainer one.`);
}
