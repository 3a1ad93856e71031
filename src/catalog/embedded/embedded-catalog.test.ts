import { describe } from 'vitest';
import { addClasses, embeddedCatalog } from '../../../test/small-catalog.ts';
import { catalogSuite } from '../catalog.suite.ts';
import { filterSuite } from '../pql/filter.suite.ts';

async function open() {
  const catalog = await embeddedCatalog();
  await catalog.apply(addClasses);
  return catalog;
}

describe('the catalogue', () => catalogSuite({ open }));
describe('filters', () => filterSuite({ open }));
