import { observeElementOffset, useVirtualizer, type Virtualizer } from '@tanstack/react-virtual';
import { type RefObject, useCallback, useLayoutEffect, useReducer, useState } from 'react';
import { ROW_HEIGHT, RowWindow } from './row-window.ts';

type Rows = Virtualizer<HTMLElement, HTMLElement>;

/** Where one row of the list lies. `slot` is its place in the window, by which it is measured. */
export interface Place {
  index: number;
  slot: number;
  top: number;
  height: number;
}

interface Position {
  window: RowWindow;
  offset: number;
  /** The reader jumped to the end, and stays there while the last rows arrive and grow. */
  isAtEnd: boolean;
}

interface LongList {
  height: number;
  /** The first and the last row in sight. */
  seen: [number, number];
  places: Place[];
  measure: Rows['measureElement'];
  /** Lets the end of the list move away from the reader. */
  unpin(): void;
}

/** A drag of the scrollbar goes to the same share of the list. Any other scroll moves pixel by pixel. */
function move(rows: Rows, { window, offset: previous, isAtEnd: wasAtEnd }: Position, offset: number): Position {
  const { clientHeight, scrollHeight } = rows.scrollElement as HTMLElement;
  const isJump = Math.abs(offset - previous) > 2 * clientHeight;
  const isAtEnd = isJump ? offset + clientHeight >= scrollHeight - 1 : wasAtEnd && offset >= previous;
  const top = rows.getVirtualItemForOffset(offset);
  const row = window.first + (top?.index ?? 0);
  if (!top || !window.mustLeave(row)) return { window, offset, isAtEnd };
  if (isJump) return { window: window.at(offset), offset, isAtEnd };

  const next = window.around(row);
  let start = next.paddingStart;
  for (let above = next.first; above < row; above++) start += rows.itemSizeCache.get(above) ?? ROW_HEIGHT;
  return { window: next, offset: start + offset - top.start, isAtEnd };
}

/** Lays out any number of rows of any height. The rows in `held` keep their place when they are out of sight. */
export function useLongList(scroller: RefObject<HTMLElement | null>, total: number, held: readonly number[]): LongList {
  // Not React's state: the window and the offset must change together, before the virtualizer hears of either.
  const [position] = useState<Position>({ window: new RowWindow(total), offset: 0, isAtEnd: false });
  const [, redraw] = useReducer((draws: number) => draws + 1, 0);
  if (position.window.total !== total) position.window = new RowWindow(total, position.window.first);
  const { first, count, paddingStart, paddingEnd } = position.window;

  const rows = useVirtualizer<HTMLElement, HTMLElement>({
    count,
    paddingStart,
    paddingEnd,
    overscan: 6,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    getItemKey: useCallback((slot: number) => first + slot, [first]),
    observeElementOffset: (instance, report) =>
      observeElementOffset(instance, (offset, isScrolling) => {
        const next = move(instance, position, offset);
        if (next.window !== position.window) redraw();
        if (next.offset !== offset) instance.scrollElement?.scrollTo({ top: next.offset });
        Object.assign(position, next);
        report(next.offset, isScrolling);
      }),
  });

  const height = rows.getTotalSize();
  useLayoutEffect(() => {
    if (position.isAtEnd) scroller.current?.scrollTo({ top: height });
  }, [height, position, scroller]);

  const drawn = rows.getVirtualItems().map(({ index }) => first + index);
  const indexes = [...new Set([...drawn, ...held.filter((index) => index < total)])].sort((a, b) => a - b);
  return {
    height,
    seen: [first + (rows.range?.startIndex ?? 0), first + (rows.range?.endIndex ?? 0)],
    places: indexes.map((index) => {
      const slot = index - first;
      const item = slot >= 0 && slot < count ? rows.measurementsCache[slot] : undefined;
      return { index, slot, top: item?.start ?? -height, height: item?.size ?? ROW_HEIGHT };
    }),
    measure: rows.measureElement,
    unpin() {
      position.isAtEnd = false;
    },
  };
}
