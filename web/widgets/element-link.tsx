import { Button, Group } from '@mantine/core';
import { IconArrowUpRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { errorOf } from '../api/api.ts';
import { useElementQuery } from '../api/catalogue.ts';
import { SourceLink } from '../source/source-link.tsx';
import { ElementIcon } from '../ui/element-icon.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import type { WidgetProps } from './widget-props.ts';

export function ElementLinkWidget({ data: { elementType, id, label } }: WidgetProps<'element-link'>): ReactNode {
  const { open } = useWorkspace();
  const { data: element, error } = useElementQuery({ elementType, id });
  const isGone = error !== undefined && errorOf(error).code === 'not_found';
  return (
    <Group gap={6} wrap="nowrap">
      <Button
        variant="default"
        maw="100%"
        title={element?.path}
        leftSection={<ElementIcon elementType={elementType} size={16} />}
        rightSection={!isGone && <IconArrowUpRight size={14} color="var(--st-text-muted)" />}
        disabled={isGone}
        onClick={() => open({ elementType, id })}
      >
        {label || element?.title || (isGone ? `This ${elementType}` : `Open the ${elementType}`)}
        {isGone && ' (no longer exists)'}
      </Button>
      {!isGone && <SourceLink element={{ elementType, id }} title={element?.title} />}
    </Group>
  );
}
