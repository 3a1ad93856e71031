import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from 'react';

const NEAR_PIXELS = 48;

interface FollowBottom {
  scroller: RefObject<HTMLElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** The reader has left the bottom, and something lies below. */
  isAway: boolean;
  jumpToLatest(): void;
}

/** Keeps the end of growing content in view, until the reader moves up by any means. */
export function useFollowBottom(): FollowBottom {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef({ following: true, top: 0 });
  const hasClicked = useRef(false);
  const [isAway, setAway] = useState(false);

  // Runs for resizes as well as scrolls, for a move can be a frame ahead of its event.
  const settle = useCallback(() => {
    const view = scroller.current;
    if (!view) return;
    const below = view.scrollHeight - view.clientHeight - view.scrollTop;
    const moved = view.scrollTop - place.current.top;
    let { following } = place.current;
    if (moved < 0 && below > 1) following = false;
    else if (moved > 0 && below < NEAR_PIXELS) following = true;
    else if (below <= 1) following = true;
    // The note of a decision must not move the card that was just clicked. Whatever comes after it is followed again.
    const last = content.current?.lastElementChild?.lastElementChild;
    const isHeld = hasClicked.current && Boolean(last?.hasAttribute('data-decision'));
    if (following && !isHeld) view.scrollTop = view.scrollHeight;
    // The browser's own anchoring holds a reader's place, but would pass for a move while following.
    view.style.overflowAnchor = following ? 'none' : 'auto';
    place.current = { following, top: view.scrollTop };
    setAway((!following || isHeld) && below > NEAR_PIXELS);
  }, []);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view || !content.current) return;
    const resizes = new ResizeObserver(settle);
    resizes.observe(view);
    resizes.observe(content.current);
    // A line that the reader unfolds stays where it is.
    const holdStill = ({ target }: MouseEvent): void => {
      hasClicked.current = true;
      if ((target as Element).closest('summary')) place.current.following = false;
    };
    view.addEventListener('scroll', settle, { passive: true });
    view.addEventListener('click', holdStill);
    return () => {
      resizes.disconnect();
      view.removeEventListener('scroll', settle);
      view.removeEventListener('click', holdStill);
    };
  }, [settle]);

  const jumpToLatest = useCallback(() => {
    place.current = { following: true, top: 0 };
    hasClicked.current = false;
    settle();
  }, [settle]);

  return { scroller, content, isAway, jumpToLatest };
}
