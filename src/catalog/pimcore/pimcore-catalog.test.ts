import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { emptyPimcore } from '../../../test/pimcore/reading.ts';
import { openScratch } from '../../../test/pimcore/scratch-folder.ts';
import { seedShowroom } from '../../../test/pimcore/stand-in/index.ts';
import { COLORS, PREFIX, SUITE_CLASSES } from '../../../test/pimcore/suite-classes.ts';
import { catalogSuite } from '../catalog.suite.ts';
import { filterSuite } from '../pql/filter.suite.ts';

const setting = (name) => process.env[`STEWARD_TEST_PIMCORE_${name}`] || undefined;
const own = setting('URL') && {
  url: setting('URL'),
  username: setting('USERNAME'),
  password: setting('PASSWORD'),
  apiPrefix: setting('API_PREFIX'),
  folder: setting('FOLDER'),
};
// A real server's rate limit makes each test wait.
if (own) vi.setConfig({ testTimeout: 1_800_000, hookTimeout: 600_000 });

const SCRATCH = '/steward-test';

/** It holds other objects too, which must be as they were when the test has cleaned up. */
async function standIn(classes = SUITE_CLASSES) {
  const pim = await emptyPimcore();
  seedShowroom(pim);
  for (const definition of classes) pim.addClass(definition);
  pim.addFolder(SCRATCH);
  const { url, username, password } = pim;
  const keep = () => {
    const before = structuredClone([...pim.objects]);
    onTestFinished(() => expect([...pim.objects]).toEqual(before));
  };
  return { pim, keep, login: { url, username, password, folder: SCRATCH } };
}

const fixture = {
  async open() {
    if (own) return openScratch(own);
    const { keep, login } = await standIn();
    keep();
    return openScratch(login);
  },
  root: own ? own.folder : SCRATCH,
  prefix: PREFIX,
  colors: COLORS,
  many: 25,
  differences: {
    'own-full-text': "Full text is Pimcore's: accents and markup count, and the titles of relations do not.",
    'narrow-values': "Pimcore's keys hold no slash, and its columns have a length and a range.",
  },
};

describe('the catalogue', () => catalogSuite(fixture));
describe('filters', () => filterSuite(fixture));

describe.skipIf(own)('the scratch folder', () => {
  it('is refused, and nothing is deleted, unless it is an empty folder below the root', async () => {
    const { keep, login } = await standIn();
    keep();
    const faults = {
      '/': /below the root/,
      '/Lamps': /empty folder/,
      '/Lamps/tide': /empty folder/,
      '/no': /no folder/,
    };
    for (const [folder, fault] of Object.entries(faults)) {
      await expect(openScratch({ ...login, folder })).rejects.toThrow(fault);
    }
  });

  it('says which class or field is missing', async () => {
    const [maker, car] = SUITE_CLASSES;
    const { pim, login } = await standIn([maker]);
    await expect(openScratch(login)).rejects.toThrow(/no class StewardTestCar/);
    pim.addClass({ ...car, fields: car.fields.filter(({ name }) => name !== 'vin') });
    await expect(openScratch(login)).rejects.toThrow(/needs vin: editable, unique, of the type input/);
  });
});
