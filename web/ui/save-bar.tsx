import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './save-bar.module.css';
import { Sentence } from './sentence.tsx';

export interface SaveStatus {
  text: string;
  isProblem?: true;
}

interface Props {
  status: SaveStatus;
  /** There is nothing to save. */
  isIdle: boolean;
  /** There is something, but it would be refused. */
  isBlocked?: boolean;
  saveLabel?: string;
  onDiscard(): void;
}

/** The foot of a form. It lines up with a centred column where the form sets `--save-bar-width`. */
export function SaveBar({ status, isIdle, isBlocked = false, saveLabel = 'Save', onDiscard }: Props): ReactNode {
  // Buttons that became `disabled` on saving would drop the keyboard's focus.
  const off = (isOff: boolean) => ({ 'aria-disabled': isOff, 'data-disabled': isOff || undefined });
  return (
    <div className={classes.bar}>
      <span role="status" data-problem={status.isProblem}>
        <Sentence text={status.text} />
      </span>
      <Button {...off(isIdle)} variant="default" size="xs" onClick={onDiscard}>
        Discard
      </Button>
      <Button {...off(isIdle || isBlocked)} type="submit" size="xs">
        {saveLabel}
      </Button>
    </div>
  );
}
