import { isDeepStrictEqual } from 'node:util';
import { ElementType } from '../../../protocol/elements.ts';
import { knownError, messageOf } from '../../../protocol/errors.ts';
import { flatten } from '../../../protocol/field-path.ts';
import type { NewElement } from '../../../protocol/proposals.ts';
import type { ElementUpdate } from '../../catalog.ts';
import { outOfReach } from '../client/failures.ts';
import { shaped } from '../client.ts';
import { elementRoute, IN_ROUTES } from '../read/source.ts';
import { firstInTree } from '../read/tree.ts';
import { type Detail, readDetail, refuse, refuseIfHeld } from './detail.ts';
import { Identified, parentAt } from './folders.ts';
import { save } from './save.ts';
import type { Studio } from './studio.ts';
import { planRetagging, retag, tagIds } from './tagging.ts';

/** Pimcore takes no version to check a write against, so the element is read again just before. */
export async function updateElement(studio: Studio, update: ElementUpdate): Promise<void> {
  const { object: expected } = update;
  const elementType = ElementType.parse(expected.elementType);
  const { tags, ...values } = update.values;
  const ref = { elementType, id: expected.id };
  const retagging = tags !== undefined && (await planRetagging(studio, ref, expected.tags, (tags ?? []) as string[]));
  if (Object.keys(values).length) {
    const stored = await studio.reader.of(elementType).storedClass(expected.className);
    const detail = await readDetail(studio.client, elementRoute(elementType, expected.id));
    await save(studio, { elementType, stored, detail, expected, values });
  }
  if (retagging) await retag(studio, ref, retagging);
}

/** Pimcore makes an empty, unpublished object, which is then filled, and published last if it is to be. */
export async function createObject(studio: Studio, created: NewElement): Promise<number> {
  const { className, key, folder, published, tags = [], data } = created;
  const { client } = studio;
  const stored = await studio.reader.of('object').storedClass(className);
  const add = await tagIds(studio, tags);
  const route = `/data-objects/add/${await parentAt(studio, 'object', folder)}`;
  const answer = await client.write('POST', route, { key, classId: stored.id, type: 'object' });
  const { id } = shaped(Identified, `POST ${route}`, answer);
  studio.reader.doubt(id, { stored, is: 'new' });
  let detail: Detail | undefined;
  try {
    await retag(studio, { elementType: 'object', id }, { add, remove: [] });
    detail = await readDetail(client, elementRoute('object', id));
    const values = { ...flatten(data), published };
    await save(studio, { elementType: 'object', stored, detail, expected: undefined, values });
    return id;
  } catch (error) {
    await removeShell(studio, id, knownError(error)?.code === 'catalog' ? detail : undefined).catch(() => {
      // Not a refusal, so that the caller looks for what was left.
      throw outOfReach(`${messageOf(error)} The empty object could not be removed again.`);
    });
    throw error;
  }
}

/** After a save with no clear answer, only if the object is still `asMade`. */
async function removeShell(studio: Studio, id: number, asMade: Detail | undefined): Promise<void> {
  const now = asMade && (await readDetail(studio.client, elementRoute('object', id)));
  if (isDeepStrictEqual(now, asMade)) await removeElement(studio, 'object', id);
}

/** Pimcore would delete all that is below it too. */
export async function removeElement({ client, reader }: Studio, elementType: ElementType, id: number): Promise<void> {
  const detail = await readDetail(client, elementRoute(elementType, id));
  if (detail.hasChildren ?? (await firstInTree(reader.children(elementType, id), () => true)))
    refuse('It has elements below it in Pimcore, which would be deleted with it.');
  refuseIfHeld(detail);
  await client.write('DELETE', `/elements/${IN_ROUTES[elementType]}/delete/${id}`);
}
