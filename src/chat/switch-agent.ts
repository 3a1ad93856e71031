import type { Agent } from '../agents/agents.ts';
import { estimateTokens } from '../models/token-estimate.ts';
import { StewardError } from '../protocol/errors.ts';
import type { ChatChange } from './chat-change.ts';
import { latestMessages } from './fold-messages.ts';
import { buildHandoff, HANDOFF_MESSAGES, type Handoff } from './handoff.ts';
import { ownerOf } from './owner.ts';
import { type ChatRow, type NextSwitch, stored, type UserRequest } from './records.ts';
import type { ChatServices } from './services.ts';
import { closeQuestion, startTurn, takeUpQueued, tellModel } from './transitions.ts';

/** The share of the free context that the record may take. The rest is for the new agent's own work. */
const RECORD_SHARE = 0.5;

/** Switches now, or with `afterTurn` when the running turn ends, and gives the chat as it then is. */
export function switchAgent(
  services: ChatServices,
  chatNo: number,
  wanted: NextSwitch,
  afterTurn: boolean,
): Promise<ChatRow> {
  return switchTo(services, chatNo, (change) => {
    const isRunning = change.row.status === 'running';
    if (isRunning && !afterTurn) {
      throw new StewardError('busy', 'A reply is being written. Wait for it or stop it, and then switch.');
    }
    const stays = wanted.agentName === change.row.agent_name;
    if (!stays && !isRunning) return wanted;
    // A message that waits for the running turn must not be held up by the switch that follows it.
    schedule(change, stays ? undefined : { ...wanted, begin: wanted.begin === 'request' ? 'request' : 'queue' });
    return undefined;
  });
}

/** Makes the switch that was waiting for a turn to end, if there is one. */
export async function makeScheduledSwitch(services: ChatServices, row: ChatRow): Promise<void> {
  if (!row.next_switch) return;
  const roster = await services.agents.roster(await ownerOf(services.db, row));
  await switchTo(services, row.no, (change) => {
    const next = change.row.status === 'running' ? undefined : stored<NextSwitch>(change.row.next_switch);
    if (!next || roster.find(next.agentName)) return next;
    schedule(change, undefined);
    return undefined;
  });
}

/** The record is built outside the transaction, as it reads the catalogue, and again if the chat moved meanwhile. */
async function switchTo(
  services: ChatServices,
  chatNo: number,
  decide: (change: ChatChange) => NextSwitch | undefined,
): Promise<ChatRow> {
  let prepared: { seq: number; handoff: Handoff | undefined } | undefined;
  for (;;) {
    const { row, unprepared } = await services.events.change(chatNo, async (change) => {
      const next = decide(change);
      if (next && prepared?.seq !== change.row.last_seq) return { row: change.row, unprepared: next };
      if (next) await handOver(change, next, prepared?.handoff);
      return { row: change.row, unprepared: undefined };
    });
    if (!unprepared) return row;
    const agent = await services.agents.ready(unprepared.agentName, await ownerOf(services.db, row));
    const handoff = await handoffFor(services, row, agent);
    prepared = { seq: row.last_seq, handoff };
  }
}

function schedule(change: ChatChange, next: NextSwitch | undefined): void {
  if (!next && !change.row.next_switch) return;
  change.set({ next_switch: next ? JSON.stringify(next) : null });
  change.emit({ type: 'switch-scheduled', agentName: next?.agentName ?? null });
}

async function handoffFor(services: ChatServices, row: ChatRow, agent: Agent): Promise<Handoff | undefined> {
  const latest = await latestMessages(services.db, row.no, { limit: HANDOFF_MESSAGES, roles: ['user', 'assistant'] });
  if (!latest.total) return undefined;
  // An agent whose provider is missing can still be switched to: its first turn says what is wrong.
  const contextWindow = agent.model?.contextWindow ?? Number.POSITIVE_INFINITY;
  const free = contextWindow - estimateTokens([agent.system, agent.tools.specs]);
  return buildHandoff(services, await ownerOf(services.db, row), latest, free * RECORD_SHARE);
}

async function handOver(
  change: ChatChange,
  { agentName, begin }: NextSwitch,
  handoff: Handoff | undefined,
): Promise<void> {
  await closeQuestion(change, null);
  await change.db.deleteFrom('transcript').where('chat_no', '=', change.row.no).execute();
  const record = handoff ? JSON.stringify(handoff) : null;
  change.set({ agent_name: agentName, handoff: record, context_from: 0, next_switch: null, open_call: null });
  change.emit({ type: 'agent-switched', agentName });

  const request = begin === 'request' ? stored<UserRequest>(change.row.request) : undefined;
  if (request) await tellModel(change, request);
  if (request || (begin !== 'nothing' && (await takeUpQueued(change, 1)))) await startTurn(change);
}
