import { Button, Popover } from '@mantine/core';
import { IconInfoCircle, IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Ability } from '../../src/protocol/abilities.ts';
import styles from './source.module.css';
import { SourceHomeLink } from './source-link.tsx';
import { useAbilities } from './use-abilities.ts';
import { WithheldList } from './withheld-list.tsx';

/** Says why something is read-only or missing, where it would be. */
export function LockedNote({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className={styles.note}>
      <IconLock size={13} aria-hidden />
      <span>{children}</span>
    </p>
  );
}

/** For a page's header: where its elements are held, and why it lacks the actions that need these abilities. */
export function SourceNote({ about }: { about: readonly Ability[] }): ReactNode {
  const { source, withheld } = useAbilities();
  if (!about.some((ability) => withheld[ability])) return null;
  const label = source ? `From ${source.name}` : 'Limits';
  return (
    <Popover width={340} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="subtle" color="gray" size="xs" px={8} aria-label={label}>
          <IconInfoCircle size={15} aria-hidden />
          <span className={styles.label}>{label}</span>
        </Button>
      </Popover.Target>
      <Popover.Dropdown className={styles.limits}>
        <h2>Not available here</h2>
        <WithheldList about={about} />
        <SourceHomeLink />
      </Popover.Dropdown>
    </Popover>
  );
}
