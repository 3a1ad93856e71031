import { LIMITS } from '../../src/protocol/limits.ts';
import type { List, Page } from '../../src/protocol/list.ts';
import type {
  Approval,
  ChangeEdit,
  ChangeFilter,
  ChangeList,
  LeftOutRow,
  Proposal,
  ProposalSource,
  ProposalStatus,
} from '../../src/protocol/proposals.ts';
import { api } from './api.ts';

export type Decision =
  | { action: 'approve'; body: Approval }
  | { action: 'reject'; body: { reason?: string } }
  | { action: 'undo'; body?: undefined };

export const pathOf = (id: string): string => `/proposals/${encodeURIComponent(id)}`;

/** Puts the proposal that a mutation answers with on screen, before it is fetched again. */
export async function showAnswer(
  { id }: { id: string },
  { dispatch, queryFulfilled }: { dispatch(action: unknown): unknown; queryFulfilled: Promise<{ data: Proposal }> },
): Promise<void> {
  const proposal = (await queryFulfilled.catch(() => undefined))?.data;
  if (proposal) dispatch(proposalsApi.util.updateQueryData('proposal', id, () => proposal));
}

const proposalsApi = api.injectEndpoints({
  endpoints: (build) => ({
    proposal: build.query<Proposal, string>({
      query: pathOf,
      providesTags: (_proposal, _error, id) => [{ type: 'Proposal', id }],
      // No event says that a proposal was refined: its successor's arrival does.
      async onQueryStarted(_id, { dispatch, queryFulfilled }) {
        const proposal = (await queryFulfilled.catch(() => undefined))?.data;
        if (proposal?.replaces && proposal.status === 'pending') {
          dispatch(api.util.invalidateTags([{ type: 'Proposal', id: proposal.replaces }]));
        }
      },
    }),
    proposals: build.query<
      List<Proposal>,
      Page & { status?: ProposalStatus | undefined; source?: ProposalSource | undefined }
    >({
      query: (params) => ({ url: '/proposals', params }),
      providesTags: ['Proposal'],
    }),
    proposalChanges: build.query<ChangeList, Page & { id: string; only?: ChangeFilter | undefined }>({
      query: ({ id, ...params }) => ({ url: `${pathOf(id)}/changes`, params }),
      providesTags: (_changes, _error, { id }) => [{ type: 'Proposal', id }, 'Element'],
    }),
    leftOutRows: build.query<List<LeftOutRow>, Page & { id: string }>({
      query: ({ id, ...params }) => ({ url: `${pathOf(id)}/left-out`, params }),
    }),
    decideProposal: build.mutation<Proposal, Decision & { id: string }>({
      query: ({ id, action, body = {} }) => ({ url: `${pathOf(id)}/${action}`, method: 'POST', body }),
      // A refusal invalidates too: it means that what is on screen is out of date.
      invalidatesTags: ['Proposal', 'Element'],
      onQueryStarted: showAnswer,
    }),
    reviewers: build.query<List<{ name: string }>, void>({
      query: () => ({ url: '/reviewers', params: { limit: LIMITS.pageSize } }),
    }),
    handOver: build.mutation<Proposal, { id: string; reviewer: string | null }>({
      query: ({ id, reviewer }) => ({ url: pathOf(id), method: 'PATCH', body: { reviewer } }),
      invalidatesTags: ['Proposal'],
      onQueryStarted: showAnswer,
    }),
    amendChange: build.mutation<Proposal, ChangeEdit & { id: string; changeId: string }>({
      query: ({ id, changeId, ...body }) => ({
        url: `${pathOf(id)}/changes/${encodeURIComponent(changeId)}`,
        method: 'PATCH',
        body,
      }),
      invalidatesTags: (_proposal, _error, { id }) => [{ type: 'Proposal', id }],
      onQueryStarted: showAnswer,
    }),
    refineProposal: build.mutation<unknown, { id: string; feedback: string }>({
      query: ({ id, feedback }) => ({ url: `${pathOf(id)}/refine`, method: 'POST', body: { feedback } }),
      invalidatesTags: (_answer, error, { id }) => (error ? [{ type: 'Proposal', id }] : []),
    }),
  }),
});

export const {
  useProposalQuery,
  useLazyProposalQuery,
  useProposalsQuery,
  useReviewersQuery,
  useHandOverMutation,
  useAmendChangeMutation,
  useProposalChangesQuery,
  useLeftOutRowsQuery,
  useDecideProposalMutation,
  useRefineProposalMutation,
} = proposalsApi;
