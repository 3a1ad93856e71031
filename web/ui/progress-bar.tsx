import type { ReactNode } from 'react';
import classes from './progress-bar.module.css';

interface Props {
  label: string;
  /** Without it, the bar only shows that work is going on. */
  done: number | undefined;
  total: number;
  isPaused?: boolean;
}

export function ProgressBar({ label, done, total, isPaused }: Props): ReactNode {
  return (
    <progress className={classes.bar} value={done} max={total} aria-label={label} data-paused={isPaused || undefined} />
  );
}
