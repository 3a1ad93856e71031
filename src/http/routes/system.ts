import { z } from 'zod';
import type { Access } from '../../access/access.ts';
import type { CatalogReader } from '../../catalog/catalog.ts';
import type { Config } from '../../config/config.ts';
import { VERSION } from '../../config/package.ts';
import { Session } from '../../protocol/agents.ts';
import { type Route, route } from '../route.ts';

export function systemRoutes(
  { config, access, catalog }: { config: Config; access: Access; catalog: CatalogReader },
  describeApi: () => object,
): Route[] {
  const { approval } = config;
  return [
    route({
      method: 'get',
      path: '/session',
      summary: 'Read who you are, and the languages and abilities of the catalogue',
      right: 'read',
      answer: Session,
      handle: async ({ user }) => ({
        user,
        login: access.hasAccounts ? ((await access.users.named(user.name))?.login ?? null) : null,
        approval,
        languages: [...catalog.languages],
        personalization: catalog.personalization,
        abilities: catalog.abilities,
        version: VERSION,
      }),
    }),
    route({
      method: 'get',
      path: '/openapi.json',
      summary: 'Read this description of the API',
      right: 'read',
      answer: z.looseObject({ openapi: z.string() }),
      handle: async ({ context }) => context.json(describeApi()),
    }),
  ];
}
