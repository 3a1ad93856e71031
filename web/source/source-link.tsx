import { ActionIcon, Button, Tooltip } from '@mantine/core';
import { IconExternalLink } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { AnyElementRef } from '../../src/protocol/elements.ts';
import { sourceLink } from '../../src/protocol/links.ts';
import { useAbilities } from './use-abilities.ts';

interface Props {
  element: AnyElementRef;
  /** Tells it from the links of other elements. */
  title?: string | undefined;
  withText?: boolean;
}

/** Opens an element in the system that holds it. Where Steward does, it is nothing. */
export function SourceLink({ element, title, withText }: Props): ReactNode {
  const abilities = useAbilities();
  const href = sourceLink(abilities, element);
  if (!href) return null;
  const place = `in ${abilities.source?.editor}`;
  const link = { component: 'a', href, target: '_blank', rel: 'noreferrer', flex: 'none' } as const;
  return withText ? (
    <Button {...link} variant="default" size="xs" rightSection={<IconExternalLink size={14} aria-hidden />}>
      Open {place}
    </Button>
  ) : (
    <Tooltip label={`Open ${place}`}>
      <ActionIcon {...link} aria-label={title ? `Open ${title} ${place}` : `Open ${place}`}>
        <IconExternalLink size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
