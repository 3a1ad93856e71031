import { Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import styles from './settings.module.css';

/** `children` are its buttons. */
export function SectionHeading({
  title,
  lead,
  children,
}: {
  title: string;
  lead: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={styles.heading}>
      <div>
        <Title order={2}>{title}</Title>
        <Text size="sm" c="dimmed">
          {lead}
        </Text>
      </div>
      {children}
    </div>
  );
}
