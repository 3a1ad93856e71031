import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { API_ADDRESS } from '../scripts/api-address.mjs';

const passedOn = (addresses) => addresses.filter((address) => API_ADDRESS.test(address));

it('leaves the modules of web/api to Vite, also when they are reloaded', () => {
  const modules = readdirSync('web/api', { recursive: true }).flatMap((name) => [`/api/${name}`, `/api/${name}?t=1`]);
  expect(modules).toContain('/api/store.ts');
  expect(passedOn(modules)).toEqual([]);
});

it('passes the routes on to Steward', () => {
  const routes = ['/api/chats', '/api/openapi.json', '/api/assets?query=clip.ts', '/api/bundles/0/rating.js'];
  expect(passedOn(routes)).toEqual(routes);
});
