import { randomUUID } from 'node:crypto';
import { BASIC_MODE } from '../../protocol/basic-mode.ts';
import type { ErrorBody } from '../../protocol/errors.ts';
import type { ChatModel, ModelRequest, ReplyPart } from '../chat-model.ts';
import { answerChange } from './answer-change.ts';
import { answerFind } from './answer-find.ts';
import { answerImport, filesMeant } from './answer-import.ts';
import { answerPictures, picturesAt } from './answer-pictures.ts';
import { lastResult } from './last-result.ts';
import { isChange } from './parse-change.ts';
import type { Call, Script } from './script.ts';
import { PATTERNS } from './understand.ts';
import { code, FILLERS, plain, Refusal, Sentence } from './words.ts';

const MOST_CHARACTERS = 500;
const HOW_TO_UNDO = 'To undo a change, choose **Undo** on its proposal, in this chat or in the [inbox](/inbox).';

function* answer(text: string, request: ModelRequest): Script<string> {
  if (text.length > MOST_CHARACTERS) return `Basic mode reads requests of up to ${MOST_CHARACTERS} characters.`;
  const sentence = new Sentence(text.toWellFormed());
  try {
    const files = filesMeant(sentence, request);
    if (files.length) return yield* answerImport(sentence, files, request);
    if (sentence.words.every((word) => !word.quoted && (FILLERS.has(word.text) || word.text === 'help')))
      return PATTERNS;
    if (sentence.words[0]?.text === 'undo' && !sentence.words[0].quoted) return HOW_TO_UNDO;
    const last = lastResult(request);
    if (isChange(sentence)) return yield* answerChange(sentence, last, request);
    const at = yield* picturesAt(sentence);
    return yield* at === undefined ? answerFind(sentence, last) : answerPictures(sentence, at, last);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Works the latest request through from its start, with the results that its calls have had, to what comes next. */
function nextStep(request: ModelRequest): Call | string {
  const at = request.messages.findLastIndex(({ role }) => role === 'user');
  const [asked, ...since] = request.messages.slice(at);
  const script = answer(asked?.role === 'user' ? asked.text : '', request);
  let step = script.next();
  for (const result of since) {
    if (result.role !== 'tool' || step.done || result.toolName !== step.value.toolName) continue;
    if (!result.isError) step = script.next(result.output);
    else {
      const { error } = JSON.parse(result.output) as { error: Record<keyof ErrorBody['error'], string> };
      // A call that was cut off is made again on a retry.
      if (error.code !== 'interrupted')
        return `That did not work. ${plain(error.message.replace(/`([^`]*)`/g, '“$1”'))}`;
    }
  }
  if (step.done) return step.value;
  const { toolName } = step.value;
  const isOffered = request.tools.some(({ name }) => name === toolName);
  return isOffered ? step.value : `This agent cannot do that, as it does not have the tool ${code(toolName)}.`;
}

/** Stands in for a language model. It keeps no state, and knows the catalogue only through tool calls. */
export const basicModel: ChatModel = {
  name: BASIC_MODE,
  origin: BASIC_MODE,
  contextWindow: 200_000,
  async reply(request, { signal, onDelta }) {
    signal.throwIfAborted();
    const step = nextStep(request);
    if (typeof step === 'string') onDelta('text', step);
    const part: ReplyPart =
      typeof step === 'string' ? { type: 'text', text: step } : { type: 'tool-call', callId: randomUUID(), ...step };
    return { parts: [part], finish: 'complete', usage: { inputTokens: 0, cachedTokens: 0, outputTokens: 0 } };
  },
};
