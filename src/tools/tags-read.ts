import { z } from 'zod';
import { allElements, withUses } from '../catalog/elements.ts';
import { ElementType } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import { didYouMean } from '../protocol/nearest.ts';
import { count, cut, fold } from '../protocol/text.ts';
import type { ListTagsResult } from '../protocol/tool-results.ts';
import { fitting } from './reading/shown-values.ts';
import { defineTool, type Tool } from './tool.ts';

const MOST_TAGS = 200;
const MOST_CHARACTERS = 18_000;

const listTags = defineTool({
  name: 'list_tags',
  description:
    'Lists tags by path, with how many objects, assets and documents have each. To find those, search with the ' +
    'filter tags = "/Sale", or tags LIKE "/Sale/*" for the tags below it.',
  activity: 'Reading the tags',
  input: z.object({
    query: z.string().optional().describe('Only paths that contain this text.'),
    offset: z.int().min(0).optional(),
  }),
  async run({ query = '', offset = 0 }, { catalog }) {
    const all = await allElements(catalog.of('tag'), { sort: { path: 'path', descending: false } });
    const wanted = fold(query.trim());
    const matches = all.filter(({ path }) => fold(path).includes(wanted));
    const page = await withUses(catalog, matches.slice(offset, offset + MOST_TAGS));
    const items = fitting(
      page.map(({ path, uses }) => ({
        path,
        ...Object.fromEntries(Object.entries(uses).flatMap(([type, n]) => (n ? [[`${type}s`, n]] : []))),
      })),
      MOST_CHARACTERS,
    );
    const next = offset + items.length;
    const others = didYouMean(
      query,
      all.map(({ path }) => path),
    );
    const note = matches.length
      ? next < matches.length && `For more, call again with offset ${next}, or give a query.`
      : `No tag matches. ${others} Tagging can also create a new one.`;
    return {
      model: { total: matches.length, items, ...(note && { note }) } satisfies ListTagsResult,
      activity: `Listed ${count(matches.length, 'tag')}`,
    };
  },
});

const getElementTags = defineTool({
  name: 'get_element_tags',
  description: 'Gives the tags of one object, asset or document.',
  activity: 'Reading tags',
  input: z.object({ elementType: ElementType, elementId: z.int() }),
  async run({ elementType, elementId }, { catalog }) {
    const element = (await catalog.of(elementType).getElements([elementId])).get(elementId);
    if (!element) {
      throw new StewardError(
        'not_found',
        `There is no ${elementType} with the id ${elementId}. Use one that a search gave.`,
      );
    }
    const { title, tags } = element;
    return { model: { elementType, elementId, title, tags }, activity: `Read the tags of ${cut(title, 60)}` };
  },
});

export const TAGS_READ: Tool[] = [listTags, getElementTags];
