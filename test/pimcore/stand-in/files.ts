import mime from 'mime-types';
import sharp from 'sharp';

const PAINTED_SIZE = 16_384;

export function fileFacts(filename, bytes, { colour = '#7a8ca3', width = 320, height = 240 } = {}) {
  const mimeType = mime.lookup(filename) || 'application/octet-stream';
  const family = mimeType === 'application/pdf' ? 'document' : mimeType.split('/')[0];
  const type = family === 'application' ? 'unknown' : family;
  const content = bytes ?? (type === 'image' ? undefined : Buffer.from(filename));
  const picture = type === 'image' && { colour, width, height };
  return { type, mimeType, bytes: content, fileSize: content?.length ?? PAINTED_SIZE, ...picture };
}

/** A picture is painted when it is first asked for, and padded to the size that was listed for it. */
export async function bytesOf(asset) {
  if (asset.bytes) return asset.bytes;
  const { width, height, colour, mimeType, fileSize } = asset;
  const canvas = sharp({ create: { width, height, channels: 3, background: colour } });
  const painted = await canvas.toFormat(mimeType.split('/')[1]).toBuffer();
  asset.bytes = Buffer.concat([painted], Math.max(fileSize, painted.length));
  return asset.bytes;
}

export const metadataEntry = ({ name, language, type = 'input', data = null }) => ({
  name,
  language: language ?? '',
  type,
  data,
});
