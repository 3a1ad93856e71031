import { searchFailed, validate } from '../answers.ts';
import { may } from '../rights.ts';
import { fieldIn } from './index-fields.ts';

const isPositive = (number) => Number.isInteger(number) && number > 0;

export function pagingIn(query) {
  const paging = { page: Number(query.page), pageSize: Number(query.pageSize) };
  validate({ page: isPositive(paging.page), pageSize: isPositive(paging.pageSize) });
  return paging;
}

/** One page, which must end within the search engine's window. The total counts past it. */
export function pageOf(pim, found, { page, pageSize }, show) {
  validate({ page: isPositive(page), pageSize: isPositive(pageSize) });
  if (page * pageSize > pim.window) throw searchFailed(`the result window ends at ${pim.window}`);
  return { totalItems: found.length, items: found.slice((page - 1) * pageSize, page * pageSize).map(show) };
}

export const matching = (pim, user, index, tests) =>
  index.elements().filter((element) => tests.every((test) => test(element)) && may(pim, user, element, 'view'));

/** Elements without a value come last in either direction. Ties come newest first, which no client should rely on. */
export function sorted(index, elements, sorts) {
  const orders = sorts.map(({ key = 'id', locale, direction = 'asc' }) => {
    const field = fieldIn(index, locale ? `${key}.${locale}` : key);
    if (!field || field.type === 'group') throw searchFailed(`there is no mapping to sort on ${key}`);
    return { field, sign: direction.toLowerCase() === 'desc' ? -1 : 1 };
  });
  const keyOf = (element, { field }) => {
    const [value] = field.read(element);
    return field.type === 'text' ? value?.toLowerCase() : value;
  };
  const rows = elements.map((element) => ({ element, keys: orders.map((order) => keyOf(element, order)) }));
  rows.sort((left, right) => {
    const at = left.keys.findIndex((key, position) => key !== right.keys[position]);
    if (at < 0) return right.element.id - left.element.id;
    const [a, b] = [left.keys[at], right.keys[at]];
    if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
    return a < b ? -orders[at].sign : orders[at].sign;
  });
  return rows.map(({ element }) => element);
}
