import { z } from 'zod';
import { elementsInOrder, relatedTitles } from '../../catalog/elements.ts';
import { findFieldAcross } from '../../catalog/fields.ts';
import type { ClassDefinition } from '../../protocol/classes.ts';
import { spokenPath } from '../../protocol/editable-paths.ts';
import type { CatalogElement, ElementType } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { splitPath } from '../../protocol/field-path.ts';
import { sourceLink } from '../../protocol/links.ts';
import type { HistoryEntry } from '../../protocol/proposals.ts';
import { count, cut } from '../../protocol/text.ts';
import type { ToolContext, ToolOutput } from '../tool.ts';
import { fitting, inheritedIn, type Manner, shownValue, shownValues } from './shown-values.ts';

export const MOST_READ = 50;
const MOST_HISTORY = 20;
const MOST_CHARACTERS = 18_000;

export const READ_INPUT = z.object({
  ids: z.array(z.int()).optional(),
  resultId: z.string().optional(),
  fields: z.array(z.string()).optional().describe('Only these field paths.'),
  languages: z.array(z.string()).optional().describe('Only these languages.'),
  history: z.boolean().optional(),
});

/** Whole elements for a model: as many as fit, with values keyed by field path. */
export async function readElements(
  elementType: ElementType,
  { fields = [], history, ...input }: z.output<typeof READ_INPUT>,
  context: ToolContext,
  /** For a type that shows its values in a form of its own. */
  valuesOf?: (element: CatalogElement, manner: Manner) => object,
): Promise<ToolOutput> {
  const catalog = context.catalog.of(elementType);
  const languages = chosenLanguages(input.languages, catalog.languages);
  const { ids, total } = await chosenIds(elementType, input, context);
  const objects = await elementsInOrder(catalog, ids);
  const missing = ids.filter((id) => !objects.some((object) => object.id === id));
  if (missing.length && !objects.length) {
    throw new StewardError(
      'not_found',
      `There is no ${elementType} with the id ${missing.join(', ')}. Use ids that a search gave.`,
    );
  }
  const classes = (await catalog.classes()).filter(({ name }) => objects.some(({ className }) => className === name));
  if (objects.length) for (const path of fields) findFieldAcross(classes, path, catalog.languages);

  const titles = await relatedTitles(catalog, objects);
  const manner = { languages, titles, longestText: MOST_CHARACTERS - 2_000, mostMembers: 200, plain: false };
  const all = [];
  for (const object of objects) {
    const { id, key, className, path, title, published, tags, creationDate, modificationDate } = object;
    const link = sourceLink(catalog.abilities, object);
    const about = {
      id,
      key,
      className,
      path,
      title,
      published,
      ...(tags.length > 0 && { tags }),
      creationDate,
      modificationDate,
      ...(link && { link }),
    };
    const definition = classes.find(({ name }) => name === object.className);
    const paths = fields.length ? fields : (definition?.fields.map(({ name }) => name) ?? []);
    const values = valuesOf?.(object, manner) ?? { data: shownValues(object, definition, paths, manner) };
    all.push({
      ...about,
      ...values,
      ...inheritedIn(object, paths, languages),
      ...(history && (await historyOf(object, definition, fields, manner, context))),
    });
  }
  const items = fitting(all, MOST_CHARACTERS);
  const rest = total - items.length - missing.length;
  const note = `${count(rest, `more ${elementType}`)} did not fit. Ask for fewer fields, or for the others by id.`;
  const what = items.length === 1 ? cut(items[0]?.title ?? '', 60) : count(items.length, elementType);
  return {
    model: { items, ...(missing.length && { missing }), ...(rest && { note }) },
    activity: `Read ${history ? 'the history of ' : ''}${what}`,
  };
}

function chosenLanguages(given: string[] | undefined, all: readonly string[]): readonly string[] {
  const unknown = given?.find((language) => !all.includes(language));
  if (unknown === undefined) return given?.length ? given : all;
  throw new StewardError(
    'bad_request',
    `There is no language \`${cut(unknown, 40)}\`. The languages are ${all.join(', ')}.`,
  );
}

async function chosenIds(
  elementType: ElementType,
  { ids, resultId }: { ids?: number[]; resultId?: string },
  { results, user }: ToolContext,
): Promise<{ ids: number[]; total: number }> {
  const distinct = [...new Set(ids)];
  if (distinct.length) return { ids: distinct.slice(0, MOST_READ), total: distinct.length };
  if (!resultId) throw new StewardError('bad_request', 'Give `ids` or a `resultId`.');
  const set = await results.get(user, resultId, elementType);
  return { ids: await results.ids(set, { offset: 0, limit: MOST_READ }), total: set.total };
}

async function historyOf(
  { elementType, id: elementId }: CatalogElement,
  definition: ClassDefinition | undefined,
  fields: readonly string[],
  manner: Manner,
  { proposals }: ToolContext,
): Promise<{ history: object[]; historyTotal: number }> {
  const fieldAt = (path: string) => definition?.fields.find(({ name }) => name === splitPath(path).name);
  // Asking for one path reaches changes that are older than the latest few of the whole object.
  const [only, second] = fields;
  const isOnePath = only !== undefined && second === undefined && (only.includes('.') || !fieldAt(only)?.localized);
  const of = { elementType, elementId, field: isOnePath ? only : undefined };
  const { items, total, titles } = await proposals.history(of, { offset: 0, limit: MOST_HISTORY });
  const brief = { ...manner, titles, longestText: 200, mostMembers: 10, plain: true };
  const history = items.map(({ at, user, action, field, before, after, source, summary, agentName, proposalId }) => {
    const shown = (value: HistoryEntry['before']): unknown =>
      value === null || (typeof value === 'object' && !Array.isArray(value))
        ? null
        : shownValue(value, fieldAt(field ?? ''), brief);
    const change = field !== null && {
      field: spokenPath(elementType, field),
      before: shown(before),
      after: shown(after),
    };
    return {
      at,
      user,
      action,
      ...change,
      source,
      ...(agentName && { agentName }),
      summary: cut(summary, 200),
      proposalId,
    };
  });
  return { history, historyTotal: total };
}
