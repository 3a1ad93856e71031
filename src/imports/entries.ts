import { usualFolder } from '../catalog/usual-folder.ts';
import type { Entry } from '../proposals/draft.ts';
import { NoResult } from '../proposals/formulas/term.ts';
import { mapInSlices } from '../proposals/map-in-slices.ts';
import type { CatalogElement, Value } from '../protocol/elements.ts';
import type { OnRead, Row } from '../sheets/sheet.ts';
import { composed } from './cell-reader.ts';
import { type ColumnReader, cellOf, columnReader } from './column-reader.ts';
import { Matcher } from './matcher.ts';
import type { ImportPlan, PlannedColumn } from './plan.ts';
import type { Finder } from './relation-reader.ts';
import { quoted } from './survey.ts';

interface RowFault {
  at?: PlannedColumn | undefined;
  field?: string;
  reason: string;
}

function faultAt(at: PlannedColumn, problem: string): RowFault {
  return { at, reason: `${at.target.field.label} ${problem}.` };
}

/** Reads a sheet a second time, and turns its rows into the entries of a draft. */
export class RowEntries {
  /** How many rows the mode has ruled out. */
  passedOver = 0;
  readonly #matcher: Matcher;
  /** For new objects. It is looked up when the first is met. */
  #place?: { folder?: string };

  constructor(
    private readonly catalog: Finder,
    private readonly plan: ImportPlan,
  ) {
    this.#matcher = new Matcher(catalog, plan);
  }

  async *batches(onRead?: OnRead): AsyncGenerator<Entry[]> {
    const { catalog, plan } = this;
    for await (const batch of plan.sheet.rows(onRead)) {
      const rows = batch.filter(({ number }) => !plan.skippedRows.includes(number));
      const matches = await this.#matcher.match(rows);
      const ids = matches.flatMap((match) => ('id' in match ? (match.id ?? []) : []));
      const objects = ids.length ? await catalog.getElements(ids) : new Map<number, CatalogElement>();
      if (ids.length < rows.length) this.#place ??= await this.#usualPlace();
      const readers = new Map<PlannedColumn, ColumnReader>();
      for (const planned of [...plan.columns, ...plan.inputs]) {
        readers.set(planned, await columnReader(catalog, planned, rows, [...objects.values()]));
      }
      const entries = await mapInSlices(rows, (row, index) => {
        const match = matches[index] ?? { id: undefined };
        if ('problem' in match) return this.#refuse(row, [this.#overflow(row) ?? faultAt(plan.key, match.problem)]);
        return this.#entriesOf(row, objects.get(match.id ?? 0), readers);
      });
      yield entries.flat();
    }
  }

  /** The objects of the class that no row names. For after `batches`, and before the rows are applied. */
  async *lacking(): AsyncGenerator<number[]> {
    if (this.plan.isNewClass) return;
    for await (const ids of this.catalog.findIds({ className: this.plan.definition.name })) {
      yield ids.filter((id) => !this.#matcher.rowsById.has(id));
    }
  }

  #entriesOf(row: Row, stored: CatalogElement | undefined, readers: Map<PlannedColumn, ColumnReader>): Entry[] {
    const { key, mode, definition, isReviewed } = this.plan;
    const named = cellOf(row, key);
    const overflow = this.#overflow(row);
    if (overflow) return this.#refuse(row, [overflow], stored);
    if (mode === (stored ? 'create' : 'update')) {
      this.passedOver++;
      const problem = stored
        ? 'exists, and only new objects are created'
        : `is not in ${definition.name}, and no object is created`;
      return isReviewed ? this.#refuse(row, [faultAt(key, `${quoted(named)} ${problem}`)], stored) : [];
    }

    const cells = new Map<string, Value>();
    const faults: RowFault[] = [];
    for (const [planned, read] of readers) {
      const result = read(row, stored);
      if ('problem' in result) faults.push(faultAt(planned, result.problem));
      else if (result.value !== null) cells.set(planned.target.path, result.value);
    }
    if (key.target.path === 'key' && composed(String(cells.get('key') ?? named)) !== composed(named)) {
      const at = this.plan.columns.find(({ target }) => target.path === 'key');
      faults.push({ at, reason: `It differs from ${quoted(named)} in the key column. Make this the key column.` });
    }
    const values = faults.length ? {} : this.#valuesOf(cells, stored, faults);
    if (faults.length) return this.#refuse(row, faults, stored);
    const place = `Row ${row.number}`;
    if (stored) return [{ op: 'set', place, id: stored.id, values, current: stored }];
    return [
      { op: 'create', place, className: definition.name, values: { key: composed(named), ...this.#place, ...values } },
    ];
  }

  async #usualPlace(): Promise<{ folder?: string }> {
    const { isNewClass, mode, definition } = this.plan;
    const folder = isNewClass || mode === 'update' ? undefined : await usualFolder(this.catalog, definition.name);
    return folder ? { folder } : {};
  }

  #valuesOf(
    cells: Map<string, Value>,
    stored: CatalogElement | undefined,
    faults: RowFault[],
  ): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const { target } of this.plan.columns)
      if (cells.has(target.path)) values[target.path] = cells.get(target.path);
    for (const [field, compute] of this.plan.formulas) {
      const result = compute({ values: cells, stored });
      if (result instanceof NoResult) faults.push({ field, reason: result.reason });
      else if (result !== null) values[field] = result;
    }
    return values;
  }

  #overflow({ cells }: Row): RowFault | undefined {
    const { headers, text } = this.plan.sheet;
    if (cells.length <= headers.length) return undefined;
    const advice = text ? 'A cell that holds the separator must be in quotes.' : 'Give its column a header.';
    const cause = `It has ${cells.length} cells and the header ${headers.length}`;
    return { reason: `${cause}, which leaves ${quoted(cells.at(-1) ?? '')} with no column. ${advice}` };
  }

  /** A refusal lists each fault. A proposal lists each row once, by its first. */
  #refuse(row: Row, faults: readonly RowFault[], stored?: CatalogElement): Entry[] {
    const { key, isReviewed } = this.plan;
    const ref = stored?.path ?? (cellOf(row, key) || `Row ${row.number}`);
    const entries = faults.map(({ at, field, reason }) => ({
      op: 'invalid' as const,
      place: `Row ${row.number}${at ? `, column ${quoted(at.column.header)}` : ''}`,
      ref,
      field: field ?? (at && !this.plan.inputs.includes(at) ? at.target.path : undefined),
      reason,
    }));
    if (!isReviewed) return entries;
    const reason = faults.map((fault) => fault.reason).join(' ');
    return entries.slice(0, 1).map((first) => ({ ...first, id: stored?.id, reason }));
  }
}
