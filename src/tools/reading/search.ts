import { z } from 'zod';
import { inBatches } from '../../catalog/catalog.ts';
import { classesInScope, findFieldAcross } from '../../catalog/fields.ts';
import { nearestValues } from '../../catalog/nearest-values.ts';
import { parseQuery } from '../../catalog/query.ts';
import type { ElementType, ResultSet } from '../../protocol/elements.ts';
import { count } from '../../protocol/text.ts';
import type { SearchResult } from '../../protocol/tool-results.ts';
import { soleClass } from '../../results/sole-class.ts';
import type { ToolContext, ToolOutput } from '../tool.ts';
import { pluralOf } from './class-names.ts';
import { sampleResult } from './sample.ts';

export const SEARCH_INPUT = z.object({
  query: z.string().optional().describe('Words that must all occur in the text fields. Case and accents are ignored.'),
  pqlFilter: z.string().optional(),
  sort: z.string().optional().describe('A field path, with - before it to descend: "-price".'),
  limit: z.int().min(1).optional().describe('Keeps only the first N matches, as for "the ten newest". Else omit it.'),
  fields: z.array(z.string()).optional().describe('Field paths for the sample, such as "price" or "name.de".'),
});

type Search = Omit<z.output<typeof SEARCH_INPUT>, 'fields'> & { className?: string | undefined; ids?: number[] };

/** Stores the matches as a result set. `matches` also counts those past the limit. */
export async function storeMatches(
  elementType: ElementType,
  { pqlFilter, limit = Infinity, ids: among, ...input }: Search,
  { results, user, chat, ...context }: ToolContext,
): Promise<{ set: ResultSet; matches: number }> {
  const catalog = context.catalog.of(elementType);
  const query = { ...parseQuery({ ...input, filter: pqlFilter }), ids: among };
  const ids: number[] = [];
  let matches = 0;
  for await (const batch of catalog.findIds(query)) {
    ids.push(...batch.slice(0, limit - ids.length));
    matches += batch.length;
  }
  const source = {
    elementType,
    className: query.className ?? (await soleClass(catalog, ids)),
    filter: pqlFilter?.trim() || null,
    query: input.query?.trim() || null,
    sort: input.sort?.trim() || null,
  };
  return { set: await results.create({ user, chatId: chat?.id }, source, inBatches(ids)), matches };
}

/** Stores the matches as a result set, and samples it. */
export async function searchElements(
  elementType: ElementType,
  { fields = [], ...input }: z.output<typeof SEARCH_INPUT> & { className?: string | undefined },
  context: ToolContext,
): Promise<Omit<ToolOutput, 'model'> & { model: SearchResult }> {
  const { user, signal } = context;
  const catalog = context.catalog.of(elementType);
  const query = parseQuery({ ...input, filter: input.pqlFilter });
  const scope = classesInScope(await catalog.classes(), query.className);
  for (const path of fields) findFieldAcross(scope, path, catalog.languages);

  const { set, matches } = await storeMatches(elementType, input, context);
  const model = await sampleResult(context, user, set.id, undefined, fields);
  if (matches > set.total) {
    model.note = `${count(matches, elementType)} matched. The limit kept the first ${set.total}, and the resultId stands for those.`;
  }
  if (!matches) {
    const near = query.filter ? await nearestValues(catalog, query.className, query.filter, signal) : {};
    if (Object.keys(near).length) model.nearestValues = near;
    const hasWords = set.query?.includes(' ');
    const advice = hasWords ? 'Every word of the query must occur: try fewer.' : 'All conditions must hold together.';
    model.note = `Nothing matched. ${advice}${elementType === 'object' ? ' get_class_definition lists the stored values.' : ''}`;
  }
  const whole = elementType === 'object' ? 'the catalogue' : `${elementType}s`;
  const searched = query.className && scope[0] ? pluralOf(scope[0]) : whole;
  return { model, activity: `Searched ${searched}: ${matches ? matches.toLocaleString('en-US') : 'none'} found` };
}
