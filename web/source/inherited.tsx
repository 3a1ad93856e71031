import { IconCornerDownRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CatalogElement, ElementType, Titles } from '../../src/protocol/elements.ts';
import { titleKey } from '../../src/protocol/links.ts';
import { TextButton } from '../proposals/text-button.tsx';
import { useWorkspace } from '../ui/use-panels.ts';
import styles from './source.module.css';

interface Props {
  element: CatalogElement;
  path: string;
  titles: Titles;
}

function ancestorOf({
  element: { elementType, inherited },
  path,
  titles,
}: Props): { id: number; title: string } | null {
  const id = inherited?.[path];
  return id === undefined ? null : { id, title: titles[titleKey(elementType, id)] ?? 'a parent' };
}

/** A value in a table or on a card, marked if it is inherited. */
export function MaybeInherited({ children, ...props }: Props & { children: ReactNode }): ReactNode {
  const ancestor = ancestorOf(props);
  if (!ancestor) return children;
  const label = `Inherited from ${ancestor.title}`;
  return (
    <span className={styles.inherited} title={label}>
      <IconCornerDownRight size={13} role="img" aria-label={label} />
      <span>{children}</span>
    </span>
  );
}

function leadOf(edit: { value: unknown } | undefined): string {
  if (!edit) return 'Inherited from ';
  return edit.value === null ? 'Left empty, it is still inherited from ' : 'Will no longer be inherited from ';
}

/** Below a field of a form. `edit` is its unsaved value. */
export function InheritedNote({ edit, ...props }: Props & { edit?: { value: unknown } }): ReactNode {
  const { open } = useWorkspace();
  const ancestor = ancestorOf(props);
  if (!ancestor) return null;
  const elementType = props.element.elementType as ElementType;
  return (
    <p className={styles.note}>
      <IconCornerDownRight size={13} aria-hidden />
      <span>
        {leadOf(edit)}
        <TextButton onClick={() => open({ elementType, id: ancestor.id })}>{ancestor.title}</TextButton>
      </span>
    </p>
  );
}
