import { Readable } from 'node:stream';
import type { Context } from 'hono';
import { z } from 'zod';
import type { StoredFile } from '../../files/file-store.ts';
import { RASTER_FORMATS } from '../../files/raster.ts';
import type { CatalogElement } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { ThumbnailSize } from '../../protocol/thumbnails.ts';
import type { ToolServices } from '../../tools/tool.ts';
import { attachment, Bytes } from '../download.ts';
import { existing } from '../elements/edit-entries.ts';
import { recentAssets } from '../elements/recent-assets.ts';
import { ElementIdParam, type Route, route } from '../route.ts';

/** With its own type, an uploaded script or style sheet would pass the page's policy, which trusts this origin. */
function servedType(mimeType: string): string {
  const isInert = mimeType in RASTER_FORMATS || /^(?:audio|video)\/[\w.-]+$|^application\/pdf$/.test(mimeType);
  return isInert ? mimeType : 'application/octet-stream';
}

/** The one range that players and resumed downloads ask for. Any other request gets the whole file. */
function wantedRange(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, from, to] = header?.match(/^bytes=(\d+)-(\d*)$/) ?? [];
  const range = { start: Number(from), end: Math.min(to ? Number(to) : size, size - 1) };
  return range.start <= range.end ? range : undefined;
}

/** An id can mean another file once the data folder is replaced, so a browser keeps a copy only by its checksum. */
function isCached(context: Context, tag: string): boolean {
  context.header('etag', `"${tag}"`);
  context.header('cache-control', 'private, no-cache');
  return context.req.header('if-none-match')?.includes(`"${tag}"`) ?? false;
}

/** A deleted asset is served too, since histories and diffs still show it. */
export function assetFileRoutes({ catalog, files }: ToolServices): Route[] {
  const assets = catalog.of('asset');
  const recent = catalog.abilities.source && recentAssets((ids) => assets.getElements(ids, { withoutTags: true }));

  async function fileOf(id: number, known?: CatalogElement): Promise<StoredFile & { name: string }> {
    const { key, data } = known ?? (await existing(assets, id, true));
    return { ...(data as unknown as StoredFile), name: key };
  }

  return [
    route({
      method: 'get',
      path: '/assets/{id}/thumbnail',
      summary: 'Get an upright thumbnail of an asset that has a picture',
      right: 'read',
      params: ElementIdParam,
      query: z.object({ size: ThumbnailSize.default('medium') }),
      answer: Bytes,
      mediaType: 'image/webp',
      async handle({ params, query, context }) {
        const file = await fileOf(params.id, await recent?.(params.id));
        if (isCached(context, `${file.checksum}-${query.size}`)) return context.body(null, 304);
        const webp = await files.thumbnail(file, query.size);
        if (!webp) throw new StewardError('not_found', `${file.name} has no picture to make a thumbnail of.`);
        return context.body(new Uint8Array(webp), 200, { 'content-type': 'image/webp' });
      },
    }),
    route({
      method: 'get',
      path: '/assets/{id}/download',
      summary: 'Download the file of an asset',
      right: 'read',
      params: ElementIdParam,
      answer: Bytes,
      mediaType: 'application/octet-stream',
      async handle({ params, context }) {
        const { name, checksum, mimeType, fileSize } = await fileOf(params.id);
        if (isCached(context, checksum)) return context.body(null, 304);
        const isSame = [undefined, `"${checksum}"`].includes(context.req.header('if-range'));
        // A remote catalogue may not tell the size.
        const hasSize = fileSize !== undefined;
        const range = isSame && hasSize ? wantedRange(context.req.header('range'), fileSize) : undefined;
        const headers = {
          'content-type': servedType(mimeType),
          'content-disposition': attachment(name),
          ...(hasSize && { 'content-length': String(range ? range.end - range.start + 1 : fileSize) }),
          'accept-ranges': 'bytes',
          ...(range && { 'content-range': `bytes ${range.start}-${range.end}/${fileSize}` }),
        };
        const status = range ? 206 : 200;
        // Hono drops the body of a HEAD request unread, which would leave the file open.
        if (context.req.method === 'HEAD') return context.body(null, status, headers);
        return context.body(Readable.toWeb(await files.read(checksum, range)) as ReadableStream, status, headers);
      },
    }),
  ];
}
