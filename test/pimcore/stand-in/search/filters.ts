import { badArgument } from '../answers.ts';
import { comparison } from './comparison.ts';
import { fullText } from './full-text.ts';
import { fieldIn } from './index-fields.ts';
import { compilePql } from './pql.ts';

function oneOf(values, read) {
  if (!Array.isArray(values)) throw badArgument('The filter needs a list');
  const wanted = new Set(values);
  return (element) => read(element).some((value) => wanted.has(value));
}

const WITHOUT_KEY = {
  'system.pql': (query, index, pim) => (query === '' ? () => true : compilePql(pim, index, query)),
  'system.fulltext': (search, index, pim) => fullText(pim, index, search),
  'system.id': (id) => (element) => element.id === id,
  'system.ids': (ids) => oneOf(ids, (element) => [element.id]),
  'system.tag': ({ tags, considerChildTags }, _, pim) => {
    if (!Array.isArray(tags)) throw badArgument('The tag filter needs a list of tags');
    const carried = (element) =>
      pim.indexedTags(element).flatMap((id) => (considerChildTags ? pim.tags.lineage(id) : id));
    return (element) => tags.every((id) => carried(element).includes(id));
  },
};

const containing = (text, field) => comparison(field, 'like', { value: text.includes('*') ? text : `*${text}*` });

const WITH_KEY = {
  'system.string': containing,
  'metadata.input': containing,
  'metadata.textarea': containing,
  'system.select': (values, field) => oneOf(values, field.read),
  'system.boolean': (values, field) => oneOf([values].flat(), (element) => [field.read(element)[0] ?? null]),
};

/** The tests that `columnFilters` ask for. A type that the server does not know filters nothing. */
export function columnTests(pim, index, columnFilters) {
  return columnFilters.flatMap(({ type, key, locale, filterValue }) => {
    if (type in WITHOUT_KEY) {
      if (columnFilters.filter((other) => other.type === type).length > 1) throw badArgument(`${type} is used twice`);
      return filterValue === undefined || filterValue === null ? [] : [WITHOUT_KEY[type](filterValue, index, pim)];
    }
    if (!(type in WITH_KEY)) return [];
    if (!key || filterValue === undefined) throw badArgument('The filter needs a key and a value');
    const field = fieldIn(index, locale ? `${key}.${locale}` : key);
    return [field ? WITH_KEY[type](filterValue, field) : () => false];
  });
}
