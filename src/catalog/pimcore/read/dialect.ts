import { statusOf } from '../client/failures.ts';
import type { Source } from './source.ts';

type Server = Pick<Source, 'client' | 'memory'>;

/** Undefined if Pimcore answers with an error. Being out of reach is no answer. */
export async function tried<Answer>(asked: Promise<Answer>): Promise<{ answer: Answer } | undefined> {
  try {
    return { answer: await asked };
  } catch (error) {
    if ((statusOf(error) ?? Number.POSITIVE_INFINITY) <= 501) return undefined;
    throw error;
  }
}

/**
 * Whether the search index is laid out as in Pimcore's source: it has a field that only that names, and refuses one that
 * it lacks. Any other server is asked only what the API's manual describes, and Steward does the rest itself.
 */
export function hasKnownIndex({ client, memory }: Server): Promise<boolean> {
  const takes = (field: string): Promise<unknown> =>
    tried(client.get('/data-objects/tree', { page: 1, pageSize: 1, pqlQuery: `system_fields.${field} < 0` }));
  return memory.features.get('index', async () =>
    Boolean((await takes('pathLevel')) && !(await takes('stewardProbe'))),
  );
}
