import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import classes from './form.module.css';

/** Links to the sections that follow it in the same parent. It stays in sight while they scroll. */
export function SectionLinks(): ReactNode {
  const nav = useRef<HTMLElement>(null);
  const [headings, setHeadings] = useState<HTMLElement[]>([]);
  useLayoutEffect(() => {
    const found = [...(nav.current?.parentElement?.querySelectorAll<HTMLElement>(':scope > section h2') ?? [])];
    if (found.length !== headings.length) setHeadings(found);
  });
  return (
    <nav ref={nav} className={classes.links} aria-label="Sections">
      {headings.map((heading) => (
        <a
          key={heading.id}
          href={`#${heading.id}`}
          onClick={(event) => {
            // The ids change with each load, so they stay out of the address.
            event.preventDefault();
            heading.focus({ preventScroll: true });
            heading.scrollIntoView();
          }}
        >
          {heading.textContent}
        </a>
      ))}
    </nav>
  );
}
