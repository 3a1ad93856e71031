import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { StudioClient } from '../../src/catalog/pimcore/client.ts';
import { createPimcoreCatalog } from '../../src/catalog/pimcore/pimcore-catalog.ts';
import { PimcoreSettings } from '../../src/config/catalog-settings.ts';
import { CAR, LANGUAGES, MAKER } from '../small-catalog.ts';
import { SUITE_CLASSES } from './suite-classes.ts';

function unfit(fault) {
  throw new Error(`${fault} See "Checking your own server" in docs/pimcore-reading.md.`);
}

async function checkClasses(catalog) {
  const counts = await catalog.countElements();
  for (const [index, { name, fields }] of SUITE_CLASSES.entries()) {
    if (!counts.has(name)) unfit(`Pimcore has no class ${name}, and the suite cannot create one.`);
    if (counts.get(name)) unfit(`The class ${name} must have no objects, and has ${counts.get(name)}.`);
    const { slots } = await catalog.storedClass(name);
    for (const [at, { name: field, fieldtype, localized }] of fields.entries()) {
      const paths = localized ? LANGUAGES.map((language) => `${field}.${language}`) : [field];
      const { type, unique } = [MAKER, CAR][index].fields[at];
      const fits = ({ field: found } = {}) => found?.type === type && found.unique === unique && !found.locked;
      const missing = paths.find((path) => !fits(slots.get(path)));
      if (missing) unfit(`${name} needs ${missing}: editable, ${unique ? 'unique, ' : ''}of the type ${fieldtype}.`);
    }
  }
}

/**
 * A catalogue for one test, which may fill `folder`. That must be there and empty, so that all it holds at the end is
 * the test's own, and can be deleted.
 */
export async function openScratch({ folder, ...login }) {
  const settings = PimcoreSettings.parse({ type: 'pimcore', ...login });
  const client = StudioClient.open(settings);
  const { catalog, close } = createPimcoreCatalog({}, settings, { languages: LANGUAGES, personalization: true });
  onTestFinished(() => [client.close(), close()]);

  if (!/^(\/[\w-]+)+$/.test(folder ?? '')) unfit('Name a scratch folder below the root, such as /steward-test.');
  const { id } = await client.get('/elements/data-object/path', { elementPath: folder }).catch((error) => {
    if (error.code !== 'not_found') throw error;
    unfit(`Pimcore has no folder ${folder} for objects.`);
  });
  const children = async () => (await client.get('/data-objects/tree', { parentId: id, page: 1, pageSize: 100 })).items;
  const { type, hasChildren } = await client.get(`/data-objects/${id}`);
  if (type !== 'folder' || hasChildren || (await children()).length) unfit(`${folder} must be an empty folder.`);
  await checkClasses(catalog);

  onTestFinished(async () => {
    const made = (await children()).filter(({ fullPath }) => fullPath.startsWith(`${folder}/`));
    for (const child of made) await client.write('DELETE', `/elements/data-object/delete/${child.id}`);
    // Pimcore deletes a folder in the background.
    for (let wait = 10; (await children()).length; wait *= 2) {
      if (wait > 100_000) unfit(`Pimcore has not emptied ${folder}. Is its job queue running?`);
      await setTimeout(wait);
    }
  }, 300_000);
  return catalog;
}
