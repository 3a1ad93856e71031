import { z } from 'zod';
import { StudioClient } from '../catalog/pimcore/client.ts';
import { getChecked, getIfOffered } from '../catalog/pimcore/read/answers.ts';
import { hasKnownIndex } from '../catalog/pimcore/read/dialect.ts';
import { Memory } from '../catalog/pimcore/read/source.ts';
import { EXTRA_ROUTES, ROUTES } from '../catalog/pimcore/routes.ts';
import { serverSettings } from '../catalog/pimcore/schema/server-settings.ts';
import type { PimcoreSettings } from '../config/catalog-settings.ts';
import { listInWords } from '../protocol/text.ts';
import { check, type Finding, failed, ok, type Verdict, warning } from './finding.ts';

const User = z.object({ isAdmin: z.boolean().default(false), permissions: z.array(z.string()).default([]) });
const Rights = z.object({ permissions: z.record(z.string(), z.unknown()) });
const Description = z.object({ paths: z.record(z.string(), z.record(z.string(), z.unknown())) });

const NEEDED = ['objects', 'tags_search'];
/** What each is for. */
const WANTED = {
  assets: 'assets',
  documents: 'documents',
  tags_assignment: 'tagging',
  tags_configuration: 'creating, renaming and moving tags',
};
const RIGHTS_ON_OBJECTS = ['list', 'view', 'save', 'publish', 'unpublish', 'create', 'rename', 'delete'];

/** A user whose workspaces lie further down may not see the root. */
async function rightsAtRoot(client: StudioClient): Promise<Record<string, unknown> | undefined> {
  return (await getIfOffered(client, Rights, '/data-objects/1'))?.permissions;
}

function checkPermissions(
  { isAdmin, permissions }: z.infer<typeof User>,
  rights: Record<string, unknown> = {},
): Verdict {
  if (isAdmin) return warning('The user is an administrator. Give Steward a user with only the rights that it needs.');
  const grant = "Grant that in Pimcore's user settings.";
  const needed = NEEDED.filter((name) => !permissions.includes(name));
  if (needed.length) return failed(`Steward cannot work without ${listInWords(needed)}. ${grant}`);
  const lacking = [
    ...Object.entries(WANTED).flatMap(([name, use]) => (permissions.includes(name) ? [] : `${name} (for ${use})`)),
    ...RIGHTS_ON_OBJECTS.flatMap((name) => (rights[name] === false ? `${name} at the root of the objects` : [])),
  ];
  if (lacking.length) return warning(`The user lacks ${listInWords(lacking)}. ${grant}`);
  return ok('The user has all that Steward uses. Its workspaces decide on each element.');
}

async function checkLanguages(
  client: StudioClient,
  ours: readonly string[],
  rights: Record<string, unknown> | undefined,
): Promise<Verdict> {
  const { languages } = await serverSettings(client, ours);
  const missing = ours.filter((language) => !languages.has(language));
  if (missing.length)
    return failed(`Pimcore does not have ${listInWords(missing)}. Set \`languages\` to some of its own.`);
  if (!rights) return ok(`Pimcore has ${listInWords([...ours])}. The user's workspaces decide which it may edit.`);
  const lists = [rights.localizedView, rights.localizedEdit].flatMap((list) =>
    typeof list === 'string' && list ? [list.split(',')] : [],
  );
  const barred = [...languages.values()].filter((language) => lists.some((list) => !list.includes(language)));
  if (!barred.length) return ok(`The user may view and edit ${listInWords([...ours])}.`);
  return warning(
    `The user may not view and edit ${listInWords(barred)}, so Pimcore drops such values. Allow that in its object workspace.`,
  );
}

async function checkRoutes(client: StudioClient, prefix: string): Promise<Verdict> {
  const description = await getChecked(client, Description, '/docs/json').catch(() => undefined);
  if (!description)
    return warning(`Pimcore does not list its routes at ${prefix}/docs/json, so they were not checked.`);
  const plain = (route: string): string => route.replace(/\{\w+\}/g, '{}');
  const listed = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) =>
      plain(`${method.toUpperCase()} ${path.startsWith(prefix) ? path.slice(prefix.length) : path}`),
    ),
  );
  const missing = ROUTES.filter((route) => !listed.includes(plain(route)));
  if (missing.length)
    return failed(`Pimcore does not list ${listInWords(missing)}. Steward needs the Studio API of Pimcore 2026.1.`);
  const losses = Object.entries(EXTRA_ROUTES).flatMap(([route, loss]) =>
    listed.includes(plain(route)) ? [] : `Without ${route}, ${loss}.`,
  );
  return losses.length ? warning(losses.join(' ')) : ok('Pimcore lists all the routes that Steward uses.');
}

/** Logs in, and from then on only reads. */
export async function* checkPimcore(settings: PimcoreSettings, languages: readonly string[]): AsyncIterable<Finding> {
  const client = StudioClient.open(settings);
  const user = getChecked(client, User, '/user/current-user-information');
  const login = await check('Pimcore login', async () => {
    await user;
    return ok(`Logged in to ${settings.url} as ${settings.username}.`);
  });
  yield login;
  if (login.status === 'failed') return;
  yield check('Pimcore permissions', async () => checkPermissions(await user, await rightsAtRoot(client)));
  yield check('Pimcore languages', async () => checkLanguages(client, languages, await rightsAtRoot(client)));
  yield check('Pimcore search', async () =>
    (await hasKnownIndex({ client, memory: new Memory() }))
      ? ok('Its search index is laid out as Steward expects.')
      : warning(
          'Its search index is not one that Steward knows. Steward filters and sorts more itself, which is slower.',
        ),
  );
  yield check('Pimcore routes', () => checkRoutes(client, settings.apiPrefix));
}
