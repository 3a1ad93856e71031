import { type ReactNode, useId } from 'react';
import layout from '../ui/column-page.module.css';
import classes from './form.module.css';

interface Props {
  title: string;
  lead?: ReactNode;
  /** Stands at the far end of the heading. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, lead, aside, children }: Props): ReactNode {
  const id = useId();
  return (
    <section className={classes.section} aria-labelledby={id}>
      <div className={classes.heading}>
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        {aside}
      </div>
      {lead && <p className={classes.lead}>{lead}</p>}
      <div className={`${layout.card} ${classes.card}`}>{children}</div>
    </section>
  );
}
