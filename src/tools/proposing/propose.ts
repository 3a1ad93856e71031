import { z } from 'zod';
import type { Draft, Entry } from '../../proposals/draft.ts';
import type { Proposed } from '../../proposals/proposals.ts';
import { nounOf } from '../../protocol/labels.ts';
import { quoteJson } from '../../protocol/prompt-blocks.ts';
import type { Proposal, ProposalStatus } from '../../protocol/proposals.ts';
import { count, listInWords } from '../../protocol/text.ts';
import type { ProposeResult } from '../../protocol/tool-results.ts';
import { sampleChange, sampleLeftOut, titlesIfAny } from '../get-proposal.ts';
import type { CallControls, ToolContext, ToolOutput } from '../tool.ts';

const SAMPLE_SIZE = 5;
/** Fewer are proposed before a progress bar could be read. */
const MANY_ENTRIES = 5_000;
const WAITS = {
  foreign: 'This chat has read text from outside Steward, so the change needs approval.',
  colleague: 'Here a colleague of the user has to approve every change.',
};

const VERBS: Partial<Record<ProposalStatus, string>> = { applied: 'Made', failed: 'Made only part of' };

/** The arguments of every tool that proposes. */
export const PROPOSE_INPUT = z.object({
  summary: z.string().optional().describe('One short line for the reviewer.'),
  keepOthers: z.boolean().optional().describe('When refining: keep the old changes not named here.'),
});

export interface Wanted extends Omit<Draft, 'kind' | 'origin' | 'summary' | 'refines'> {
  /** About how many entries there are, where there can be many. */
  size?: number;
  /** Called once the engine has taken the entries. What it gives is added to the note for the model. */
  onStored?(): Promise<string>;
}

/** The same, for a tool that names whole elements and no single changes. */
export const WHOLE_INPUT = PROPOSE_INPUT.extend({
  keepOthers: z.boolean().optional().describe('When refining: keep the rest of the old proposal.'),
});

async function* withProgress(entries: Draft['entries'], total: number, call: CallControls): AsyncIterable<Entry[]> {
  let done = 0;
  for await (const batch of entries) {
    await call.progress({ label: 'Preparing the proposal', done, total, failed: 0, tokens: 0 }, { isKept: false });
    yield batch;
    done = Math.min(total, done + batch.length);
  }
}

/** Stores a proposal for review, tells the model what became of it, and shows its card. */
export async function propose(
  { onStored, size = 0, entries, ...wanted }: Wanted & Pick<Draft, 'kind'>,
  { summary, keepOthers = false }: z.output<typeof PROPOSE_INPUT>,
  context: ToolContext,
): Promise<ToolOutput> {
  const { chat, user, proposals, isDirect } = context;
  // Text from outside may have talked the model into this write, so it waits for a click like any proposal.
  const isHeld = isDirect && chat?.hasReadForeign;
  const source = isDirect && !isHeld ? 'direct-write' : context.mcp ? 'mcp' : 'agent';
  const draft: Draft = {
    ...wanted,
    entries: chat && size >= MANY_ENTRIES ? withProgress(entries, size, chat.call) : entries,
    origin: { user, source, chatId: chat?.id, agentName: chat?.agentName, model: chat?.model.name },
    summary,
    refines: chat?.refining ? { proposalId: chat.refining, keepOthers } : undefined,
  };
  const proposed = await (source === 'direct-write' ? proposals.applyAtOnce(draft) : proposals.propose(draft));
  const waits = isDirect && proposed.proposal?.status === 'pending';
  return answer(proposed, waits ? WAITS[isHeld ? 'foreign' : 'colleague'] : await onStored?.(), context);
}

/** For a direct write. */
function whatLanded({ status, reason }: Proposal): string | undefined {
  if (status === 'applied') return 'The change is written. The user sees it as a card, and can undo it there.';
  if (status !== 'failed') return undefined;
  return `The change is written only in part: ${quoteJson(reason)} Tell the user what landed and what did not, and that they can undo it on its card. Do not try again unasked.`;
}

function whyNone({ leftOut, unchanged }: Proposed['counts']): string {
  const reasons = [
    ...(unchanged ? [`${count(unchanged, 'element already holds', 'elements already hold')} these values`] : []),
    ...(leftOut ? [`${count(leftOut, 'element was', 'elements were')} left out`] : []),
  ];
  return reasons.join(', and ') || 'there is nothing to change';
}

async function answer(
  proposed: Proposed,
  remark: string | undefined,
  { proposals, user, mcp }: ToolContext,
): Promise<ToolOutput> {
  const { proposal } = proposed;
  const { elements, changes, leftOut, unchanged } = proposed.counts;
  const lead = remark ? `${remark} ` : '';
  const common = {
    counts: { elements, changes, leftOut, unchanged },
    ...(leftOut > 0 && { sampleLeftOut: proposed.leftOut.slice(0, SAMPLE_SIZE).map(sampleLeftOut) }),
  };
  if (!proposal) {
    const note = `${lead}Nothing would change, so no proposal was made: ${whyNone(proposed.counts)}. Tell the user.`;
    return {
      model: { proposalId: null, ...common, note } satisfies ProposeResult,
      activity: 'Found nothing to change',
    };
  }
  const { items, titles } = await proposals.changes(user, proposal.id, { offset: 0, limit: SAMPLE_SIZE });
  const whereItIs = mcp ? 'Give the user its reviewUrl' : 'The user sees this proposal as a card';
  const { warnings } = proposal.counts;
  const toTell = listInWords([
    'what it would change',
    ...(leftOut ? ['what was left out'] : []),
    ...(warnings
      ? [
          `that the review has a warning on ${count(warnings, 'change')} (it warns of a number that moves by half or more, an emptied value, and deleting what is in use)`,
        ]
      : []),
  ]);
  const note =
    whatLanded(proposal) ??
    `${lead}Nothing has changed yet. ${whereItIs}. Do the rest of the request, if there is any. Briefly say ${toTell}, then stop and wait for the review.`;
  return {
    model: {
      proposalId: proposal.id,
      ...(mcp && { reviewUrl: mcp.reviewUrl(proposal.id) }),
      ...common,
      ...(proposal.scope.length > 1 && {
        affects: proposal.scope.map((part) => count(part.elements, nounOf(part.elementType))),
      }),
      sampleChanges: items.map(sampleChange),
      ...titlesIfAny(titles),
      ...(proposal.replaces && { replaces: proposal.replaces }),
      note,
    } satisfies ProposeResult,
    widget: {
      widgetType: `proposal-${proposal.kind}`,
      data: { proposalIds: [proposal.id], summary: proposal.summary },
    },
    activity: `${VERBS[proposal.status] ?? 'Proposed'} ${count(changes, 'change')}`,
  };
}
