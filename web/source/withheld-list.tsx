import type { ReactNode } from 'react';
import type { Ability } from '../../src/protocol/abilities.ts';
import styles from './source.module.css';
import { useAbilities } from './use-abilities.ts';

const NAMES: Record<Ability, string> = {
  'edit-classes': 'Editing classes',
  delete: 'Deleting',
  'add-files': 'Uploading files',
  'create-documents': 'Creating documents',
  editables: 'The content of pages',
  variants: 'Variants of pages',
  'edit-target-groups': 'Editing target groups',
  templates: 'Templates and previews',
};

/** What the catalogue does not offer, and why: all of it, or what is among `about`. */
export function WithheldList({ about = Object.keys(NAMES) as Ability[] }: { about?: readonly Ability[] }): ReactNode {
  const { withheld } = useAbilities();
  return (
    <dl className={styles.withheld}>
      {about
        .filter((ability) => withheld[ability])
        .map((ability) => (
          <div key={ability}>
            <dt>{NAMES[ability]}</dt>
            <dd>{withheld[ability]}</dd>
          </div>
        ))}
    </dl>
  );
}
