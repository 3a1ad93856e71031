import { z } from 'zod';
import type { Slot } from '../schema/stored-class.ts';
import { getChecked, itemsOf, unlessRefused } from './answers.ts';
import type { Facts } from './facts.ts';
import type { Source } from './source.ts';

const Settings = z.object({ settingsData: z.record(z.string(), z.unknown()).catch({}) });
const File = z.object({ mimeType: z.unknown(), fileSize: z.unknown(), width: z.unknown(), height: z.unknown() });
const Metadata = itemsOf(z.object({ name: z.string(), language: z.string().nullish(), data: z.unknown().optional() }));

const SHAPES = {
  settings: Settings.transform(({ settingsData }) => settingsData),
  file: File.partial(),
  metadata: Metadata.transform(({ items }) =>
    Object.fromEntries(items.map(({ name, language, data }) => [`${name} ${language ?? ''}`, data])),
  ),
};

/**
 * Reads the values that a list has left out, as some versions do with a document's settings. The element is opened once
 * for each change of it, or anyway if it must be `fresh`.
 */
export function unlistedOf(
  { client, memory, elementType }: Source,
  { id, facts }: { id: number; facts: Facts },
  fresh: boolean,
): (slot: Slot) => Promise<unknown> {
  const renewed = new Set<string>();
  function open(part: keyof typeof SHAPES, route: string): Promise<Record<string, unknown>> {
    const ask = fresh && !renewed.has(route) ? 'renew' : 'get';
    renewed.add(route);
    return memory.opened[ask](`${route} ${facts.modificationDate}`, async () => {
      return (await unlessRefused(getChecked(client, SHAPES[part], route))) ?? {};
    });
  }
  return async ({ name, language, field }) => {
    if (elementType === 'document') return (await open('settings', `/documents/${id}`))[name];
    if (!field.readOnly) return (await open('metadata', `/assets/${id}/custom-metadata`))[`${name} ${language ?? ''}`];
    const isListed = facts.mimeType !== undefined && (facts.type !== 'image' || facts.width !== undefined);
    return (isListed ? facts : await open('file', `/assets/${id}`))[name === 'mimetype' ? 'mimeType' : name];
  };
}
