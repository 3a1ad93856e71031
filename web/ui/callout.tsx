import type { ReactNode } from 'react';
import styles from './callout.module.css';

interface Props {
  tone: 'good' | 'doubtful' | 'bad';
  /** It runs from edge to edge of a card. */
  isBand?: boolean;
  role?: 'alert';
  children: ReactNode;
}

/** A tinted box with a few words, and perhaps an icon before them. */
export function Callout({ tone, isBand, ...rest }: Props): ReactNode {
  return <div className={styles.callout} data-tone={tone} data-band={isBand || undefined} {...rest} />;
}
