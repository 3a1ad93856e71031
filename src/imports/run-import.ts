import type { Catalog } from '../catalog/catalog.ts';
import type { EntryProblem, Origin } from '../proposals/draft.ts';
import { requireWhole } from '../proposals/partly-applied.ts';
import { Problems } from '../proposals/problems.ts';
import type { Proposals } from '../proposals/proposals.ts';
import { StewardError } from '../protocol/errors.ts';
import { count } from '../protocol/text.ts';
import type { OnRead } from '../sheets/sheet.ts';
import { draftOf } from './draft-import.ts';
import { tryDraft } from './dry-run.ts';
import { RowEntries } from './entries.ts';
import type { ImportPlan } from './plan.ts';
import type { Finder } from './relation-reader.ts';
import { quoted } from './survey.ts';

export interface ImportResult {
  created: number;
  updated: number;
  unchanged: number;
  /** Rows that the mode rules out. */
  passedOver: number;
  /** Null where nothing was written. */
  proposalId: string | null;
}

/** Restates the engine's refusal by row and column. Any other error stays as it is. */
function inTermsOfTheSheet(plan: ImportPlan, error: unknown): unknown {
  if (!(error instanceof StewardError) || !error.details?.problems) return error;
  const { problems, problemCount } = error.details as { problems: EntryProblem[]; problemCount: number };
  const lines = problems.map(({ place, ref, field, reason }) => {
    const filler = place?.includes(', column ')
      ? undefined
      : [plan.key, ...plan.columns].find(({ target }) => target.path === field);
    return `  ${place ?? ref}${filler ? `, column ${quoted(filler.column.header)}` : ''}: ${reason}`;
  });
  if (problemCount > problems.length) lines.push(`  And ${count(problemCount - problems.length, 'more problem')}.`);
  const heading = `Nothing was imported: ${plan.sheet.name} has ${count(problemCount, 'problem')}.`;
  return new StewardError(error.code, [heading, ...lines].join('\n'), error.details);
}

/** Applies the whole sheet as one proposal, or throws with its bad rows and writes nothing. It also throws if only a part landed. */
export async function runImport(
  { catalog, proposals }: { catalog: Catalog; proposals: Proposals },
  plan: ImportPlan,
  origin: Origin,
  { isDryRun = false, onRead, onWritten }: { isDryRun?: boolean; onRead?: OnRead; onWritten?: (share: number) => void },
): Promise<ImportResult> {
  const rows = new RowEntries(catalog, plan);
  const draft = { ...draftOf(plan, rows.batches(onRead)), origin };
  try {
    const { proposal, counts } = await (isDryRun ? tryDraft(catalog, draft) : proposals.applyAtOnce(draft, onWritten));
    requireWhole(
      proposal,
      `The import is incomplete. To see or undo what landed, open proposal ${proposal?.id} in the inbox, under Errored.`,
    );
    const { created, elements, unchanged } = counts;
    const proposalId = isDryRun ? null : (proposal?.id ?? null);
    return { created, updated: elements - created, unchanged, passedOver: rows.passedOver, proposalId };
  } catch (error) {
    throw inTermsOfTheSheet(plan, error);
  }
}

const NO_CATALOG: Finder = {
  folders: async () => [],
  lookUp: async () => new Map(),
  getElements: async () => new Map(),
  async *findIds() {},
  of: () => NO_CATALOG,
};

/** What `runImport` would answer or throw where there is no catalogue yet, and so nothing to update or clash with. */
export async function checkFirstImport(plan: ImportPlan, onRead?: OnRead): Promise<ImportResult> {
  const problems = new Problems();
  let created = 0;
  for await (const entries of new RowEntries(NO_CATALOG, plan).batches(onRead)) {
    for (const entry of entries) {
      if (entry.op !== 'invalid') created++;
      else problems.add(entry.place, entry.ref, [{ field: entry.field ?? null, reason: entry.reason }]);
    }
  }
  try {
    problems.throwIfAny();
  } catch (error) {
    throw inTermsOfTheSheet(plan, error);
  }
  return { created, updated: 0, unchanged: 0, passedOver: 0, proposalId: null };
}
