import type { User } from '../../access/user.ts';
import type { CatalogReader } from '../../catalog/catalog.ts';
import { requireAbility } from '../../catalog/withheld.ts';
import { DemoRemoval, DemoRemovalRequest, DemoState } from '../../protocol/demo.ts';
import { type Route, route } from '../route.ts';

export interface Demo {
  state(): Promise<DemoState>;
  remove(user: User, request: DemoRemovalRequest): Promise<DemoRemoval>;
}

export function demoRoutes({ demo, catalog }: { demo: Demo; catalog: CatalogReader }): Route[] {
  return [
    route({
      method: 'get',
      path: '/demo',
      summary: 'Read how much of the demo is in the catalogue',
      right: 'admin',
      answer: DemoState,
      handle: () => demo.state(),
    }),
    route({
      method: 'post',
      path: '/demo/remove',
      summary: 'Remove the demo for good, but for what your own elements need',
      right: 'admin',
      guard: () => requireAbility(catalog, 'delete'),
      body: DemoRemovalRequest,
      answer: DemoRemoval,
      handle: ({ user, body }) => demo.remove(user, body),
    }),
  ];
}
