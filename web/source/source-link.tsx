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

const OUTWARD = { component: 'a', target: '_blank', rel: 'noreferrer', flex: 'none' } as const;

function OutwardButton(props: { href: string; children: ReactNode }): ReactNode {
  const icon = <IconExternalLink size={14} aria-hidden />;
  return <Button {...OUTWARD} {...props} variant="default" size="xs" rightSection={icon} />;
}

/** Opens the interface of the system that holds the catalogue. */
export function SourceHomeLink(): ReactNode {
  const { source } = useAbilities();
  return source && <OutwardButton href={source.home}>Open {source.editor}</OutwardButton>;
}

/** Opens an element in the system that holds it. Where Steward does, it is nothing. */
export function SourceLink({ element, title, withText }: Props): ReactNode {
  const abilities = useAbilities();
  const href = sourceLink(abilities, element);
  if (!href) return null;
  const place = `in ${abilities.source?.editor}`;
  return withText ? (
    <OutwardButton href={href}>Open {place}</OutwardButton>
  ) : (
    <Tooltip label={`Open ${place}`}>
      <ActionIcon {...OUTWARD} href={href} aria-label={title ? `Open ${title} ${place}` : `Open ${place}`}>
        <IconExternalLink size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
