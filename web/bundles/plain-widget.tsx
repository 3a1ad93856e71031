import { IconPuzzle } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { count, nameInWords } from '../../src/protocol/text.ts';
import type { AnyWidget } from '../../src/protocol/widgets.ts';
import { WidgetFrame } from '../ui/widget-frame.tsx';
import styles from './bundles.module.css';

const MOST_ITEMS = 50;
const MOST_COLUMNS = 12;

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function Table({ rows, columns }: { rows: Fields[]; columns: string[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className={styles.scroller} tabIndex={0}>
      <table className={styles.table}>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{nameInWords(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((name) => (
                <td key={name}>{shown(Object.hasOwn(row, name) ? row[name] : null)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function shownList(items: unknown[]): ReactNode {
  const columns = items.every(isFields) ? [...new Set(items.flatMap(Object.keys))] : [];
  if (columns.length && columns.length <= MOST_COLUMNS) return <Table rows={items as Fields[]} columns={columns} />;
  return (
    <ul className={styles.items}>
      {items.map((item, index) => (
        <li key={index}>{shown(item)}</li>
      ))}
    </ul>
  );
}

function shown(value: unknown): ReactNode {
  if (Array.isArray(value) && value.length) {
    return (
      <>
        {shownList(value.slice(0, MOST_ITEMS))}
        {value.length > MOST_ITEMS && `And ${count(value.length - MOST_ITEMS, 'more item')}.`}
      </>
    );
  }
  if (isFields(value) && Object.keys(value).length) {
    return (
      <dl className={styles.fields}>
        {Object.entries(value).map(([name, held]) => (
          <Fragment key={name}>
            <dt>{nameInWords(name)}</dt>
            <dd>{shown(held)}</dd>
          </Fragment>
        ))}
      </dl>
    );
  }
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'object' || value === '' ? '–' : String(value);
}

/** The data of a widget whose bundle has no component for it. */
export function PlainWidget({ widgetType, data }: AnyWidget): ReactNode {
  const { title, ...rest } = data;
  const isTitled = typeof title === 'string' && title.trim() !== '';
  const fields = isTitled ? rest : data;
  return (
    <WidgetFrame icon={<IconPuzzle />} title={isTitled ? title : nameInWords(widgetType)}>
      {Object.keys(fields).length > 0 && <div className={styles.inset}>{shown(fields)}</div>}
    </WidgetFrame>
  );
}
