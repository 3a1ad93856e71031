import { Button, NativeSelect, Radio, Stack } from '@mantine/core';
import { IconAlertTriangle, IconArrowRight } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Conversion, ConversionPreview, Reading, Separator } from '../../src/protocol/class-edits.ts';
import type { ClassDefinition, FieldDefinition } from '../../src/protocol/classes.ts';
import { typeName } from '../../src/protocol/labels.ts';
import { holdsMany } from '../../src/protocol/links.ts';
import { count, cut } from '../../src/protocol/text.ts';
import { formatValue } from '../fields/format-value.ts';
import { countObjects } from '../table/count-objects.ts';
import { Pager } from '../table/pager.tsx';
import { Callout } from '../ui/callout.tsx';
import styles from './conversion.module.css';
import { TEXT_TYPES } from './field-entries.ts';
import { MisfitList } from './misfit-list.tsx';

export const PAGE_SIZE = 10;

/** A preview, with what it was made for. */
export interface Review {
  conversion: Conversion;
  page: number;
  preview: ConversionPreview;
}

const READINGS: Record<Reading, string> = {
  point: 'decimal point',
  comma: 'decimal comma',
  dmy: 'day first',
  mdy: 'month first',
};
const SEPARATORS: Record<Separator, string> = { '|': 'Bar |', ',': 'Comma ,', ';': 'Semicolon ;', '/': 'Slash /' };

export function isBlocked({ conversion: { field }, preview }: Review): boolean {
  const needsOptions = field.type === 'select' && !field.options.length && preview.strangers.length > 0;
  return needsOptions || preview.repeated > 0 || preview.doubt?.reading === null;
}

function warningsOf(definition: ClassDefinition, preview: ConversionPreview): string[] {
  const { emptying, repeated, missing, pendingProposals } = preview;
  return [
    repeated && `${count(repeated, 'value is', 'values are')} not unique. Correct the objects below first.`,
    emptying &&
      `${count(emptying, 'value does', 'values do')} not fit and would be emptied. The history keeps what was there, and Undo brings it back.`,
    missing && `${countObjects(missing, definition)} would have no value in this mandatory field.`,
    pendingProposals &&
      `${count(pendingProposals, 'pending proposal writes', 'pending proposals write')} this field. What no longer fits cannot be approved until it is edited or refined.`,
  ].flatMap((warning) => warning || []);
}

interface Props {
  definition: ClassDefinition;
  from: FieldDefinition;
  review: Review;
  isBusy: boolean;
  onLook(conversion: Conversion, page?: number): void;
}

export function ConversionReview({ definition, from, review, isBusy, onLook }: Props): ReactNode {
  const { conversion, preview, page } = review;
  const { field: to, separator = '|' } = conversion;
  const { fitting, total, doubt, examples, strangers, titles } = preview;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const separates = (one: FieldDefinition, other: FieldDefinition): boolean =>
    TEXT_TYPES.includes(one.type) && holdsMany(other);
  const all = count(fitting + total, 'value');

  return (
    <>
      <div>
        <h3 ref={heading} tabIndex={-1} className={styles.heading}>
          {from.type === to.type
            ? 'Check the values'
            : `From ${typeName(from.type).toLowerCase()} to ${typeName(to.type).toLowerCase()}`}
        </h3>
        <p role="status" className={styles.quiet}>
          {fitting + total
            ? `${fitting.toLocaleString('en-US')} of ${all} ${fitting === 1 ? 'fits' : 'fit'}.`
            : 'The field has no values yet.'}
        </p>
      </div>
      {doubt && (
        <Radio.Group
          label={`What does “${doubt.text}” mean?`}
          value={doubt.reading ?? ''}
          onChange={(reading) => onLook({ ...conversion, reading: reading as Reading })}
        >
          <Stack gap={6} mt={6}>
            {doubt.choices.map(({ reading, meaning }) => (
              <Radio
                key={reading}
                value={reading}
                label={`${typeof meaning === 'number' ? meaning : formatValue(to, meaning)} (${READINGS[reading]})`}
              />
            ))}
          </Stack>
        </Radio.Group>
      )}
      {(separates(from, to) || separates(to, from)) && (
        <NativeSelect
          label={holdsMany(to) ? 'Split the text at each' : 'Join the members with a'}
          maw={220}
          data={Object.entries(SEPARATORS).map(([value, label]) => ({ value, label }))}
          value={separator}
          onChange={(event) => onLook({ ...conversion, separator: event.currentTarget.value as Separator })}
        />
      )}
      {examples.length > 0 && doubt?.reading !== null && (
        <ul className={styles.examples} aria-label="Examples">
          {examples.map(({ before, after }) => (
            <li key={String(before)}>
              <span>{cut(formatValue(from, before, titles), 200)}</span>
              <IconArrowRight size={14} role="img" aria-label="becomes" />
              <span>{cut(formatValue(to, after, titles), 200)}</span>
            </li>
          ))}
        </ul>
      )}
      {warningsOf(definition, preview).map((warning) => (
        <Callout key={warning} tone="doubtful">
          <IconAlertTriangle size={15} aria-hidden />
          {warning}
        </Callout>
      ))}
      {strangers.length > 0 && 'options' in to && (
        <div className={styles.strangers}>
          <span>{cut(strangers.join(', '), 300)}</span>
          <Button
            size="xs"
            variant="default"
            onClick={() => {
              heading.current?.focus();
              onLook({ ...conversion, field: { ...to, options: [...(to.options ?? []), ...strangers] } });
            }}
          >
            {strangers.length === 1 ? 'Add it as an option' : `Add these ${strangers.length} as options`}
          </Button>
        </div>
      )}
      {total > 0 && (
        <div className={styles.misfits} aria-busy={isBusy}>
          <MisfitList className={definition.name} from={from} preview={preview} />
          <div className={styles.pager}>
            <Button size="compact-xs" variant="default" onClick={() => onLook(conversion, page)}>
              Check again
            </Button>
            <Pager
              page={page}
              size={PAGE_SIZE}
              total={total}
              isStale={isBusy}
              onPage={(next) => onLook(conversion, next)}
            />
          </div>
        </div>
      )}
    </>
  );
}
