import type { Sharp, SharpOptions } from 'sharp';
import { messageOf, StewardError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import { THUMBNAIL_EDGES } from '../protocol/thumbnails.ts';

export interface Dimensions {
  width: number;
  height: number;
}

/** The media types that are decoded. Other images, such as HEIC and PSD, are stored like any file. */
export const RASTER_FORMATS: Record<string, string> = {
  'image/jpeg': 'JPEG',
  'image/pjpeg': 'JPEG',
  'image/png': 'PNG',
  'image/apng': 'PNG',
  'image/gif': 'GIF',
  'image/webp': 'WebP',
  'image/avif': 'AVIF',
  'image/tiff': 'TIFF',
};

/** Some cameras write JPEGs that draw these warnings and are whole. */
const HARMLESS = /extraneous bytes|Invalid SOS parameters|unknown JFIF revision/;

/** Loading sharp takes a tenth of a second, which a start with no image to handle is spared. */
let library: Promise<typeof import('sharp').default> | undefined;

async function open(source: string | Buffer, options: SharpOptions): Promise<Sharp> {
  library ??= import('sharp').then(({ default: sharp }) => {
    // sharp goes by content, so an SVG named like a photo would otherwise be parsed in this process.
    sharp.block({ operation: ['VipsForeignLoadSvgFile', 'VipsForeignLoadSvgBuffer', 'VipsForeignLoadVips'] });
    // The cache would hold memory, and keep open the files that are about to be moved.
    sharp.cache(false);
    return sharp;
  });
  return (await library)(source, options);
}

async function shrink(source: string | Buffer, edge: number, failOn: SharpOptions['failOn']): Promise<Sharp> {
  const image = await open(source, { failOn, autoOrient: true, limitInputPixels: LIMITS.imagePixels });
  return image.resize(edge, edge, { fit: 'inside', withoutEnlargement: true });
}

/** Only a JPEG's decoder takes damaged pixels for a mere warning. The others warn of such things as unknown tags. */
async function decode(path: string, format: string): Promise<void> {
  const run = async (failOn: SharpOptions['failOn']): Promise<unknown> =>
    (await shrink(path, THUMBNAIL_EDGES.small, failOn)).raw().toBuffer();
  await run(format === 'JPEG' ? 'warning' : 'error').catch((error) => {
    if (!HARMLESS.test(messageOf(error))) throw error;
    return run('error');
  });
}

/** Refuses a file that is not a whole image in `format`. The size is checked from the header, before any decoding. */
export async function checkRaster(path: string, name: string, format: string): Promise<Dimensions> {
  const refuse = (error: unknown): never => {
    const cause = messageOf(error).includes('unsupported image format')
      ? `is not an image in ${format} format, or is damaged. Give it the right ending, or export it again.`
      : 'is damaged or incomplete, so its picture cannot be read. Copy or export it again.';
    throw new StewardError('bad_file', `${name} ${cause}`);
  };
  const header = await (await open(path, { failOn: 'none', limitInputPixels: false })).metadata().catch(refuse);
  const found = RASTER_FORMATS[header.mediaType ?? ''] ?? header.format.toUpperCase();
  if (found !== format) {
    throw new StewardError(
      'bad_file',
      `${name} is in ${found} format, but its name says ${format}. Change its ending to .${found.toLowerCase()}.`,
    );
  }
  const { width, height } = header.autoOrient;
  if (width * height > LIMITS.imagePixels) {
    const size = [width, height].map((pixels) => pixels.toLocaleString('en-US')).join(' × ');
    throw new StewardError(
      'too_large',
      `${name} has ${size} pixels, past the limit of ${LIMITS.imagePixels / 1e6} megapixels. Scale it down.`,
    );
  }
  await decode(path, format).catch(refuse);
  return { width, height };
}

/** sharp works on libuv's threads, so the event loop goes on. */
export async function rasterThumbnail(source: string | Buffer, edge: number): Promise<Buffer> {
  return (await shrink(source, edge, 'error')).webp().toBuffer();
}
