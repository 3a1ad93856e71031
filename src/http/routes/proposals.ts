import { z } from 'zod';
import { AnyElementType, ElementLock, Reference } from '../../protocol/elements.ts';
import { listOf, PageQuery } from '../../protocol/list.ts';
import { Approval, HistoryList, Proposal, ProposalSource, ProposalStatus } from '../../protocol/proposals.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { IdParam, type Route, route } from '../route.ts';
import { reviewRoutes } from './review.ts';

const REASON_CHARACTERS = 5_000;
const WRITTEN: ProposalStatus[] = ['applying', 'applied', 'failed'];

export function proposalRoutes({ proposals, catalog }: ToolServices): Route[] {
  return [
    route({
      method: 'get',
      path: '/proposals',
      summary: "The user's proposals, newest first",
      right: 'read',
      query: PageQuery.extend({
        status: ProposalStatus.optional(),
        source: ProposalSource.optional(),
        chatId: z.string().optional(),
      }),
      answer: listOf(Proposal),
      async handle({ user, query: { status, source, chatId, ...page } }) {
        const list = await proposals.list(user, { status, source, chatId }, page);
        if (catalog.abilities.atomic) return list;
        // Work on such a catalogue takes long enough for a list to show its progress.
        const items = list.items.map((each) => (WRITTEN.includes(each.status) ? proposals.get(user, each.id) : each));
        return { ...list, items: await Promise.all(items) };
      },
    }),
    route({
      method: 'get',
      path: '/proposals/{id}',
      summary: 'One proposal',
      right: 'read',
      params: IdParam,
      answer: Proposal,
      handle: ({ user, params }) => proposals.get(user, params.id),
    }),
    ...reviewRoutes(proposals),
    route({
      method: 'post',
      path: '/proposals/{id}/approve',
      summary: 'Apply a pending proposal',
      right: 'write',
      params: IdParam,
      body: Approval,
      answer: Proposal,
      mayWait: 'A remote catalogue is being written to in the background.',
      async handle({ user, params, body, context }) {
        const proposal = await proposals.approve(user, params.id, body);
        return proposal.status === 'applying' ? context.json(proposal, 202) : proposal;
      },
    }),
    route({
      method: 'post',
      path: '/proposals/{id}/reject',
      summary: 'Reject a pending proposal',
      right: 'write',
      params: IdParam,
      body: z.object({ reason: z.string().max(REASON_CHARACTERS).nullish() }),
      answer: Proposal,
      handle: ({ user, params, body }) => proposals.reject(user, params.id, body.reason ?? undefined),
    }),
    route({
      method: 'post',
      path: '/proposals/{id}/undo',
      summary: 'Take back an applied proposal',
      right: 'write',
      params: IdParam,
      answer: Proposal,
      handle: ({ user, params }) => proposals.undo(user, params.id),
    }),
    route({
      method: 'get',
      path: '/history',
      summary: 'Every write to one element, newest first',
      right: 'read',
      query: PageQuery.extend({
        elementType: AnyElementType,
        elementId: z.coerce.number().int(),
        field: z.string().optional(),
      }),
      answer: HistoryList,
      handle: ({ query: { offset, limit, ...subject } }) => proposals.history(subject, { offset, limit }),
    }),
    route({
      method: 'get',
      path: '/references',
      summary: 'The elements that use one element',
      right: 'read',
      query: PageQuery.extend({ elementType: AnyElementType, elementId: z.coerce.number().int() }),
      answer: listOf(Reference),
      handle: ({ query: { elementType, elementId, ...page } }) => proposals.users({ elementType, id: elementId }, page),
    }),
    route({
      method: 'get',
      path: '/lock',
      summary: 'Why a remote catalogue would refuse to save one element now',
      right: 'read',
      query: z.object({ elementType: AnyElementType, elementId: z.coerce.number().int() }),
      answer: ElementLock,
      handle: async ({ query }) => ({
        reason: (await catalog.of(query.elementType).whyLocked?.(query.elementId)) ?? null,
      }),
    }),
  ];
}
