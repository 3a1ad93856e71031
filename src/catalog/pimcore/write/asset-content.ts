import { z } from 'zod';
import type { StudioClient } from '../client.ts';
import { getChecked, itemsOf } from '../read/answers.ts';
import type { Slot } from '../schema/stored-class.ts';
import type { Content } from './content.ts';
import { type Detail, refuse } from './detail.ts';

const Entry = z.object({
  name: z.string(),
  language: z
    .string()
    .nullish()
    .transform((language) => language ?? ''),
  type: z.string(),
  data: z.unknown().default(null),
});
const Entries = itemsOf(Entry);

/** A save replaces the whole list of metadata, so every other entry is sent along as it came. */
export async function assetContent(client: StudioClient, { id, hasMetadata }: Detail): Promise<Content> {
  const { items } = await getChecked(client, Entries, `/assets/${id}/custom-metadata`);
  // An asset that has none is listed with blank ones.
  const entries = items.filter(({ data }) => hasMetadata !== false || data !== null);
  const entryOf = (slot: Slot) =>
    entries.find(({ name, language }) => name === slot.name && language === (slot.language ?? ''));

  return {
    held: (slot) => entryOf(slot)?.data,
    request(changes) {
      if (!changes.size) return {};
      const metadata = new Set(entries);
      for (const [slot, data] of changes) {
        const entry = entryOf(slot) ?? { name: slot.name, language: slot.language ?? '', type: slot.type, data: null };
        if (entry.data instanceof Object)
          refuse(`${slot.path} is of the type ${entry.type} on this asset. Change it in Studio.`);
        if (data === null) metadata.delete(entry);
        else metadata.add(Object.assign(entry, { data }));
      }
      return { metadata: [...metadata] };
    },
  };
}
