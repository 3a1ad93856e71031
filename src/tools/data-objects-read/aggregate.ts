import { z } from 'zod';
import { type CatalogReader, inBatches } from '../../catalog/catalog.ts';
import { elementsInOrder } from '../../catalog/elements.ts';
import { classesInScope } from '../../catalog/fields.ts';
import { parseSort } from '../../catalog/query.ts';
import type { CatalogElement, ResultSet } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { count } from '../../protocol/text.ts';
import type { AggregateResult } from '../../protocol/tool-results.ts';
import { type Group, Grouping, type GroupValue } from '../../results/grouping.ts';
import { parseMetric } from '../../results/metrics.ts';
import { soleClass } from '../../results/sole-class.ts';
import { fitting } from '../reading/shown-values.ts';
import { defineTool, type ToolContext } from '../tool.ts';

const MOST_GROUPS = 200;
const MOST_CHARACTERS = 15_000;

export const aggregateDataObjects = defineTool({
  name: 'aggregate_data_objects',
  description:
    'Counts, groups and sums ALL objects of a result set, exactly. Use it instead of calculating from a sample. ' +
    'To find duplicates, group by the fields that duplicates would share, with minCount 2. ' +
    'Gives the groups, largest first, and a resultId of their members.',
  input: z.object({
    resultId: z.string(),
    groupBy: z.array(z.string()).max(8).optional().describe('Field paths. Each member of a list is its own group.'),
    metrics: z
      .array(z.string())
      .max(20)
      .optional()
      .describe('Such as "sum(price)", "avg(price)", "min(year)", "max(year)". They skip empty values.'),
    minCount: z.int().min(0).optional().describe('Only groups of at least this many.'),
    sort: z.string().optional().describe('"count" or one of the metrics, with - before it to descend.'),
    limit: z.int().min(1).optional().describe('Only the first N groups.'),
  }),
  activity: 'Counting',
  async run({ resultId, groupBy = [], metrics = [], minCount = 0, sort, limit }, context) {
    const { catalog, results, user } = context;
    const set = await results.get(user, resultId, 'object');
    const classes = classesInScope(await catalog.classes(), set.className);
    // Every group has its count anyway.
    const measured = metrics.filter((name) => !/^count(\(\*?\))?$/i.test(name.trim()));
    const order = orderOf(sort, measured);
    const grouping = new Grouping({ classes, languages: catalog.languages }, groupBy, measured.map(parseMetric));
    let seen = 0;
    for await (const object of membersOf(set, grouping, context)) {
      grouping.add(object);
      seen += 1;
    }

    const notes: string[] = [];
    const large = [...grouping.groups.values()].filter((group) => group.count >= minCount);
    const blank = large.find(({ values }) => minCount > 1 && values.length && values.every((value) => value === null));
    if (blank) notes.push(`Left out: ${count(blank.count, 'object')} with no value to group by.`);
    const ranked = large.filter((group) => group !== blank).sort(order);
    const kept = ranked.slice(0, limit);
    if (kept.length < ranked.length) notes.push(`The limit kept ${kept.length} of ${count(ranked.length, 'group')}.`);
    const isWhole = kept.length === grouping.groups.size && seen === set.total;
    const members = isWhole ? set : await resultOf(new Set(kept), grouping, set, context);
    const groups = fitting(await describe(kept.slice(0, MOST_GROUPS), groupBy, catalog), MOST_CHARACTERS);
    if (groups.length < kept.length)
      notes.push(`These are the first ${groups.length} groups. Use sort or minCount for others.`);

    const model: AggregateResult = { resultId: members.id, total: members.total, groupCount: kept.length, groups };
    if (notes.length) model.note = notes.join(' ');
    const grouped = groupBy.length ? `: ${count(kept.length, 'group')}` : '';
    return { model, activity: `Counted ${count(seen, 'object')}${grouped}` };
  },
});

async function* membersOf(
  set: ResultSet,
  grouping: Grouping,
  { catalog, results, signal }: ToolContext,
): AsyncIterable<CatalogElement> {
  for await (const ids of results.batches(set)) {
    signal.throwIfAborted();
    yield* await elementsInOrder(catalog, ids, { withoutTags: !grouping.reads('tags') });
  }
}

function orderOf(sort: string | undefined, metrics: readonly string[]): (a: Group, b: Group) => number {
  const { path, descending } = parseSort(sort) ?? { path: 'count', descending: true };
  const index = metrics.indexOf(path);
  if (index < 0 && path !== 'count') {
    throw new StewardError(
      'bad_request',
      `sort must be one of ${['count', ...metrics].join(', ')}, with or without -.`,
    );
  }
  const figure = (group: Group) => (index < 0 ? group.count : (group.measures[index]?.value ?? null));
  return (first, second) => {
    const [a, b] = [figure(first), figure(second)];
    if (a === b) return 0;
    if (a === null || b === null) return a === null ? 1 : -1;
    return a < b === descending ? 1 : -1;
  };
}

/** The members of each group stand together, so that a table shows duplicates side by side. */
async function resultOf(
  kept: Set<Group>,
  grouping: Grouping,
  set: ResultSet,
  context: ToolContext,
): Promise<ResultSet> {
  const { catalog, results, user, chat } = context;
  const members = new Map([...kept].map((group): [Group, number[]] => [group, []]));
  for await (const object of membersOf(set, grouping, context)) {
    const group = grouping.groupsOf(object).find((candidate) => kept.has(candidate));
    if (group) members.get(group)?.push(object.id);
  }
  const ids = [...members.values()].flat();
  const source = { className: set.className ?? (await soleClass(catalog, ids)), filter: null, query: null, sort: null };
  return results.create({ user, chatId: chat?.id }, { elementType: 'object', ...source }, inBatches(ids));
}

async function describe(
  groups: readonly Group[],
  groupBy: readonly string[],
  catalog: CatalogReader,
): Promise<AggregateResult['groups']> {
  const related = groups.flatMap(({ values }) =>
    values.flatMap((value) => (value && typeof value === 'object' ? value.id : [])),
  );
  const titles = await catalog.titles(related);
  const label = (value: GroupValue = null) =>
    value && typeof value === 'object' ? (titles[value.id] ?? '(removed)') : value;
  return groups.map(({ values, count: size, measures }) => ({
    ...(groupBy.length && { values: Object.fromEntries(groupBy.map((path, index) => [path, label(values[index])])) }),
    count: size,
    ...(measures.length && { metrics: Object.fromEntries(measures.map(({ metric, value }) => [metric.name, value])) }),
    ...emptiesOf(size, measures),
  }));
}

/** Without this, an average of three prices beside a count of four would pass for the average of four. */
function emptiesOf(size: number, measures: Group['measures']): { empty?: Record<string, number> } {
  const gaps = measures.flatMap(({ metric, count: filled }) => (filled < size ? [[metric.path, size - filled]] : []));
  return gaps.length ? { empty: Object.fromEntries(gaps) } : {};
}
