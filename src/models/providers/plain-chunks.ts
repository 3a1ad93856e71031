import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';

const BLANK_OR_COMMENT = /^(:[^\r]*)?\r?$/;

interface Prose {
  reasoning: string;
  text: string;
}

/** What a chunk says, if it holds nothing else that the SDK would act on or refuse. */
function proseIn(data: string): Prose | undefined {
  try {
    const { choices, usage, error } = JSON.parse(data);
    if (usage || error || !Array.isArray(choices)) return undefined;
    if (!choices.length) return { reasoning: '', text: '' };
    const [{ delta, finish_reason }] = choices;
    if (finish_reason || delta.refusal || delta.tool_calls?.length) return undefined;
    const prose = { reasoning: delta.reasoning_content ?? delta.reasoning ?? '', text: delta.content ?? '' };
    return typeof prose.reasoning === 'string' && typeof prose.text === 'string' ? prose : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Reads the chunks of mere text and reasoning with which an OpenAI-compatible stream begins, since the SDK's web
 * streams and schemas cost more for each than all that Steward does with it. From the first other line on, the SDK
 * reads everything, so nothing can overtake what it was given.
 */
export class PlainChunks {
  #isOver = false;

  constructor(private readonly emit: (part: LanguageModelV3StreamPart) => void) {}

  /** Whether the line is dealt with. */
  take(line: string): boolean {
    if (this.#isOver) return false;
    if (!line || BLANK_OR_COMMENT.test(line)) return true;
    const prose = line.startsWith('data:') ? proseIn(line.slice('data:'.length)) : undefined;
    this.#isOver = !prose;
    if (prose?.reasoning) this.emit({ type: 'reasoning-delta', id: '', delta: prose.reasoning });
    if (prose?.text) this.emit({ type: 'text-delta', id: '', delta: prose.text });
    return !this.#isOver;
  }
}
