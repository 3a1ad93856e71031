import type { User } from '../access/user.ts';
import type { Agent } from '../agents/agents.ts';
import { newId } from '../db/ids.ts';
import { type ChatModel, ModelError, type ModelReply, type ToolCall } from '../models/chat-model.ts';
import type { TurnStatus } from '../protocol/chats.ts';
import { cut } from '../protocol/text.ts';
import type { WidgetData } from '../protocol/widgets.ts';
import type { CallResult } from '../tools/dispatcher.ts';
import type { CallControls, ToolContext } from '../tools/tool.ts';
import type { ChatChange } from './chat-change.ts';
import type { Conversation } from './conversation.ts';
import type { Lease } from './event-log.ts';
import { knownAddresses } from './known-addresses.ts';
import { CLICK_CHOICES, setOpenCall } from './open-call.ts';
import { mustStillStand, ownerOf } from './owner.ts';
import { recall } from './recall.ts';
import { type ChatRow, type OpenCall, type QuestionKind, stored, type UserRequest } from './records.ts';
import { RunningCall } from './running-call.ts';
import type { ChatServices } from './services.ts';
import { PAUSE_CHOICES } from './transitions.ts';
import { TurnMeter } from './turn-meter.ts';

export type Ending =
  | { status: Exclude<TurnStatus, 'waiting'>; error?: string }
  | { status: 'waiting'; question: WidgetData<'ask-user'>; about: QuestionKind };

interface TurnParts {
  lease: Lease;
  row: ChatRow;
  user: User;
  agent: Agent;
  model: ChatModel;
  conversation: Conversation;
}

/** Failures after which a call's finished work is kept for a later turn. */
const PASSING = ['provider', 'over_budget', 'storage'];
const ONE_QUESTION = 'Only one question can be open at a time. Ask this one after the first is answered.';

/** The agent loop: ask the model, run its tool calls, and ask again until it has finished or needs the user. */
export class Turn {
  readonly meter: TurnMeter;
  /** The text of a reply that is still streaming. */
  partialText = '';
  /** Calls that may have stored a proposal without showing it, as when the database went away at that moment. */
  callsInDoubt = 0;
  #showedSomething = false;
  #hasReadForeign: boolean;

  constructor(
    private readonly services: ChatServices,
    readonly parts: TurnParts,
  ) {
    this.meter = new TurnMeter(parts.model);
    this.#hasReadForeign = parts.row.read_foreign === 1;
  }

  /** Rejects when the model fails or the lease's signal aborts. */
  async run(): Promise<Ending> {
    const open = stored<OpenCall>(this.parts.row.open_call);
    if (open) {
      const waiting = await this.#runCall(open, false);
      if (waiting) return waiting;
      this.meter.restartClock();
    }
    for (;;) {
      const reply = await this.#askModel();
      const calls = reply.parts.filter((part) => part.type === 'tool-call');
      if (!calls.length) return this.#endingOf(reply);

      let waiting: Ending | undefined;
      for (const call of calls) waiting = (await this.#runCall({ call }, waiting !== undefined)) ?? waiting;
      this.#signal.throwIfAborted();
      if (waiting) return waiting;
      if (this.meter.repeatedFailure) return { status: 'failed', error: this.meter.repeatedFailure };

      const question = this.meter.pauseQuestion(this.parts.agent.definition.pauseAfter);
      if (question) return choice({ question }, PAUSE_CHOICES, { kind: 'pause' });
    }
  }

  get #signal(): AbortSignal {
    return this.parts.lease.controller.signal;
  }

