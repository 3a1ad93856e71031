export const GAP = 12;
const NARROWEST_TILE = 156;
/** What an `AssetTile` has around its 3:2 picture: borders and padding, and below it two lines. */
const TILE_FRAME = { across: 10, down: 54 };

interface GalleryLayout {
  columns: number;
  tileWidth: number;
  /** With the gap. */
  rowHeight: number;
}

export function layoutFor(width: number): GalleryLayout {
  const columns = Math.max(2, Math.floor((width + GAP) / (NARROWEST_TILE + GAP)));
  const tileWidth = (width + GAP) / columns - GAP;
  const pictureHeight = Math.max(0, ((tileWidth - TILE_FRAME.across) * 2) / 3);
  return { columns, tileWidth, rowHeight: Math.ceil(pictureHeight) + TILE_FRAME.down + GAP };
}

/** Where a key moves the focus from the tile at `index`, or undefined for a key that does not. */
export function indexAfterKey(
  key: string,
  index: number,
  { columns, rowsInView, total }: { columns: number; rowsInView: number; total: number },
): number | undefined {
  const page = columns * Math.max(1, rowsInView - 1);
  const step = new Map([
    ['ArrowLeft', -1],
    ['ArrowRight', 1],
    ['ArrowUp', index < columns ? 0 : -columns],
    ['ArrowDown', columns],
    ['PageUp', -page],
    ['PageDown', page],
    ['Home', -total],
    ['End', total],
  ]).get(key);
  return step === undefined ? undefined : Math.max(0, Math.min(total - 1, index + step));
}
