import { log } from '../config/log.ts';
import type { ToolSpec } from '../models/chat-model.ts';
import { noteToolCall } from '../monitoring/activity.ts';
import { knownError, StewardError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import { didYouMean } from '../protocol/nearest.ts';
import { quoteJson } from '../protocol/prompt-blocks.ts';
import { cut, oneLine } from '../protocol/text.ts';
import type { WidgetData } from '../protocol/widgets.ts';
import { describeIssues } from '../protocol/zod-issues.ts';
import { mendArguments } from './mend-arguments.ts';
import { EXECUTE, ExecuteInput, metaTools, noSuchTool } from './meta.ts';
import { parametersOf } from './parameters.ts';
import { shortenJson } from './shorten-json.ts';
import { byName, type Tool, type ToolContext, type ToolOutput } from './tool.ts';
import type { Group } from './toolbox.ts';

export interface Call {
  toolName: string;
  input: Record<string, unknown>;
  /** Why its arguments could not be read. */
  problem?: string;
}

type Click = Pick<WidgetData<'ask-user'>, 'question' | 'call'>;

/** `output` is all that the model gets. */
export type CallResult = { output: string; activity: string } & (
  | { ok: true; widget?: ToolOutput['widget']; sources?: ToolOutput['sources'] }
  /** `question` is set where it did not run for want of a click. */
  | { ok: false; code: string; message: string; question?: Click }
);

/** Its message is the question for the user. */
export class NeedsClick extends Error {
  constructor(
    question: string,
    readonly isEstimate = false,
  ) {
    super(question);
  }
}

const SHORTENED =
  'This result was too long, so lists and texts in it were cut. To get the rest, ask for fewer ids, fields or languages, or narrow the search.';

/** The tools of one agent. Every call goes through here, which holds the allow-list and the cap on a result's size. */
export class Dispatcher {
  readonly specs: ToolSpec[];
  readonly #offered: Map<string, Tool>;
  /** Those that are offered, and those that only `execute` reaches. */
  readonly #allowed: Map<string, Tool>;

  constructor(offered: readonly Tool[], onDemand: readonly Group[] = []) {
    this.#offered = byName([...offered, ...(onDemand.length ? metaTools(onDemand) : [])]);
    this.#allowed = byName([...this.#offered.values(), ...onDemand.flatMap(({ tools }) => tools)]);
    this.specs = [...this.#offered.values()].map((tool) => ({
      name: tool.name,
      description: tool.description,
      parameters: parametersOf(tool),
    }));
  }

  /** Whether the model is offered it with each request. */
  has(toolName: string): boolean {
    return this.#offered.has(toolName);
  }

  activityOf(call: Call): string {
    const { tool, input } = this.#find(call);
    if (!tool) return 'Trying a tool that this agent does not have';
    const shown = tool.shownArgument && input[tool.shownArgument];
    return typeof shown === 'string' ? `${tool.activity}: “${oneLine(shown, 400)}”` : tool.activity;
  }

  isForeign(call: Call): boolean {
    return this.#find(call).tool?.isForeign === true;
  }

  /** Never rejects: a failure is a result that the model can act on. */
  async call(call: Call, context: ToolContext): Promise<CallResult> {
    let running: Click['call'];
    try {
      const { tool, input } = this.#find(call);
      if (!tool) throw this.#refusal(call.toolName);
      if (call.problem) throw new StewardError('bad_request', `Nothing ran. ${call.problem}`);
      running = { toolName: tool.name, arguments: checked(tool, input) };
      const { model, widget, sources, activity } = await tool.run(running.arguments, context);
      noteToolCall(tool.name, 'ok');
      return { ok: true, output: capped(model, tool.isForeign), activity, widget, sources };
    } catch (thrown) {
      const { code, message } = explained(thrown, call, context.signal);
      const error = { code, message: cut(message, 4_000) };
      const question =
        thrown instanceof NeedsClick
          ? { question: thrown.message, ...(!thrown.isEstimate && { call: running }) }
          : undefined;
      noteToolCall(this.#find(call).tool?.name, question ? 'asked' : code);
      const output = capped({ error }, this.isForeign(call));
      return { ok: false, output, activity: this.activityOf(call), ...error, question };
    }
  }

  /** A call through `execute` is the call that it names. */
  #find({ toolName, input }: Call): { tool: Tool | undefined; input: Call['input'] } {
    const tool = this.#offered.get(toolName);
    if (tool?.name !== EXECUTE) return { tool, input };
    const { data } = ExecuteInput.strict().safeParse(mendArguments(input, parametersOf(tool)));
    const named = data && data.toolName !== EXECUTE && this.#allowed.get(data.toolName);
    return named ? { tool: named, input: data.arguments ?? {} } : { tool, input };
  }

  #refusal(toolName: string): StewardError {
    return this.#allowed.has(toolName)
      ? new StewardError('forbidden', `Nothing ran. Call \`${toolName}\` through ${EXECUTE}, as its \`toolName\`.`)
      : noSuchTool(toolName, this.#offered.keys());
  }
}

function checked(tool: Tool, given: Call['input']): Record<string, unknown> {
  const mended = mendArguments(given, parametersOf(tool)) as Record<string, unknown>;
  // Ignoring a misspelt filter would turn "these cars" into all of them.
  const known = Object.keys(tool.input.shape);
  const stranger = known.length ? Object.keys(mended).find((name) => !known.includes(name)) : undefined;
  if (stranger !== undefined) {
    const hint = didYouMean(stranger, known);
    throw new StewardError('bad_request', `${tool.name} has no argument \`${cut(stranger, 100)}\`. ${hint}`);
  }
  const parsed = tool.input.safeParse(mended);
  if (parsed.error) throw new StewardError('bad_request', describeIssues(parsed.error.issues));
  return parsed.data;
}

function explained(thrown: unknown, { toolName }: Call, signal: AbortSignal): { code: string; message: string } {
  const known = knownError(thrown);
  if (known) return known;
  if (thrown instanceof NeedsClick) return { code: 'forbidden', message: 'The user has to allow this call first.' };
  if (signal.aborted) return { code: 'interrupted', message: 'The call was stopped before it finished.' };
  log.error({ err: thrown, toolName }, 'A tool failed');
  return { code: 'internal', message: 'The tool failed inside Steward. The cause is in the server’s log.' };
}

/** Text from outside is written with no `<`, so that nothing in it can pass for one of Steward's own blocks. */
function capped(result: string | object, isForeign = false): string {
  const write = isForeign ? quoteJson : JSON.stringify;
  const most = LIMITS.toolResultCharacters;
  if (typeof result === 'string') return cut(result, most);
  const whole = write(result);
  if (whole.length <= most) return whole;
  const size = (value: unknown): number => (value === undefined ? 0 : write(value).length);
  const kept = shortenJson(Array.isArray(result) ? { items: result } : result, most - SHORTENED.length - 20, size);
  return write({ ...(kept as object), shortened: SHORTENED });
}
