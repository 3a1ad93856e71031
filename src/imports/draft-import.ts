import type { CatalogReader } from '../catalog/catalog.ts';
import type { Draft } from '../proposals/draft.ts';
import type { ImportRequest } from '../protocol/imports.ts';
import type { OnRead, SheetFile } from '../sheets/sheet.ts';
import { RowEntries } from './entries.ts';
import { schemaOf } from './map-columns.ts';
import { type ImportPlan, planImport } from './plan.ts';
import { surveyFile } from './survey-file.ts';

export interface ImportDraft {
  /** For `proposals.propose`, once it has an origin. */
  draft: Omit<Draft, 'origin'>;
  className: string;
  rowCount: number;
  /** What was decided that the person might not expect. */
  notes: string[];
  /** The ids of the class's objects that no row names. For after the draft has been proposed. */
  lacking(): AsyncIterable<number[]>;
  /** How many of the rows that were left out the mode has ruled out. Also for afterwards. */
  ruledOut(): number;
}

export function draftOf(plan: ImportPlan, entries: Draft['entries']): ImportDraft['draft'] {
  return {
    kind: 'data-object',
    summary: `Import ${plan.sheet.name}`,
    ...(plan.isNewClass && { schema: [{ op: 'add-class', elementType: 'object', definition: plan.definition }] }),
    entries,
    onInvalid: plan.isReviewed ? 'leave-out' : 'fail',
  };
}

/** An import that a person will review: bad rows are left out and listed. `onRead` covers both readings of the file. */
export async function draftImport(
  catalog: CatalogReader,
  file: SheetFile,
  request: ImportRequest,
  onRead?: OnRead,
): Promise<ImportDraft> {
  const survey = await surveyFile(file, request, (share) => onRead?.(share / 4));
  const plan = planImport(survey, request, await schemaOf(catalog), true);
  const rows = new RowEntries(catalog, plan);
  const className = plan.definition.name;
  const entries = rows.batches((share) => onRead?.((1 + 3 * share) / 4));
  return {
    draft: {
      ...draftOf(plan, entries),
      ...(plan.formulas.length && {
        rule: { className, formulas: request.formulas, fromFile: plan.columns.map(({ target }) => target.path) },
      }),
    },
    className,
    rowCount: survey.rowCount,
    notes: plan.notes,
    lacking: () => rows.lacking(),
    ruledOut: () => rows.passedOver,
  };
}
