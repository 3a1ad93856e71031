import { open } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { CatalogReader } from '../catalog/catalog.ts';
import { requireAbility } from '../catalog/withheld.ts';
import type { FileStore, StoredFile } from '../files/file-store.ts';
import { examineFile } from '../files/measure.ts';
import type { Origin } from '../proposals/draft.ts';
import { requireWhole } from '../proposals/partly-applied.ts';
import type { Proposals } from '../proposals/proposals.ts';
import { StewardError } from '../protocol/errors.ts';
import { type Arrival, fileEntries, placeOf, type Settled } from './add-files.ts';
import { type FoundFile, type Refusal, type ScannedFolder, whyUnreadable } from './scan-folder.ts';

export interface FolderResult {
  settled: Settled[];
  refused: Refusal[];
  /** Null where nothing was written. */
  proposalId: string | null;
}

type Take = (name: string, content: AsyncIterable<Uint8Array>, path: string) => Promise<StoredFile>;

const FILES_AT_ONCE = 4;

/** What is wrong with the file is a refusal. What is wrong with the store, such as a full disk, throws. */
async function takeFile({ path, name, folder }: FoundFile, take: Take): Promise<Arrival | Refusal> {
  const handle = await open(path).catch(whyUnreadable);
  if (typeof handle === 'string') return { path, reason: handle };
  try {
    const place = placeOf(folder, name);
    return { ...place, file: await take(place.key, handle.createReadStream({ autoClose: false }), path) };
  } catch (error) {
    if (error instanceof StewardError) return { path, reason: error.message };
    throw error;
  } finally {
    await handle.close();
  }
}

async function takeAll(folder: ScannedFolder, take: Take): Promise<{ arrivals: Arrival[]; refused: Refusal[] }> {
  const turn = pLimit(FILES_AT_ONCE);
  const taken = await Promise.all(folder.files.map((file) => turn(takeFile, file, take))).finally(turn.clearQueue);
  return {
    arrivals: taken.filter((each) => 'file' in each),
    refused: [...folder.unreadable, ...taken.filter((each) => 'reason' in each)],
  };
}

/** Adds the sound files as one proposal. They are stored first, so the write lock is not held while pictures are read. */
export async function importFolder(
  { catalog, files, proposals }: { catalog: CatalogReader; files: FileStore; proposals: Proposals },
  folder: ScannedFolder,
  origin: Origin,
): Promise<FolderResult> {
  requireAbility(catalog, 'add-files');
  const { arrivals, refused } = await takeAll(folder, (name, content) => files.put(name, content));
  const settled: Settled[] = [];
  const { proposal } = await proposals.applyAtOnce({
    kind: 'asset-metadata',
    origin,
    summary: `Import the folder ${folder.name}`,
    entries: fileEntries(catalog, arrivals, settled),
    onInvalid: 'fail',
  });
  requireWhole(proposal);
  return { settled, refused, proposalId: proposal?.id ?? null };
}

/** What `importFolder` would answer. It writes nothing. */
export async function tryFolder(catalog: CatalogReader | undefined, folder: ScannedFolder): Promise<FolderResult> {
  if (catalog) requireAbility(catalog, 'add-files');
  const { arrivals, refused } = await takeAll(folder, examineFile);
  const settled: Settled[] = [];
  for await (const _ of fileEntries(catalog, arrivals, settled));
  return { settled, refused, proposalId: null };
}

export async function hasSoundFile({ files }: ScannedFolder): Promise<boolean> {
  for (const file of files) if ('file' in (await takeFile(file, examineFile))) return true;
  return false;
}
