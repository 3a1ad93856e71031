import pLimit from 'p-limit';
import { checkRaster, type Dimensions, RASTER_FORMATS, rasterThumbnail } from './raster.ts';
import { checkSvg, svgThumbnail } from './svg.ts';

const SVG = 'image/svg+xml';

/** Two of libuv's four threads, so that files are still read and written while images are decoded. */
const rasterTurn = pLimit(2);
/** A queue of their own, so that a slow drawing holds up no photo. */
const svgTurn = pLimit(2);

/** Refuses an image that is broken, too large or mislabelled. Gives nothing for a file that has no picture. */
export async function checkPicture(path: string, name: string, mimeType: string): Promise<Dimensions | undefined> {
  if (mimeType === SVG) return svgTurn(checkSvg, path, name);
  const format = RASTER_FORMATS[mimeType];
  return format ? rasterTurn(checkRaster, path, name, format) : undefined;
}

/** For a file in which `checkPicture` found a picture. */
export function makeThumbnail(path: string, mimeType: string, edge: number): Promise<Buffer | undefined> {
  return mimeType === SVG ? svgTurn(svgThumbnail, path, edge) : rasterTurn(rasterThumbnail, path, edge);
}

/** For a raster image that is in memory. */
export function thumbnailOf(image: Buffer, edge: number): Promise<Buffer> {
  return rasterTurn(rasterThumbnail, image, edge);
}
