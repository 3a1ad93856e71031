import type { ClassSummary, Folder } from '../../src/protocol/classes.ts';
import type {
  AnyElementRef,
  AnyElementType,
  EditedElement,
  ElementCreation,
  ElementDetail,
  ElementEdit,
  ElementList,
  ElementLock,
  Reference,
  ResultPage,
} from '../../src/protocol/elements.ts';
import { LIMITS } from '../../src/protocol/limits.ts';
import type { List, Page } from '../../src/protocol/list.ts';
import type { HistoryList, Proposal } from '../../src/protocol/proposals.ts';
import { api } from './api.ts';

export interface ElementsQuery extends Partial<Page> {
  /** By default, objects. */
  elementType?: AnyElementType;
  className?: string;
  folder?: string;
  ids?: readonly number[];
  filter?: string;
  query?: string;
  sort?: string;
  fields?: readonly string[];
}

interface ResultQuery extends Partial<Page> {
  id: string;
  search?: string;
  sort?: string;
  fields?: readonly string[];
}

/** Arrays are joined by commas, and what is blank is left out. */
export function paramsOf(query: object): Record<string, string> {
  const given = Object.entries(query).map(([name, value]) => [name, String(value ?? '')]);
  return Object.fromEntries(given.filter(([, value]) => value !== ''));
}

const pathOf = ({ elementType, id }: AnyElementRef): string => `/${elementType}s/${id}`;

const catalogueApi = api.injectEndpoints({
  endpoints: (build) => ({
    classes: build.query<List<ClassSummary>, AnyElementType>({
      query: (elementType) => ({ url: '/classes', params: { elementType, limit: LIMITS.pageSize } }),
      providesTags: ['Element'],
    }),
    folders: build.query<List<Folder>, Pick<ElementsQuery, 'elementType' | 'className'>>({
      // A tree needs all pages: with a folder for each product there are thousands.
      async queryFn(query, _api, _options, send) {
        const items: Folder[] = [];
        for (;;) {
          const params = paramsOf({ ...query, offset: items.length, limit: LIMITS.pageSize });
          const { data, error } = await send({ url: '/folders', params });
          if (error) return { error };
          const page = data as List<Folder>;
          items.push(...page.items);
          if (items.length >= page.total || !page.items.length) return { data: { total: items.length, items } };
        }
      },
      providesTags: ['Element'],
    }),
    elements: build.query<ElementList, ElementsQuery>({
      query: ({ elementType = 'object', ...query }) => ({ url: `/${elementType}s`, params: paramsOf(query) }),
      providesTags: ['Element'],
    }),
    element: build.query<ElementDetail, AnyElementRef>({
      query: pathOf,
      serializeQueryArgs: ({ queryArgs }) => pathOf(queryArgs),
      providesTags: ['Element'],
    }),
    references: build.query<List<Reference>, AnyElementRef & Partial<Page>>({
      query: ({ id, elementType, offset, limit }) => ({
        url: '/references',
        params: { elementType, elementId: id, offset, limit },
      }),
      providesTags: ['Element'],
    }),
    lock: build.query<ElementLock, AnyElementRef>({
      query: ({ id, elementType }) => ({ url: '/lock', params: { elementType, elementId: id } }),
      providesTags: ['Element'],
    }),
    result: build.query<ResultPage, ResultQuery>({
      query: ({ id, ...query }) => ({ url: `/results/${encodeURIComponent(id)}`, params: paramsOf(query) }),
      providesTags: ['Element'],
    }),
    history: build.query<HistoryList, AnyElementRef & Page>({
      query: ({ id, ...query }) => ({ url: '/history', params: { ...query, elementId: id } }),
      providesTags: ['Element'],
    }),
    createElement: build.mutation<ElementDetail | null, ElementCreation & { elementType: AnyElementType }>({
      query: ({ elementType, ...body }) => ({ url: `/${elementType}s`, method: 'POST', body }),
      invalidatesTags: (_created, error) => (error ? [] : ['Element', 'Proposal']),
    }),
    editElement: build.mutation<EditedElement | null, ElementEdit & AnyElementRef>({
      query: ({ data, expected, ...element }) => ({ url: pathOf(element), method: 'PATCH', body: { data, expected } }),
      invalidatesTags: ['Element', 'Proposal'],
      // The form drops its edits on success, and must not show the old values until the refetch arrives.
      async onQueryStarted(element, { dispatch, queryFulfilled }): Promise<void> {
        const saved = (await queryFulfilled.catch(() => undefined))?.data;
        if (saved) dispatch(catalogueApi.util.updateQueryData('element', element, () => saved));
      },
    }),
    deleteElement: build.mutation<Proposal | null, AnyElementRef>({
      query: (element) => ({ url: pathOf(element), method: 'DELETE' }),
      invalidatesTags: ['Element', 'Proposal'],
    }),
  }),
});

export const {
  useClassesQuery,
  useFoldersQuery,
  useElementsQuery,
  useElementQuery,
  useLockQuery,
  useReferencesQuery,
  useResultQuery,
  useHistoryQuery,
  useCreateElementMutation,
  useEditElementMutation,
  useDeleteElementMutation,
} = catalogueApi;
