import { log } from '../config/log.ts';
import { ModelError } from '../models/chat-model.ts';
import { noteTurn } from '../monitoring/activity.ts';
import { knownError } from '../protocol/errors.ts';
import type { ChatChange } from './chat-change.ts';
import { Conversation } from './conversation.ts';
import { type Lease, LeaseLost } from './event-log.ts';
import { mustStillStand, ownerOf } from './owner.ts';
import type { ChatRow, Question } from './records.ts';
import { latestProposals, showUnshown } from './recovery.ts';
import type { ChatServices } from './services.ts';
import { endTurn } from './transitions.ts';
import { type Ending, Turn } from './turn.ts';

/** The reason with which a turn is aborted on purpose. */
export class TurnStopped extends Error {
  constructor(readonly status: 'cancelled' | 'interrupted') {
    super('The turn was stopped.');
  }
}

const TOO_LONG =
  'This request is too long for the model’s context window, even without the rest of the chat. Send something shorter, or use a model with a larger window.';

/** Runs a turn that has been started, ends it whatever happens, and gives the chat as it then is. */
export async function runTurn(services: ChatServices, row: ChatRow, lease: Lease): Promise<ChatRow> {
  const started = performance.now();
  let turn: Turn | undefined;
  let ending: Ending;
  let cause: string | undefined;
  try {
    turn = await prepare(services, row, lease);
    ending = await turn.run();
    // A reply is not complete if the end of its text could not be stored.
    if (services.events.hasLostText(lease)) throw lease.controller.signal.reason;
  } catch (thrown) {
    const error: unknown = lease.controller.signal.reason ?? thrown;
    if (error instanceof LeaseLost) throw error;
    cause = (error instanceof ModelError ? error : knownError(error))?.code;
    ending = cause === 'context_exceeded' ? { status: 'failed', error: TOO_LONG } : endingOf(error);
  }

  const facts = { chatId: row.id, agent: row.agent_name, user: turn?.parts.user.name, status: ending.status };
  noteTurn({ ...facts, cause, started }, turn?.meter.usage());

  const latest = turn?.callsInDoubt ? await latestProposals(services, row) : [];
  return services.events.write(lease, async (change) => {
    await showUnshown(change, latest);
    if (turn) await account(change, turn, ending, cause === 'context_exceeded');
    if (ending.status === 'waiting') ask(change, ending);
    else if (ending.error) change.emit({ type: 'error', message: ending.error });
    // A server that is shutting down must start nothing new.
    await endTurn(change, ending.status, { hold: ending.status === 'interrupted' });
    return change.row;
  });
}

async function prepare(services: ChatServices, row: ChatRow, lease: Lease): Promise<Turn> {
  const user = await ownerOf(services.db, row);
  mustStillStand(user);
  const agent = await services.agents.ready(row.agent_name, user);
  const model = services.ledger.charged(agent.model ?? (await services.models.resolve(agent.definition)), {
    user,
    agentName: row.agent_name,
  });
  const conversation = await Conversation.load(services, row, lease);
  return new Turn(services, { lease, row, user, agent, model, conversation });
}

function endingOf(error: unknown): Ending {
  if (error instanceof TurnStopped) return { status: error.status };
  const known = error instanceof ModelError ? error : knownError(error);
  if (known) return { status: 'failed', error: known.message };
  log.error({ err: error }, 'A turn failed');
  return {
    status: 'failed',
    error: 'Something went wrong inside Steward. Try again; the cause is in the server’s log.',
  };
}

async function account(change: ChatChange, turn: Turn, { status }: Ending, tooLong: boolean): Promise<void> {
  const { conversation, model } = turn.parts;
  if (tooLong) await conversation.dropLatestRequest(change);
  // The user has read what came before Stop, and may refer to it.
  if (status === 'cancelled' && turn.partialText.trim()) {
    const parts = [{ type: 'text', text: turn.partialText } as const];
    await conversation.add(change, { role: 'assistant', origin: model.origin, parts });
  }
  change.emit({ type: 'usage-update', usage: turn.meter.usage() });
}

function ask(change: ChatChange, { question: data, about }: Extract<Ending, { status: 'waiting' }>): void {
  const common = { requestId: data.requestId, choices: data.choices, allowFreeform: data.allowFreeform };
  change.set({ question: JSON.stringify({ ...common, ...about } satisfies Question) });
  change.emit({ type: 'widget', widgetType: 'ask-user', data });
}
