import { z } from 'zod';
import type { User } from '../access/user.ts';
import { spokenPath } from '../protocol/editable-paths.ts';
import type { Titles } from '../protocol/elements.ts';
import { flatten } from '../protocol/field-path.ts';
import { type Change, ChangeFilter, type LeftOutRow, type NewElement } from '../protocol/proposals.ts';
import { cut } from '../protocol/text.ts';
import type { ChangeSample } from '../protocol/tool-results.ts';
import { defineTool, type ToolServices } from './tool.ts';

const PAGE_SIZE = 20;
const FIRST_VALUES = 5;
const VALUE_CHARACTERS = 120;

/** Text is cut, and so is the JSON of a long list. */
function shortened(value: unknown): unknown {
  if (typeof value === 'string') return cut(value, VALUE_CHARACTERS);
  const json = JSON.stringify(value);
  return json.length > VALUE_CHARACTERS ? cut(json, VALUE_CHARACTERS) : value;
}

function sampleAfter({ op, elementType, ref, after }: Change): unknown {
  if (op !== 'create') return shortened(after);
  const { published, data } = after as NewElement;
  const values = Object.entries(flatten(data)).slice(0, FIRST_VALUES);
  const shown = values.map(([path, value]) => [spokenPath(elementType, path), shortened(value)]);
  return { path: cut(ref, VALUE_CHARACTERS), ...(!published && { published }), data: Object.fromEntries(shown) };
}

export function sampleChange(change: Change): ChangeSample {
  const { conflict, outcome, note, warning } = change;
  return {
    element: cut(change.title, VALUE_CHARACTERS),
    id: change.elementId,
    field: change.field && spokenPath(change.elementType, change.field),
    before: shortened(change.before),
    after: sampleAfter(change),
    ...(warning && { warning }),
    ...(conflict && { conflict: conflict.missing ? 'the element no longer exists' : { now: shortened(conflict.now) } }),
    ...(note && { outcome, note: cut(note, VALUE_CHARACTERS) }),
  };
}

export function titlesIfAny(titles: Titles): { titles?: Titles } {
  return Object.keys(titles).length ? { titles } : {};
}

export function sampleLeftOut({ title, elementId, reason }: LeftOutRow): { element: string; reason: string } {
  return { element: cut(title, VALUE_CHARACTERS), ...(elementId && { id: elementId }), reason: cut(reason, 200) };
}

/** A proposal as a model sees it: its state, and its first changes. */
export async function sampleProposal(
  { proposals }: ToolServices,
  user: User,
  proposalId: string,
  most: number,
): Promise<object> {
  const { status, summary, counts, rule, reason } = await proposals.get(user, proposalId);
  const { items, titles } = await proposals.changes(user, proposalId, { offset: 0, limit: most });
  const about = { proposalId, status, summary, counts, ...(rule && { rule }), ...(reason && { reason }) };
  return { ...about, sampleChanges: items.map(sampleChange), ...titlesIfAny(titles) };
}

export const getProposal = defineTool({
  name: 'get_proposal',
  description: `Read a proposal: its status, counts and rule, and ${PAGE_SIZE} of its changes and left-out rows.`,
  activity: 'Reading a proposal',
  input: z.object({
    proposalId: z.string(),
    offset: z.int().min(0).optional().describe('How many changes and left-out rows to pass over.'),
    only: ChangeFilter.optional().describe('excluded: unticked. skipped: for a conflict. kept: by an undo.'),
  }),
  async run({ proposalId, offset = 0, only }, { proposals, user, mcp }) {
    const page = { offset, limit: PAGE_SIZE };
    const { status, summary, counts, rule, reason, replacedBy } = await proposals.get(user, proposalId);
    const changes = await proposals.changes(user, proposalId, page, { only });
    const leftOut = await proposals.leftOut(user, proposalId, page);
    const next = offset + PAGE_SIZE;
    return {
      model: {
        proposalId,
        ...(mcp && { reviewUrl: mcp.reviewUrl(proposalId) }),
        status,
        summary,
        counts,
        ...(rule && { rule }),
        ...(reason && { reason }),
        ...(replacedBy && { replacedBy }),
        changes: { total: changes.total, items: changes.items.map(sampleChange) },
        ...titlesIfAny(changes.titles),
        leftOut: { total: leftOut.total, items: leftOut.items.map(sampleLeftOut) },
        ...(next < Math.max(changes.total, leftOut.total) && { note: `For more, call again with offset ${next}.` }),
      },
      activity: `Read the proposal “${cut(summary, 80)}”`,
    };
  },
});
