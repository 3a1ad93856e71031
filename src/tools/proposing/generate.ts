import { z } from 'zod';
import { Generation, type Plan } from '../../generation/generation.ts';
import { type ChatModel, ModelError } from '../../models/chat-model.ts';
import { costOf } from '../../models/cost.ts';
import { refusePastChangeLimit } from '../../proposals/change-limit.ts';
import type { Entry } from '../../proposals/draft.ts';
import { classesAfter, type SchemaChange } from '../../proposals/schema-changes.ts';
import type { ResultSet } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { labelOf } from '../../protocol/labels.ts';
import { LIMITS } from '../../protocol/limits.ts';
import type { Generate } from '../../protocol/proposals.ts';
import { count, listInWords } from '../../protocol/text.ts';
import type { ChatContext, ToolContext } from '../tool.ts';

const MOST_UNASKED = 200;

export const GENERATE_INPUT = z.record(
  z.string(),
  z.object({
    instruction: z.string().trim().min(1).max(LIMITS.expressionCharacters),
    from: z
      .preprocess((from) => (typeof from === 'string' ? [from] : from), z.array(z.string()))
      .describe('The field paths to write from. The writer sees only these and the instruction.'),
    overwrite: z.boolean().optional().describe('Also replace filled fields.'),
    keepMarkup: z.boolean().optional().describe('false lets a rewrite or translation change the HTML tags.'),
  }),
);

interface Generated {
  /** Adds the texts to the entries of the rule. */
  complete(entries: AsyncIterable<Entry[]>): AsyncIterable<Entry[]>;
  /** For when the proposal is stored. It gives what the model should know besides. */
  finish(): Promise<string>;
}

/** Writes the texts, before the proposal is begun: no model may be waited for under the catalogue's write lock. */
export async function generateTexts(
  wanted: { wishes: Record<string, Generate>; schema: SchemaChange[] | undefined; resultSet: ResultSet },
  ids: () => AsyncIterable<number[]>,
  { chat, signal, ...services }: ToolContext,
): Promise<Generated> {
  if (!chat) throw new StewardError('bad_request', '`generate` works only in a chat. Give the texts in `proposals`.');
  const { elementType, className } = wanted.resultSet;
  const catalog = services.catalog.of(elementType);
  const classes = classesAfter(elementType, await catalog.classes(), wanted.schema);
  const { id: chatId, model, houseRules } = chat;
  const order = { chatId, catalog, classes, wishes: wanted.wishes, houseRules, ids, model, signal };
  const generation = new Generation(services.generation, order);
  if (className) await generation.survey.jobsOf(className);

  const plan = await generation.plan();
  refusePastChangeLimit(plan.changes);
  const isCutShort = chat.call.wrapUp;
  if (plan.openTexts && !isCutShort) await write(generation, plan, chat);
  return {
    complete: (entries) => generation.complete(entries, isCutShort),
    async finish() {
      await generation.discard();
      const filled = `${count(plan.filled, 'field was', 'fields were')} filled already and left alone; \`overwrite\` would replace them.`;
      const stopped =
        'The user stopped the writing and chose to review what was finished. Do not write the rest unasked.';
      return [plan.filled ? filled : [], isCutShort ? stopped : []].flat().join(' ');
    },
  };
}

async function write(generation: Generation, plan: Plan, { call, model }: ChatContext): Promise<void> {
  const fields = listInWords([...new Set(generation.survey.jobs.map(({ task }) => labelOf(task.target)))]);
  if (plan.elements > MOST_UNASKED) call.needClick(question(fields, plan, model), { isEstimate: true });

  const total = plan.finishedTexts + plan.openTexts;
  const report = ({ written = 0, lost = 0, tokens = 0 }): Promise<void> => {
    const done = plan.finishedTexts + written + lost;
    // A source that is edited meanwhile can add a text.
    return call.progress(
      { label: `Writing ${fields}`, done, total: Math.max(done, total), failed: lost, tokens },
      { isKept: true },
    );
  };
  await report({});
  try {
    await generation.write(report);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.code !== 'no_images') throw new StewardError('provider', error.message);
    throw new StewardError('bad_request', `${error.message} Tell the user, and offer to write from other fields.`);
  }
}

function question(fields: string, plan: Plan, model: ChatModel): string {
  const roughly = (amount: number): string => amount.toLocaleString('en-US', { maximumSignificantDigits: 2 });
  const cost = costOf(model, { ...plan, cachedTokens: 0 });
  const price = cost ? `, or ${roughly(cost.amount)} ${cost.currency}` : '';
  const texts = count(plan.openTexts, plan.finishedTexts ? 'more text' : 'text');
  return `Write ${texts} for ${fields}? That takes about ${roughly(plan.inputTokens + plan.outputTokens)} tokens${price}.`;
}
