import type { z } from 'zod';
import type { User } from '../access/user.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { FileStore } from '../files/file-store.ts';
import type { GenerationSettings } from '../generation/generation.ts';
import type { ChatModel } from '../models/chat-model.ts';
import type { Proposals } from '../proposals/proposals.ts';
import type { Ability } from '../protocol/abilities.ts';
import type { Progress, Source } from '../protocol/chats.ts';
import type { AnyWidget, Widget } from '../protocol/widgets.ts';
import type { ResultSets } from '../results/result-sets.ts';
import type { Uploads } from '../uploads/uploads.ts';

export interface ToolServices {
  catalog: Catalog;
  files: FileStore;
  uploads: Uploads;
  results: ResultSets;
  proposals: Proposals;
  generation: GenerationSettings;
}

export interface RecalledMessage {
  /** Its place in the chat, from 1. */
  number: number;
  from: string;
  at: string;
  excerpt: string;
}

/** How a call asks first, shows how far it is, and is taken up again. */
export interface CallControls {
  /**
   * Ends the call with this question, unless the user has allowed it. On `Allow` it runs again from its start, once:
   * the question shows the tool and its arguments, and a run that breaks off has used the click up. With `isEstimate`
   * the question is only about cost, so it shows neither, and the click lasts until the call has finished.
   */
  needClick(question: string, about?: { isEstimate: boolean }): void;
  /** `isKept` is for work that keeps what it finishes: after a stop or a crash, Retry runs the call again. */
  progress(progress: Progress, work: { isKept: boolean }): Promise<void>;
  /** It broke off before, and the user wants what was finished and no more. */
  readonly wrapUp: boolean;
}

/** Web addresses, without their fragments. */
export interface KnownAddresses {
  /** The user wrote them in this chat, or a search returned them. */
  given: ReadonlySet<string>;
  /** Pages that were read in this chat. */
  opened: ReadonlySet<string>;
}

/** What a tool may know of the chat that calls it. */
export interface ChatContext {
  id: string;
  agentName: string;
  /** The agent's own. What a tool uses of it counts towards the turn. */
  model: ChatModel;
  /** As they were when the turn began. */
  houseRules: string;
  call: CallControls;
  /** The proposal that the reviewer asked to have refined. */
  refining: string | undefined;
  /** A tool has brought text from outside into this chat. */
  hasReadForeign: boolean;
  /** The agents that this one may suggest. */
  otherAgents: { name: string; displayName: string }[];
  recall(query: string): Promise<RecalledMessage[]>;
  knownAddresses(): Promise<KnownAddresses>;
}

export interface ToolContext extends ToolServices {
  user: User;
  signal: AbortSignal;
  chat?: ChatContext;
  /** In place of `chat`, where an MCP client calls. */
  mcp?: { reviewUrl(proposalId: string): string };
  /** What the call proposes is to be applied at once. */
  isDirect?: boolean;
}

export interface ToolOutput {
  /** All that the model gets: a display tool's confirmation, or else a value that is sent as JSON. */
  model: string | object;
  /** For the server alone. An `ask-user` widget ends the turn, and the answer becomes the call's result. */
  widget?: Widget | AnyWidget;
  /** The web pages that it found or read, which people see as links. */
  sources?: Source[];
  /** What happened, for people: "Searched cars: 31 found". */
  activity: string;
}

/**
 * The dispatcher checks `input` before `run`, after dropping nulls from optional arguments and decoding arrays and
 * objects that came as text. A `StewardError` from `run` goes to the model as its result.
 */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** The JSON Schema that the model gets, where `input` does not say it all. */
  parameters?: object;
  /** Its results hold text from outside, such as a web page. After one, no agent of that chat writes unreviewed. */
  isForeign?: boolean;
  /** It is of no use without a chat, and so is not served over MCP. */
  needsChat?: boolean;
  /** It is not offered where the catalogue withholds this. */
  needs?: Ability;
  /** What is going on, for people: "Searching the catalogue". */
  activity: string;
  /** The argument that people see after `activity`, while it runs and when it fails. */
  shownArgument?: string;
  /** Why an agent with this model cannot have it, and what an administrator can do. */
  whyWithheld?(model: ChatModel): string | undefined;
  run(input: z.output<Input>, context: ToolContext): Promise<ToolOutput>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export function byName(tools: readonly Tool[]): Map<string, Tool> {
  return new Map(tools.map((tool) => [tool.name, tool]));
}
