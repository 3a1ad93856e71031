import type { ReactNode } from 'react';
import { editableAt } from '../../src/protocol/editable-paths.ts';
import type { ElementDetail } from '../../src/protocol/elements.ts';
import { readPath } from '../../src/protocol/field-path.ts';
import { FieldValue } from '../fields/field-value.tsx';
import { useClasses } from '../fields/use-classes.ts';
import { SourceLink } from '../source/source-link.tsx';
import { LockedNote } from '../source/source-note.tsx';
import details from '../workspace/details.module.css';
import styles from './documents.module.css';

/** A document's settings, in place of its preview. `reason` says why it has none. */
export function DocumentSummary({ document, reason }: { document: ElementDetail; reason: string }): ReactNode {
  const settings = useClasses()
    .classOf(document.className)
    ?.fields.filter(({ name }) => !editableAt(name));
  return (
    <section className={styles.summary} aria-label="Settings">
      {settings?.map((field) => (
        <dl key={field.name} className={details.shown}>
          <dt>{field.label}</dt>
          <dd>
            <FieldValue field={field} value={readPath(document, field.name)} titles={document.titles} />
          </dd>
        </dl>
      ))}
      <LockedNote>{reason}</LockedNote>
      <SourceLink element={document} withText />
    </section>
  );
}
