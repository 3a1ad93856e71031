import type { Ability } from '../../protocol/abilities.ts';
import { StewardError } from '../../protocol/errors.ts';
import type { CatalogWriter } from '../catalog.ts';
import { WITHHELD } from './abilities.ts';
import type { PimcoreReader } from './pimcore-reader.ts';
import { createObject, removeElement, updateElement } from './write/elements.ts';
import type { Studio } from './write/studio.ts';
import { createTag, removeTag, updateTags } from './write/tags.ts';

type Writes = Pick<CatalogWriter, 'createElements' | 'updateElements' | 'removeElements'>;

const withheld = (ability: Ability) => async (): Promise<never> => {
  throw new StewardError('withheld', WITHHELD[ability]);
};

async function inTurn<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

function writesOf(studio: Studio, reader: PimcoreReader): Writes {
  const { elementType } = reader;
  if (elementType === 'template' || elementType === 'target-group') {
    const refusal = withheld(elementType === 'template' ? 'templates' : 'edit-target-groups');
    return { createElements: refusal, updateElements: refusal, removeElements: refusal };
  }
  if (elementType === 'tag') {
    return {
      createElements: (tags) => inTurn(tags, (tag) => createTag(studio, tag)),
      updateElements: (updates) => updateTags(studio, updates),
      removeElements: async (ids) => void (await inTurn(ids, (id) => removeTag(studio, id))),
    };
  }
  async function updateElements(updates: Parameters<Writes['updateElements']>[0]): Promise<void> {
    for (const update of updates) {
      if ('deleted' in update.values) await withheld('delete')();
      await updateElement(studio, update);
    }
  }
  if (elementType !== 'object') {
    const createElements = withheld(elementType === 'asset' ? 'add-files' : 'create-documents');
    return { createElements, updateElements, removeElements: withheld('delete') };
  }
  return {
    createElements: (objects) => inTurn(objects, (object) => createObject(studio, object)),
    updateElements,
    removeElements: async (ids) => void (await inTurn(ids, (id) => removeElement(studio, elementType, id))),
  };
}

/** Writes at once, one element a request, since Pimcore makes a job of several that carries on past errors. */
export function pimcoreWriter(studio: Studio, reader = studio.reader): CatalogWriter {
  const writes = writesOf(studio, reader);
  const wrote = (): void => reader.wrote();
  const writing: Omit<CatalogWriter, Exclude<keyof PimcoreReader, 'of'>> = {
    of: (elementType) => pimcoreWriter(studio, reader.of(elementType)),
    createClass: withheld('edit-classes'),
    updateClass: withheld('edit-classes'),
    removeClass: withheld('edit-classes'),
    createElements: (elements) => writes.createElements(elements).finally(wrote),
    updateElements: (updates) => writes.updateElements(updates).finally(wrote),
    removeElements: (ids) => writes.removeElements(ids).finally(wrote),
  };
  return Object.assign(reader.of(reader.elementType) as Omit<PimcoreReader, 'of'>, writing);
}
