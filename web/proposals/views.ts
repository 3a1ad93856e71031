import type { ChangeFilter } from '../../src/protocol/proposals.ts';

/** A list that a proposal can show. */
export type View = 'all' | 'leftOut' | ChangeFilter;

export const VIEWS: Record<View, { label: string; about?: string }> = {
  all: { label: 'All changes' },
  conflicts: { label: 'Conflicts', about: 'These values were changed after the proposal was made.' },
  warnings: {
    label: 'Warnings',
    about: 'These changes empty a value, change a number by half or more, or delete something that is in use.',
  },
  edited: { label: 'Edited', about: 'These values were corrected during the review.' },
  excluded: { label: 'Unticked', about: 'Approval leaves these out.' },
  leftOut: { label: 'Left out', about: 'These could not be computed or were not valid, and stay as they are.' },
  skipped: { label: 'Skipped', about: 'These changes were not applied.' },
  failed: { label: 'Failed', about: 'These changes did not arrive in the catalogue.' },
  kept: { label: 'Kept', about: 'The undo left these alone.' },
};
