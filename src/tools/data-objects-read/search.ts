import { z } from 'zod';
import { SEARCH_INPUT, searchElements } from '../reading/search.ts';
import { defineTool } from '../tool.ts';

const DESCRIPTION = `Finds data objects. Gives a resultId that stands for ALL matches, their total, and a sample of at most 20. \
Pass the resultId on to show, aggregate or change them. Samples cut long text and strip HTML: read an object with \
get_data_object before you judge or rewrite its text.
PQL: comparisons (= != < <= > >= LIKE, NOT LIKE, IN) joined by AND, OR, NOT and parentheses. Quote text and dates. \
= is exact, and on a list matches any member. LIKE ignores case, with the wildcards * and ?. != also matches empty values. \
Every object has id, key, path, folder, published, tags, creationDate and modificationDate. A relation's filterPath, in the class definition, can end in any field of the related class. Examples:
colors = "red" AND price < 20000
description.de = EMPTY AND name.en LIKE "*sport*"
maker:Manufacturer.name IN ("Fiat", "Lancia")
tags = "/Sale" AND published = false AND modificationDate >= "2024-01-31"`;

export const searchDataObjects = defineTool({
  name: 'search_data_objects',
  description: DESCRIPTION,
  input: z.object({
    className: z.string().optional().describe('Without it, all classes are searched.'),
    ...SEARCH_INPUT.shape,
  }),
  activity: 'Searching the catalogue',
  run: (input, context) => searchElements('object', input, context),
});
