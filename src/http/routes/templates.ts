import { z } from 'zod';
import { requireAbility } from '../../catalog/withheld.ts';
import { CatalogElement } from '../../protocol/elements.ts';
import { Preview, PreviewRequest } from '../../protocol/previews.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { elementRoutes } from '../elements/element-routes.ts';
import type { Resource } from '../elements/resource.ts';
import { type Route, route } from '../route.ts';

const TEMPLATES: Resource = {
  elementType: 'template',
  path: '/templates',
  item: CatalogElement.extend({ slug: z.string(), label: z.string() }),
  present: (_, templates) => templates.map((each) => ({ ...each, slug: each.key, label: each.title })),
};

export function templateRoutes(services: ToolServices): Route[] {
  return [
    ...Object.values(elementRoutes(services, TEMPLATES)),
    route({
      method: 'post',
      path: '/previews',
      summary: 'Render a document or a template. Nothing is stored',
      right: 'read',
      guard: () => requireAbility(services.catalog, 'templates'),
      body: PreviewRequest,
      answer: Preview,
      handle: ({ body, user }) => services.proposals.preview(user, body),
    }),
  ];
}
