import type { ReactNode } from 'react';
import { editableAt } from '../../src/protocol/editable-paths.ts';
import type { ElementDetail } from '../../src/protocol/elements.ts';
import { readPath } from '../../src/protocol/field-path.ts';
import { FieldValue } from '../fields/field-value.tsx';
import { useClasses } from '../fields/use-classes.ts';
import { SourceLink } from '../source/source-link.tsx';
import { WithheldList } from '../source/withheld-list.tsx';
import layout from '../ui/column-page.module.css';
import styles from './documents.module.css';

/** A document's settings, in place of its preview. */
export function DocumentSummary({ document }: { document: ElementDetail }): ReactNode {
  const settings = useClasses()
    .classOf(document.className)
    ?.fields.filter(({ name }) => !editableAt(name));
  return (
    <div className={styles.summary}>
      <section aria-label="Settings">
        <dl className={`${layout.card} ${styles.settings}`}>
          {settings?.map((field) => (
            <div key={field.name}>
              <dt>{field.label}</dt>
              <dd>
                <FieldValue field={field} value={readPath(document, field.name)} titles={document.titles} />
              </dd>
            </div>
          ))}
        </dl>
      </section>
      <div className={styles.elsewhere}>
        <WithheldList about={['editables', 'templates']} />
        <SourceLink element={document} withText />
      </div>
    </div>
  );
}
