import { isDeepStrictEqual } from 'node:util';
import type { CatalogElement, ElementType, Value } from '../../../protocol/elements.ts';
import { readPath, sameValue } from '../../../protocol/field-path.ts';
import { elementRoute } from '../read/source.ts';
import { fullPathOf } from '../read/tree.ts';
import type { Slot, StoredClass } from '../schema/stored-class.ts';
import { assetContent } from './asset-content.ts';
import { type Content, encodeFor } from './content.ts';
import { conflict, type Detail, forbid, needRight, partAt, refuse, refuseIfHeld, whyNotAllowed } from './detail.ts';
import { documentContent } from './document-content.ts';
import { parentAt, placeOf } from './folders.ts';
import { objectContent } from './object-content.ts';
import type { Studio } from './studio.ts';

interface Save {
  elementType: ElementType;
  stored: StoredClass;
  /** Read just now. */
  detail: Detail;
  /** As the caller knows it. A new element has nothing to compare with. */
  expected: CatalogElement | undefined;
  /** All but `tags`. */
  values: Record<string, Value | null>;
}

function contentOf({ client }: Studio, { elementType, detail, stored }: Save): Content | Promise<Content> {
  if (elementType === 'object') return objectContent(detail, stored);
  return elementType === 'asset' ? assetContent(client, detail) : documentContent(detail);
}

/** A brick is written whole, so a value of it that was not sent to Steward would be erased. */
function checkBrick(brick: Slot['brick'], { slots }: StoredClass, expected: CatalogElement, content: Content): void {
  for (const slot of slots.values()) {
    const isMissed = readPath(expected, slot.path) !== null && content.held(slot) === undefined;
    if (isMissed && isDeepStrictEqual(slot.brick, brick))
      refuse(`Pimcore writes a brick only as a whole, and did not send its ${slot.name}. Change it in Studio.`);
  }
}

function fieldChanges(
  { ownWrites, reader }: Studio,
  { stored, expected, values }: Save,
  content: Content,
): Map<Slot, unknown> {
  const { key, folder, published, ...fields } = values;
  const changes = new Map<Slot, unknown>();
  for (const [path, value] of Object.entries(fields)) {
    const slot = stored.slots.get(path) ?? refuse(`Pimcore has no such field or language as ${path}.`);
    const [held, ancestor] = [content.held(slot), content.ancestor?.(slot)];
    const now = slot.codec.decode(held);
    if (expected) {
      const isOwn = ancestor === undefined && now !== null;
      const followsOwnWrite =
        ownWrites.has(ancestor, path, now) || (!isOwn && ownWrites.has(expected.inherited?.[path], path, null));
      if (!sameValue(now, readPath(expected, path)) && !followsOwnWrite) conflict(path);
      if (sameValue(now, value) || (value === null && ancestor !== undefined)) continue;
      if (ancestor !== undefined && now !== null && !followsOwnWrite && expected.inherited?.[path] === undefined) {
        reader.doubt(expected.id, { stored, is: 'heir' });
        conflict(`The origin of ${path}`);
      }
      if (slot.brick) checkBrick(slot.brick, stored, expected, content);
    }
    changes.set(slot, encodeFor(slot, value, ancestor === undefined ? held : null));
  }
  return changes;
}

function placeChanges({ detail, expected, values }: Save): { key?: Value; folder?: Value; published?: Value } {
  const path = fullPathOf(detail) ?? expected?.path ?? '/';
  const place = Object.entries({ ...placeOf(path), published: detail.published ?? expected?.published ?? false });
  const changes = place.flatMap(([name, now]) => {
    const value = values[name] ?? undefined;
    if (value !== undefined && expected && readPath(expected, name) !== now) conflict(name);
    return value === undefined || value === now ? [] : [[name, value]];
  });
  return Object.fromEntries(changes);
}

/** `publish` would also publish what was unpublished, so a task is named only to change that. */
function taskFor(
  { elementType, detail, expected }: Save,
  published: Value | undefined,
): 'publish' | 'unpublish' | undefined {
  if (published === undefined) {
    forbid(whyNotAllowed(elementType, { ...detail, published: detail.published ?? expected?.published }));
    return undefined;
  }
  if (elementType === 'asset') refuse('An asset in Pimcore is always published.');
  const task = published ? 'publish' : 'unpublish';
  needRight(detail, task, `so it cannot ${task} it`);
  return task;
}

/** Saves what differs in one request, after all that could refuse it has been checked. */
export async function save(studio: Studio, change: Save): Promise<void> {
  const { elementType, detail, values } = change;
  refuseIfHeld(detail);
  const { key, folder, published } = placeChanges(change);
  const content = await contentOf(studio, change);
  const fields = fieldChanges(studio, change, content);
  if (!fields.size && (key ?? folder ?? published) === undefined) return;
  if ((key ?? folder) !== undefined) needRight(detail, 'rename', 'so it cannot rename or move it');
  const data = { task: taskFor(change, published), key, ...content.request(fields) };
  const parentId = folder === undefined ? undefined : await parentAt(studio, elementType, String(folder));

  if (elementType === 'object') studio.ownWrites.add(detail.id, values);
  const saved = await studio.client.write('PUT', elementRoute(elementType, detail.id), { data: { ...data, parentId } });
  if (partAt(saved, ['draftData'])) {
    refuse('Pimcore kept the change as a draft, so it is not live. Publish or discard the draft in Studio.');
  }
}
