import { Button, Popover } from '@mantine/core';
import { IconInfoCircle, IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Ability } from '../../src/protocol/abilities.ts';
import styles from './source.module.css';
import { useAbilities } from './use-abilities.ts';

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
  const reasons = [...new Set(about.flatMap((ability) => withheld[ability] ?? []))];
  if (!reasons.length) return null;
  return (
    <Popover width={320} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="subtle" color="gray" size="xs" leftSection={<IconInfoCircle size={14} aria-hidden />}>
          {source ? `From ${source.name}` : 'Limits'}
        </Button>
      </Popover.Target>
      <Popover.Dropdown className={styles.limits}>
        <h2>Not available here</h2>
        {reasons.map((reason) => (
          <LockedNote key={reason}>{reason}</LockedNote>
        ))}
      </Popover.Dropdown>
    </Popover>
  );
}
