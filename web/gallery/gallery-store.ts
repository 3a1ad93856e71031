import { configureStore, isPending, isRejected, type Middleware } from '@reduxjs/toolkit';
import { readPath } from '../../src/protocol/field-path.ts';
import type { List, Page } from '../../src/protocol/list.ts';
import type { Change, ChangeFilter, ChangeSelection } from '../../src/protocol/proposals.ts';
import { toRuns } from '../../src/protocol/runs.ts';
import { api } from '../api/api.ts';
import { AGENTS, LAMP, LAMPS, PHOTO, PHOTOS, TITLES } from './catalogue-fixtures.ts';
import { DOCUMENT_PROPOSALS, PAGE } from './document-fixtures.ts';
import { ASSET_PROPOSALS, PROPOSALS } from './proposal-fixtures.ts';
import { TAG_PROPOSALS } from './tag-fixtures.ts';
import { TEMPLATE_PROPOSALS } from './template-fixtures.ts';

type Query = Partial<Page> & {
  id?: string | number;
  ids?: number[];
  elementType?: string;
  only?: ChangeFilter;
  selection?: ChangeSelection;
  numbers?: string;
  search?: string;
  sort?: string;
};

const FILTERS: Record<ChangeFilter, (change: Change) => unknown> = {
  conflicts: ({ conflict }) => conflict,
  warnings: ({ warning }) => warning,
  excluded: ({ included }) => !included,
  edited: ({ edited }) => edited,
  skipped: ({ outcome }) => outcome === 'skipped',
  failed: ({ outcome }) => outcome === 'failed',
  kept: ({ outcome }) => outcome === 'kept',
};

function page<Item>(items: Item[], { offset = 0, limit = 50 }: Query): List<Item> & { titles: typeof TITLES } {
  return { total: items.length, items: items.slice(offset, offset + limit), titles: TITLES };
}

function result({ id, search = '', sort = 'id', ...range }: Query): object {
  const members = id === 'empty' ? [] : id === 'assets' ? PHOTOS : LAMPS;
  const { elementType, className } = members[0] ?? { elementType: 'object', className: LAMP.name };
  const { compare } = new Intl.Collator('en', { numeric: true });
  const [sign, path] = sort.startsWith('-') ? [-1, sort.slice(1)] : [1, sort];
  const found = members
    .filter(({ title }) => title.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => sign * compare(String(readPath(a, path)), String(readPath(b, path))));
  const made = { className, filter: id === 'assets' ? null : 'price > 50', query: null, sort: null };
  return { ...page(found, range), resultSet: { id, elementType, total: members.length, ...made } };
}

const fixtureOf = ({ id }: Query) =>
  [...PROPOSALS, ...ASSET_PROPOSALS, ...DOCUMENT_PROPOSALS, ...TAG_PROPOSALS, ...TEMPLATE_PROPOSALS].find(
    ({ proposal }) => proposal.id === id,
  );

/** By the name of the endpoint. */
const ANSWERS: Record<string, (query: Query) => unknown> = {
  reviewers: () => ({ total: 0, items: [] }),
  session: () => ({
    user: { id: 'local', name: 'local', role: 'admin' },
    login: null,
    approval: 'self',
    languages: ['en', 'de'],
    personalization: true,
    abilities: { atomic: true, withheld: {} },
    version: '',
  }),
  agents: () => page(AGENTS, {}),
  classes: ({ id }) => page([id === 'asset' ? PHOTO : id === 'document' ? PAGE : LAMP], {}),
  element: ({ id }) => LAMPS.filter((lamp) => lamp.id === id).map((lamp) => ({ ...lamp, titles: TITLES }))[0],
  elements: (query) =>
    page(
      (query.elementType === 'asset' ? PHOTOS : LAMPS).filter(({ id }) => query.ids?.includes(id) ?? true),
      query,
    ),
  result,
  references: (query) => page(LAMPS.slice(0, 3), query),
  proposal: (query) => fixtureOf(query)?.proposal,
  proposalChanges: (query) =>
    page(fixtureOf(query)?.changes.filter(query.only ? FILTERS[query.only] : Boolean) ?? [], query),
  changeNumbers({ selection = {}, ...query }) {
    const matches = selection.only ? FILTERS[selection.only] : Boolean;
    const numbers = fixtureOf(query)?.changes.flatMap((change, index) => (matches(change) ? index : [])) ?? [];
    return { total: numbers.length, runs: toRuns(numbers), selection };
  },
  numberedChanges: ({ numbers = '', ...query }) =>
    page(
      numbers.split(',').flatMap((number) => fixtureOf(query)?.changes[Number(number)] ?? []),
      query,
    ),
  leftOutRows: (query) => page(fixtureOf(query)?.leftOut ?? [], query),
};

/**
 * Stops each request before it is sent, and turns a query's failure into its fixture. The id `loading` is never
 * answered, `broken` fails, and `gone` is not found.
 */
const answerFromFixtures: Middleware = () => (next) => (action) => {
  if (isPending(action)) {
    next(action);
    throw new Error('The gallery changes nothing.');
  }
  if (!isRejected(action) || action.meta.condition) return next(action);
  const { endpointName, originalArgs } = action.meta.arg as { endpointName: string; originalArgs: unknown };
  const query = (typeof originalArgs === 'object' ? originalArgs : { id: originalArgs }) as Query;
  if (query.id === 'loading') return action;
  const refuse = (code: string, message: string): unknown =>
    next({ ...action, payload: { status: 400, data: { error: { code, message } } } });
  if (query.id === 'broken') return refuse('storage', 'The database could not be read.');
  if (!ANSWERS[endpointName]) return next(action);
  const payload = query.id === 'gone' ? undefined : ANSWERS[endpointName](query);
  if (!payload) return refuse('not_found', 'This no longer exists.');
  const meta = { ...action.meta, requestStatus: 'fulfilled', fulfilledTimeStamp: Date.now() };
  return next({ type: action.type.replace(/rejected$/, 'fulfilled'), payload, meta });
};

export const galleryStore = configureStore({
  reducer: { [api.reducerPath]: api.reducer },
  middleware: (defaults) => defaults().concat(answerFromFixtures, api.middleware),
});