  #write(work: (change: ChatChange) => Promise<void> | void): Promise<void> {
    return this.services.events.write(this.parts.lease, work);
  }

  async #askModel(): Promise<ModelReply> {
    const { lease, agent, model, conversation } = this.parts;
    this.#signal.throwIfAborted();
    let isFirst = true;
    const reply = await conversation.ask(agent, model, {
      signal: this.#signal,
      onDelta: (type, text) => {
        if (type === 'text') this.partialText += text;
        this.services.events.stream(lease, { type: type === 'text' ? 'text-delta' : 'thinking', text }, isFirst);
        isFirst = false;
      },
    });
    this.#showedSomething ||= this.partialText.trim() !== '';
    this.partialText = '';
    this.meter.addReply(reply);
    if (reply.parts.some((part) => part.type === 'tool-call' || (part.type === 'text' && part.text.trim()))) {
      await this.#write(async (change) => {
        await conversation.add(change, { role: 'assistant', origin: model.origin, parts: reply.parts });
        if (reply.parts.some((part) => part.type === 'tool-call')) {
          change.emit({ type: 'usage-update', usage: this.meter.usage() });
        }
      });
    }
    return reply;
  }

  #endingOf({ finish }: ModelReply): Ending {
    if (finish === 'filtered') {
      throw new ModelError('failed', 'The provider’s content filter withheld the reply. Try putting it another way.');
    }
    if (!this.#showedSomething) throw new ModelError('failed', 'The model gave an empty reply. Try again.');
    if (finish === 'complete') return { status: 'completed' };
    return {
      status: 'completed',
      error: 'The reply reached the model’s length limit and was cut off. Ask it to go on.',
    };
  }

  /** A question gets its widget when the turn ends, and its result when it is answered. */
  async #runCall(open: OpenCall, questionIsOpen: boolean): Promise<Ending | undefined> {
    const { tools } = this.parts.agent;
    const { call } = open;
    const named = { callId: call.callId, toolName: call.toolName };
    mustStillStand(await ownerOf(this.services.db, this.parts.row), this.parts.user);
    this.#signal.throwIfAborted();
    this.#hasReadForeign ||= tools.isForeign(call);
    await this.#write((change) => {
      if (this.#hasReadForeign && !change.row.read_foreign) change.set({ read_foreign: 1 });
      // The click is used up before the call acts, so that no crash can let it act twice.
      if (open.allowed === 'once') setOpenCall(change, undefined);
      change.emit({ type: 'tool-started', ...named, label: tools.activityOf(call) });
    });

    const running = new RunningCall(open, this.meter, (work) => this.#write(work));
    let result = await tools.call(call, this.#toolContext(running));
    if (questionIsOpen && questionIn(call, result)) {
      result = await tools.call({ ...call, problem: ONE_QUESTION }, this.#toolContext(running));
    }
    this.meter.addCall(call, result);
    const { ok, output, activity: label } = result;
    const ended = { type: 'tool-ended', ...named, label } as const;

    const waiting = questionIn(call, result);
    if (waiting) {
      await this.#write((change) => {
        setOpenCall(change, undefined);
        change.emit({ ...ended, ok: true, ...(!ok && { label: 'Asked for permission' }) });
      });
      return waiting;
    }
    if (!result.ok && running.isResumable && (this.#signal.aborted || PASSING.includes(result.code))) {
      await this.#write((change) => change.emit({ ...ended, ok, resumable: true }));
      throw new ModelError('failed', result.message);
    }

    const widget = result.ok ? result.widget : undefined;
    this.#showedSomething ||= widget !== undefined;
    this.callsInDoubt++;
    const detail = result.ok ? undefined : cut(result.message, 1_000);
    await this.#write(async (change) => {
      if (change.row.open_call) setOpenCall(change, undefined);
      change.emit({ ...ended, ok, detail, sources: result.ok ? result.sources : undefined });
      if (widget) change.emit({ type: 'widget', ...widget });
      await this.parts.conversation.add(change, { role: 'tool', ...named, output, isError: !ok });
    });
    if (result.ok || result.code !== 'unavailable') this.callsInDoubt--;
    return undefined;
  }

  #toolContext(call: CallControls): ToolContext {
    const { db, catalog, files, uploads, results, proposals, generation } = this.services;
    const { row, user, agent } = this.parts;
    const chat = {
      id: row.id,
      agentName: agent.definition.name,
      model: this.meter.metered(),
      call,
      refining: stored<UserRequest>(row.request)?.refines,
      hasReadForeign: this.#hasReadForeign,
      houseRules: agent.houseRules,
      otherAgents: agent.others,
      recall: (query: string) => recall(db, row.no, query),
      knownAddresses: () => knownAddresses(db, row.no),
    };
    return { catalog, files, uploads, results, proposals, generation, user, signal: this.#signal, chat };
  }
}

function questionIn(call: ToolCall, result: CallResult): Ending | undefined {
  if (result.ok) {
    const about = { kind: 'ask', callId: call.callId, toolName: call.toolName } as const;
    return result.widget?.widgetType === 'ask-user'
      ? { status: 'waiting', question: result.widget.data as WidgetData<'ask-user'>, about }
      : undefined;
  }
  if (!result.question) return undefined;
  const allows = result.question.call ? 'once' : 'until-finished';
  return choice(result.question, CLICK_CHOICES, { kind: 'click', call, allows });
}

function choice(
  asked: Pick<WidgetData<'ask-user'>, 'question' | 'call'>,
  choices: Record<string, string>,
  about: QuestionKind,
): Ending {
  const data = { requestId: newId('ask'), ...asked, choices: Object.values(choices), allowFreeform: false };
  return { status: 'waiting', question: data, about };
}
