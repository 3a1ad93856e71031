import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';
import type { StreamFilter } from './connection.ts';
import type { PlainChunks } from './plain-chunks.ts';
import type { RawCall } from './tool-calls.ts';

interface Fragment {
  index?: number | null;
  id?: string | number | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: { google?: { thought_signature?: string | null } | null } | null;
}

/** An ordinary chunk of text matches neither, and is parsed once, by the SDK. */
const UNUSUAL = /"tool_calls"\s*:\s*\[|"error"\s*:|"choices"\s*:\s*null|"finish_reason"\s*:\s*""/;

/**
 * Takes the tool calls out of an OpenAI-compatible stream and puts them together, for the SDK refuses or merges many
 * that real servers send.
 */
export class CompatibleStream implements StreamFilter {
  readonly calls: RawCall[] = [];
  readonly #latestAt = new Map<number, RawCall>();
  #openLine = '';
  #hasReasoningContent = false;

  constructor(private readonly plain: PlainChunks) {}

  push(text: string): string {
    const end = text.lastIndexOf('\n') + 1;
    if (!end) {
      this.#openLine += text;
      return '';
    }
    const lines = this.#openLine + text.slice(0, end);
    this.#openLine = text.slice(end);
    this.#hasReasoningContent ||= lines.includes('"reasoning_content"');
    return lines
      .split('\n')
      .filter((line) => !this.plain.take(line))
      .map((line) =>
        line.startsWith('data:') && (UNUSUAL.test(line) || !line.includes('"choices"')) ? this.#mend(line) : line,
      )
      .join('\n');
  }

  end(): string {
    return this.push('\n');
  }

  /**
   * A part as the reply is to have it. Reasoning has no blocks here, and may have begun before the SDK took over.
   * A server that writes `reasoning_content` may need it back, and others refuse a message that has the field.
   */
  adapted(part: LanguageModelV3StreamPart): LanguageModelV3StreamPart | undefined {
    if (part.type === 'reasoning-start' || part.type === 'reasoning-end') return undefined;
    const isSentBack = part.type === 'reasoning-delta' && this.#hasReasoningContent;
    return isSentBack ? { ...part, providerMetadata: { compatible: { sendBack: true } } } : part;
  }

  #mend(line: string): string {
    const data = line.slice('data:'.length).trim();
    if (!data || data === '[DONE]') return '';
    try {
      const { error, ...chunk } = JSON.parse(data);
      if (error || chunk.object === 'error') return `data: ${JSON.stringify({ error: error ?? chunk })}`;
      chunk.choices ??= [];
      const [choice] = chunk.choices;
      if (choice) choice.finish_reason ||= null;
      for (const fragment of choice?.delta?.tool_calls?.splice(0) ?? []) this.#take(fragment);
      return `data: ${JSON.stringify(chunk)}`;
    } catch {
      // The SDK reports what is not a chunk.
      return line;
    }
  }

  #take(fragment: Fragment): void {
    const id = String(fragment.id ?? '');
    const name = String(fragment.function?.name ?? '');
    const given = fragment.function?.arguments ?? '';
    const source = typeof given === 'string' ? given : JSON.stringify(given);
    if (!id && !name && !source && !fragment.extra_content) return;

    let call = this.#continued(fragment.index, id, name, source);
    if (!call) {
      call = { id: '', name: '', source: '' };
      this.calls.push(call);
    }
    this.#latestAt.set(fragment.index ?? 0, call);
    call.id ||= id;
    call.name ||= name;
    call.source += source;
    const thoughtSignature = fragment.extra_content?.google?.thought_signature;
    if (thoughtSignature) call.providerData = { google: { thoughtSignature } };
  }

  /** A new index or a new id opens a call. So does a name, once the call before it has all its arguments. */
  #continued(index: Fragment['index'], id: string, name: string, source: string): RawCall | undefined {
    const latest = typeof index === 'number' ? this.#latestAt.get(index) : this.calls.at(-1);
    if (!latest) return undefined;
    if (id && latest.id && id !== latest.id) return name ? undefined : this.calls.findLast((call) => call.id === id);
    if (!name || !latest.name) return latest;
    const startsOver = source.trimStart().startsWith('{') || (!source && !id);
    return name !== latest.name || (startsOver && isJson(latest.source)) ? undefined : latest;
  }
}

function isJson(source: string): boolean {
  try {
    JSON.parse(source);
    return true;
  } catch {
    return false;
  }
}
