import { z } from 'zod';
import { StewardError } from '../../../protocol/errors.ts';
import { statusOf } from '../client/failures.ts';
import type { Query } from '../client/transport.ts';
import { type StudioClient, shaped } from '../client.ts';

/** PHP sends a list with gaps as a map. */
export function itemsOf<Item extends z.ZodType>(item: Item) {
  const items = z.preprocess((sent) => (sent instanceof Object ? Object.values(sent) : sent), z.array(item));
  return z.object({ totalItems: z.int().optional(), items });
}

export async function getChecked<Shape extends z.ZodType>(
  client: StudioClient,
  shape: Shape,
  path: string,
  query?: Query,
): Promise<z.output<Shape>> {
  return shaped(shape, `GET ${path}`, await client.get(path, query));
}

/** For what Steward can do without. Undefined if it is turned down or has another shape, but an outage is an error. */
export async function getIfOffered<Shape extends z.ZodType>(
  client: StudioClient,
  shape: Shape,
  path: string,
  query?: Query,
): Promise<z.output<Shape> | undefined> {
  try {
    return shape.safeParse(await client.get(path, query)).data;
  } catch (error) {
    if ([400, 403, 404, 405, 422, 501].includes(statusOf(error) ?? 0)) return undefined;
    throw error;
  }
}

/** Undefined if the server lacks it, or keeps it from this user. */
export async function unlessRefused<Answer>(asked: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await asked;
  } catch (error) {
    if (error instanceof StewardError && (error.code === 'not_found' || error.code === 'forbidden')) return undefined;
    throw error;
  }
}
