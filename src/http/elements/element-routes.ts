import type { User } from '../../access/user.ts';
import { elementList } from '../../catalog/element-list.ts';
import { relatedTitles } from '../../catalog/elements.ts';
import { parseQuery } from '../../catalog/query.ts';
import { requireAbility, requireOffered } from '../../catalog/withheld.ts';
import type { Draft } from '../../proposals/draft.ts';
import { applyOwn } from '../../proposals/four-eyes.ts';
import {
  type AnyElementType,
  EditedElement,
  ElementCreation,
  type ElementDetail,
  ElementEdit,
  Titles,
} from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { nounOf } from '../../protocol/labels.ts';
import { listOf } from '../../protocol/list.ts';
import { KIND_OF, Proposal } from '../../protocol/proposals.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { ElementIdParam, type Route, route } from '../route.ts';
import { editEntries, existing } from './edit-entries.ts';
import { ListQuery } from './queries.ts';
import { presented, type Resource } from './resource.ts';

/** Applies a person's own edit as a proposal, so that it has a history and can be undone. Null if nothing changed. */
export function applyEdit(
  { proposals }: ToolServices,
  user: User,
  elementType: AnyElementType,
  draft: Pick<Draft, 'entries' | 'schema' | 'summary'>,
): Promise<Proposal | null> {
  const origin = { user, source: 'editor' } as const;
  return applyOwn(proposals, { kind: KIND_OF[elementType], origin, onInvalid: 'fail', ...draft });
}

export async function detailOf(
  { catalog }: ToolServices,
  resource: Resource,
  id: number,
  withDeleted = false,
): Promise<ElementDetail> {
  const reader = catalog.of(resource.elementType);
  const element = await existing(reader, id, withDeleted);
  const [shown = element] = await presented(resource, catalog, [element]);
  return { ...shown, titles: await relatedTitles(reader, [element]) };
}

/** The usual routes of a type. It takes those that fit it, and writes the others itself. */
export function elementRoutes(
  services: ToolServices,
  resource: Resource,
): Record<'list' | 'read' | 'create' | 'edit' | 'remove', Route> {
  const { elementType, path, item } = resource;
  const catalog = services.catalog.of(elementType);
  const noun = nounOf(elementType);
  const one = { path: `${path}/{id}`, params: ElementIdParam, answer: item.extend({ titles: Titles }) };

  return {
    list: route({
      method: 'get',
      path,
      summary: `Find ${noun}s`,
      right: 'read',
      query: ListQuery,
      answer: listOf(item).extend({ titles: Titles }),
      async handle({ query }) {
        const found = await catalog.findElements({ ...parseQuery(query), folder: query.folder, ids: query.ids }, query);
        return elementList(catalog, { ...found, items: await presented(resource, catalog, found.items) }, query);
      },
    }),
    read: route({
      ...one,
      method: 'get',
      summary: `Read one ${noun}`,
      right: 'read',
      handle: ({ params }) => detailOf(services, resource, params.id),
    }),
    create: route({
      method: 'post',
      path,
      summary: `Create one ${noun}`,
      right: 'write',
      mayWait: true,
      guard: () => requireOffered(catalog, 'create'),
      body: ElementCreation,
      status: 201,
      answer: one.answer,
      async handle({ body, user }) {
        const names = (await catalog.classes()).map(({ name }) => name);
        const className = body.className ?? (names.length === 1 ? names[0] : undefined);
        if (!className) throw new StewardError('bad_request', `Give a \`className\`: one of ${names.join(', ')}.`);
        const entry = { op: 'create', elementType, className, values: body.data } as const;
        const proposal = await applyEdit(services, user, elementType, { entries: [[entry]] });
        const { items } = await services.proposals.changes(user, proposal?.id ?? '', { offset: 0, limit: 1 });
        return detailOf(services, resource, items[0]?.elementId ?? 0);
      },
    }),
    edit: route({
      ...one,
      method: 'patch',
      summary: `Edit one ${noun}`,
      right: 'write',
      mayWait: true,
      guard: () => requireOffered(catalog, 'edit'),
      body: ElementEdit,
      answer: one.answer.extend({ proposalId: EditedElement.shape.proposalId }),
      async handle({ params, body, user }) {
        const entries = editEntries(catalog, params.id, body);
        const proposalId = (await applyEdit(services, user, elementType, { entries }))?.id;
        return { ...(await detailOf(services, resource, params.id, body.data.deleted === true)), proposalId };
      },
    }),
    remove: route({
      ...one,
      method: 'delete',
      summary: `Delete one ${noun}. Undoing the answered proposal restores it`,
      right: 'write',
      mayWait: true,
      guard: () => requireAbility(catalog, 'delete'),
      answer: Proposal,
      async handle({ params, user }) {
        const entries = editEntries(catalog, params.id, { data: { deleted: true } });
        return (await applyEdit(services, user, elementType, { entries })) as Proposal;
      },
    }),
  };
}
