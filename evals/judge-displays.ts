import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { count, listInWords } from '../src/protocol/text.ts';
import type { WidgetType } from '../src/protocol/widgets.ts';
import type { Item } from './snapshot.ts';
import type { DisplayJudge } from './task.ts';
import type { Display } from './user.ts';

/** One right widget is enough. Otherwise the fault of the last is given. */
function anyOf(
  what: string,
  applies: (display: Display) => unknown,
  faultOf: (display: Display) => string | undefined,
): DisplayJudge {
  return (displays) => {
    const faults = displays.filter(applies).map(faultOf);
    if (!faults.length) return `It showed no ${what}.`;
    return faults.includes(undefined) ? undefined : faults.at(-1);
  };
}

/** A widget with exactly these elements, from the catalogue and not copied out by the model. */
export function elements(
  wanted: readonly Item[],
  { as, inOrder, fields = [] }: { as?: WidgetType; inOrder?: boolean; fields?: string[] } = {},
): DisplayJudge {
  const ids = wanted.map(({ id }) => id);
  const elementType = wanted[0]?.elementType ?? assert.fail('The demo has nothing for this task to show.');
  return anyOf(
    as ? `${as} widget of ${elementType}s` : `widget of ${elementType}s`,
    (display) => display.elementType === elementType && (!as || display.widgetType === as),
    (display) => {
      const missing = ids.filter((id) => !display.ids.includes(id)).length;
      const extra = display.ids.filter((id) => !ids.includes(id)).length;
      if (missing || extra)
        return `Of ${count(ids.length, elementType)} it left out ${missing}, and showed ${extra} more.`;
      if (inOrder && !isDeepStrictEqual(display.ids, ids)) return 'It showed them in the wrong order.';
      const lacking = fields.filter((field) => !display.fields.includes(field));
      return lacking.length ? `The columns lack ${listInWords(lacking)}.` : undefined;
    },
  );
}

/** Reads 68795.5, "68,795.50 €" and "68.795 €" alike. A mark before exactly three digits parts thousands. */
function numberIn(cell: unknown): number {
  if (typeof cell === 'number') return cell;
  const [digits] = String(cell).match(/\d[\d.,'’\s]*/) ?? [];
  return Number(digits?.replace(/['’\s]|[.,](?=\d{3}(?!\d))/g, '').replace(',', '.'));
}

/** A table that the model wrote, with a row for each group that holds its figure, rounded or not. */
export function figures(wanted: ReadonlyMap<string, number>): DisplayJudge {
  return anyOf(
    'table of figures',
    ({ rows }) => rows.length,
    ({ rows }) => {
      for (const [group, figure] of wanted) {
        const row = rows.find((cells) => cells.some((cell) => String(cell).toLowerCase() === group.toLowerCase()));
        if (!row?.some((cell) => Math.abs(numberIn(cell) - figure) < 1)) {
          return `The table lacks ${Math.round(figure)} for ${group}.`;
        }
      }
      return undefined;
    },
  );
}
