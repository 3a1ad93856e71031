import { z } from 'zod';
import { draftImport } from '../imports/draft-import.ts';
import { storeLacking } from '../imports/lacking.ts';
import { questionOf, type Spelling, withAdvice } from '../imports/questions.ts';
import { messageOf } from '../protocol/errors.ts';
import { ImportRequest } from '../protocol/imports.ts';
import type { ImportAsked, ImportResult, ProposeResult } from '../protocol/tool-results.ts';
import { PROPOSE_INPUT, propose } from './proposing/propose.ts';
import { refuseTags } from './proposing/wanted-changes.ts';
import { defineTool, type ToolOutput } from './tool.ts';

const ARGUMENTS: Spelling = {
  option: (name, value) => `${name}: ${JSON.stringify(value)}`,
  mapping: (column, path) => `mapping: ${JSON.stringify({ [column]: path })}`,
};

/** A mapping is the model's to mend. What a number or a date means, only the file's owner knows. */
function asking(error: unknown): ToolOutput {
  const question = questionOf(error);
  if (!question || question.option === 'mapping') throw withAdvice(error, ARGUMENTS);
  const note = `No proposal was made: the file is ambiguous. Unless the user has said which is meant, ask them, and never guess. Then call again with \`${question.option}\` set to the value of their choice.`;
  return {
    model: { proposalId: null, question: { message: messageOf(error), ...question }, note } satisfies ImportAsked,
    activity: 'Found that the file can be read in several ways',
  };
}

export const proposeImport = defineTool({
  name: 'propose_import',
  needsChat: true,
  description:
    'Propose importing an attached sheet, for the user to review. You map the columns and code reads every row, so ' +
    'never copy values out of a file. A blank cell keeps the stored value, and a row with a bad cell is left out whole, and listed. Set ' +
    'decimal and dateOrder only as the user says: they are detected, or you are told. `lacking` in the result is a ' +
    'result set of the objects that the file does not name.',
  activity: 'Reading the sheet',
  input: z.object({ ...PROPOSE_INPUT.shape, fileId: z.string(), ...ImportRequest.shape }),
  async run({ fileId, summary, keepOthers, ...request }, context) {
    const { uploads, catalog, results, user, chat, signal } = context;
    const owner = { user, chatId: chat?.id };
    refuseTags(request.formulas);
    const file = await uploads.get(owner, fileId);
    try {
      const drafted = await draftImport(catalog, file, request, () => signal.throwIfAborted());
      const { draft, notes, rowCount: size } = drafted;
      const output = await propose({ ...draft, size }, { summary: summary ?? draft.summary, keepOthers }, context);
      const lacking = await storeLacking(results, owner, drafted);
      const ruledOut = drafted.ruledOut();
      const facts = {
        ...(notes.length && { notes }),
        ...(ruledOut && { leftOutByMode: ruledOut }),
        ...(lacking && { lacking }),
      };
      return { ...output, model: { ...facts, ...(output.model as ProposeResult) } satisfies ImportResult };
    } catch (error) {
      return asking(error);
    }
  },
});
