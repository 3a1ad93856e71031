import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { FileStore, StoredFile } from '../../files/file-store.ts';
import { thumbnailOf } from '../../files/pictures.ts';
import { StewardError } from '../../protocol/errors.ts';
import { THUMBNAIL_EDGES, type ThumbnailSize } from '../../protocol/thumbnails.ts';
import { WITHHELD } from './abilities.ts';
import { outOfReach, statusOf } from './client/failures.ts';
import type { StudioClient } from './client.ts';

const CACHE_BYTES = 32 * 1024 * 1024;
/** Far more than the largest thumbnail needs. */
const PICTURE_BYTES = 24 * 1024 * 1024;

/** Pimcore gives no checksum. What stands for one is the asset's id, the time of its last change, and its size. */
function factsIn(checksum: string): { id: number; size: number } {
  const [id = 0, , size = 0] = checksum.split('-').map(Number);
  return { id, size };
}

/** Breaks off, so that a file which was replaced meanwhile, or a proxy's page, is not saved as if it were whole. */
async function* ofSize(chunks: AsyncIterable<Uint8Array>, size: number): AsyncIterable<Uint8Array> {
  let seen = 0;
  for await (const chunk of chunks) {
    seen += chunk.length;
    if (seen > size) break;
    yield chunk;
  }
  if (seen !== size) throw outOfReach('Pimcore sent a file of another size than it lists. Try again.');
}

async function* between(chunks: AsyncIterable<Uint8Array>, start: number, end: number): AsyncIterable<Uint8Array> {
  let position = 0;
  for await (const chunk of chunks) {
    if (position + chunk.length > start) yield chunk.subarray(Math.max(0, start - position), end + 1 - position);
    position += chunk.length;
    if (position > end) return;
  }
}

/** The files of Pimcore's assets, passed through, since only Steward has a session there. */
export class PimcoreFiles implements FileStore {
  /** The least recently used comes first. */
  readonly #thumbnails = new Map<string, Buffer>();
  readonly #underWay = new Map<string, Promise<Buffer>>();
  #bytes = 0;

  constructor(
    private readonly client: StudioClient,
    private readonly cacheBytes = CACHE_BYTES,
  ) {}

  async put(): Promise<StoredFile> {
    throw new StewardError('withheld', WITHHELD['add-files']);
  }

  async read(checksum: string, range?: { start: number; end: number }): Promise<Readable> {
    const { id, size } = factsIn(checksum);
    const file = await this.client.stream(`/assets/${id}/download`);
    const chunks = range ? between(file, range.start, range.end) : size ? ofSize(file, size) : file;
    return Readable.from(chunks, { objectMode: false }).once('close', () => file.destroy());
  }

  async thumbnail(
    { checksum, width }: Pick<StoredFile, 'checksum' | 'width'>,
    size: ThumbnailSize,
  ): Promise<Buffer | undefined> {
    if (width === undefined) return undefined;
    const key = `${checksum}-${size}`;
    const cached = this.#thumbnails.get(key);
    if (cached) return this.#keep(key, cached);
    const underWay =
      this.#underWay.get(key) ??
      this.#fetchThumbnail(factsIn(checksum).id, THUMBNAIL_EDGES[size])
        .then((webp) => this.#keep(key, webp))
        .finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, underWay);
    return underWay;
  }

  /** It is encoded anew, so that what is served is a picture whatever came. PNG keeps transparency. */
  async #fetchThumbnail(id: number, edge: number): Promise<Buffer> {
    const query = { mimeType: 'PNG', resizeMode: 'none', contain: true, width: edge, height: edge };
    const file = await this.client.stream(`/assets/${id}/image/stream/custom`, query).catch((error: unknown) => {
      if (![400, 404, 405, 422].includes(statusOf(error) ?? 0)) throw error;
      return this.client.stream(`/assets/${id}/image/stream/preview`);
    });
    try {
      return await thumbnailOf(await buffer(between(file, 0, PICTURE_BYTES)), edge);
    } catch {
      throw outOfReach(`Pimcore sent no picture of the asset ${id} that can be read. Check its thumbnail in Studio.`);
    }
  }

  #keep(key: string, webp: Buffer): Buffer {
    if (!this.#thumbnails.delete(key)) this.#bytes += webp.length;
    this.#thumbnails.set(key, webp);
    for (const [oldest, { length }] of this.#thumbnails) {
      if (this.#bytes <= this.cacheBytes) break;
      this.#thumbnails.delete(oldest);
      this.#bytes -= length;
    }
    return webp;
  }
}
