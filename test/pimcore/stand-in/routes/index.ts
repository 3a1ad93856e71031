import { PUBLIC, route } from '../router.ts';
import { accountRoutes } from './account.ts';
import { assetRoutes } from './assets.ts';
import { classRoutes } from './classes.ts';
import { dependencyRoutes } from './dependencies.ts';
import { documentRoutes, targetGroupRoutes } from './documents.ts';
import { elementRoutes } from './elements.ts';
import { objectRoutes } from './objects.ts';
import { searchRoutes } from './search.ts';
import { tagRoutes } from './tags.ts';

export function allRoutes({ prefix, personalization, withoutRoutes }) {
  const routes = [
    accountRoutes,
    classRoutes,
    searchRoutes,
    objectRoutes,
    elementRoutes,
    dependencyRoutes,
    assetRoutes,
    documentRoutes,
    tagRoutes,
    personalization ? targetGroupRoutes : [],
  ]
    .flat()
    .filter(({ method, template }) => !withoutRoutes.includes(`${method} ${template}`));
  const paths = {};
  for (const { method, template } of routes) {
    paths[prefix + template] = {
      ...paths[prefix + template],
      [method.toLowerCase()]: { responses: { 200: { description: 'OK' } } },
    };
  }
  const description = { openapi: '3.1.0', info: { title: 'Stand-in', version: '0' }, paths };
  return [...routes, route('GET /docs/json', PUBLIC, () => description)];
}
