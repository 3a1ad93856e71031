import { badArgument, htmlPage } from './answers.ts';
import { metadataEntry } from './files.ts';

export const BUILT_IN_METADATA = ['title', 'alt', 'copyright'].map((name) => ({ name, type: 'input' }));

/** An asset without metadata is shown with blank entries that it does not have. */
export const shownMetadata = ({ metadata = [] }) =>
  metadata.length > 0 ? metadata : BUILT_IN_METADATA.map(metadataEntry);

export function replacedMetadata(_pim, _asset, sent) {
  if (!sent.every((entry) => entry.name && entry.type)) throw htmlPage(500);
  return sent.map(metadataEntry);
}

/** Cannot remove an entry. A new name must be built in or predefined, and takes the type that it has there. */
export function mergedMetadata(pim, asset, sent) {
  const merged = structuredClone(asset.metadata);
  for (const { name, language, data } of sent) {
    const existing = merged.find((entry) => entry.name === name && entry.language === (language ?? ''));
    const known = pim.knownMetadata().find((one) => one.name === name);
    if (existing) existing.data = data ?? null;
    else if (known) merged.push(metadataEntry({ name, language, type: known.type, data }));
    else throw badArgument(`The metadata ${name} is not known`);
  }
  return merged;
}
