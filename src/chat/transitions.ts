import { compiledOnce } from '../db/compiled-once.ts';
import { newId } from '../db/ids.ts';
import type { Outcome } from '../proposals/proposals.ts';
import type { TurnStatus } from '../protocol/chats.ts';
import { cut } from '../protocol/text.ts';
import type { ChatChange } from './chat-change.ts';
import type { Handoff } from './handoff.ts';
import { contextBlock, describeOutcome, describeRequest } from './message-context.ts';
import { abandonOpenCall, CLICK_CHOICES, refuseCall, setOpenCall } from './open-call.ts';
import { latestPictures, type Picture, picturesAmong } from './pictures.ts';
import { type NextSwitch, type Question, stored, type UserRequest } from './records.ts';

// Every way in which a chat moves between idle, running and waiting. Each runs inside one transaction.

export const LEASE_MILLISECONDS = 10_000;
export const PAUSE_CHOICES = { go: 'Continue', stop: 'Stop' } as const;

const TITLE_LENGTH = 60;

export function titleFrom(text: string): string {
  const line = text.trim().slice(0, 1_000).replace(/\s+/g, ' ');
  return cut(line, TITLE_LENGTH).replace(/(?<=.{30}) \S*…$/, '…');
}

export async function startTurn(change: ChatChange): Promise<void> {
  await change.fold();
  change.emit({ type: 'turn-started', agentName: change.row.agent_name });
  const lease = { lease: newId('turn'), lease_until: Date.now() + LEASE_MILLISECONDS };
  change.set({ status: 'running', ...lease, stop_requested: 0, updated_at: change.now });
}

/** Ends the running turn, and starts the next waiting message unless Stop, a question or a switch holds it. */
export async function endTurn(change: ChatChange, status: TurnStatus, { hold = false } = {}): Promise<void> {
  change.emit({ type: 'turn-ended', status });
  change.set({ status: status === 'waiting' ? 'waiting' : 'idle', lease: null, lease_until: null });
  const held = hold || status === 'cancelled' || change.row.stop_requested === 1;
  const next = stored<NextSwitch>(change.row.next_switch);
  if (next && held) change.set({ next_switch: JSON.stringify({ ...next, begin: 'nothing' } satisfies NextSwitch) });
  if (!next && !held && status !== 'waiting' && (await takeUpQueued(change, 1))) await startTurn(change);
}

async function enqueue(change: ChatChange, request: UserRequest): Promise<void> {
  const { messageId, text, files } = request;
  const values = { chat_no: change.row.no, id: messageId, request: JSON.stringify(request) };
  await change.db.insertInto('queued_messages').values(values).execute();
  change.emit({ type: 'message-queued', messageId, text, files });
}

const oldestQueued = compiledOnce((db, chatNo: number, most: number) =>
  db.selectFrom('queued_messages').select(['no', 'request']).where('chat_no', '=', chatNo).orderBy('no').limit(most),
);

/** Takes up the oldest waiting messages, or all of them, and says whether there were any. */
export async function takeUpQueued(change: ChatChange, most = Number.MAX_SAFE_INTEGER): Promise<boolean> {
  const rows = await oldestQueued(change.db, change.row.no, most);
  for (const { no, request } of rows) {
    await change.db.deleteFrom('queued_messages').where('no', '=', no).execute();
    await takeUp(change, JSON.parse(request) as UserRequest);
  }
  return rows.length > 0;
}

function showMessage(change: ChatChange, { messageId, text, refines, element, files }: UserRequest): void {
  const open = element && { elementType: element.elementType, id: element.id };
  change.emit({ type: 'user-message', messageId, text, refines, element: open, files });
  if (change.row.title) return;
  change.set({ title: titleFrom(text.trim() || (files?.[0]?.name ?? '')) });
  change.emit({ type: 'title-updated', title: change.row.title });
}

async function takeUp(change: ChatChange, request: UserRequest): Promise<void> {
  showMessage(change, request);
  await tellModel(change, request);
}

/** Puts a request to the model, with the outcomes of the reviews that it has not yet heard of. */
export async function tellModel(change: ChatChange, { dropped: _, ...request }: UserRequest): Promise<void> {
  await abandonOpenCall(change);
  change.set({ request: JSON.stringify({ ...request, outcomes: [] } satisfies UserRequest) });
  const context = contextBlock(change.now, [...(await untoldOutcomes(change)), ...describeRequest(request)]);
  const text = [request.text, ...(request.followUps ?? [])].join('\n\n');
  const pictures = latestPictures([...takeHandedPictures(change), ...picturesAmong(request.files)]);
  await change.record({ role: 'user', text, context, ...(pictures.length && { pictures }) });
}

/** A system message holds no images, so those of the record go with the first message after a switch. */
function takeHandedPictures(change: ChatChange): Picture[] {
  const { pictures, ...record } = stored<Handoff>(change.row.handoff) ?? {};
  if (pictures) change.set({ handoff: JSON.stringify(record) });
  return pictures ?? [];
}

function amendRequest(change: ChatChange, amend: (request: UserRequest) => Partial<UserRequest>): void {
  const request = stored<UserRequest>(change.row.request);
  if (request) change.set({ request: JSON.stringify({ ...request, ...amend(request) }) });
}

/** Marks the latest request as taken out of the transcript. The outcomes that went with it go with the next one. */
export async function markDropped(change: ChatChange): Promise<void> {
  const told = stored<UserRequest>(change.row.request)?.outcomes ?? [];
  const outcomes = change.db.updateTable('outcomes').where('chat_no', '=', change.row.no);
  if (told.length) await outcomes.set({ told: 0 }).where('no', 'in', told).execute();
  amendRequest(change, () => ({ dropped: true }));
}

const markTold = compiledOnce((db, chatNo: number) =>
  db
    .updateTable('outcomes')
    .set({ told: 1 })
    .where('chat_no', '=', chatNo)
    .where('told', '=', 0)
    .returning(['no', 'outcome']),
);

async function untoldOutcomes(change: ChatChange): Promise<string[]> {
  const rows = await markTold(change.db, change.row.no);
  amendRequest(change, ({ outcomes = [] }) => ({ outcomes: [...outcomes, ...rows.map(({ no }) => no)] }));
  return rows.sort((a, b) => a.no - b.no).map(({ outcome }) => describeOutcome(JSON.parse(outcome) as Outcome));
}

function isAllow(answer: string | null): boolean {
  return answer?.trim().toLowerCase() === CLICK_CHOICES.allow.toLowerCase();
}

/** Closes the open question, if there is one. Where a tool asked it, the answer becomes that call's result. */
export async function closeQuestion(change: ChatChange, answer: string | null, about: string[] = []): Promise<void> {
  const question = stored<Question>(change.row.question);
  if (!question) return;
  change.emit({ type: 'question-closed', requestId: question.requestId, answer });
  change.set({ status: 'idle', question: null });
  if (question.kind === 'click') {
    if (isAllow(answer)) setOpenCall(change, { call: question.call, allowed: question.allows });
    else await refuseCall(change, question.call, 'denied');
  }
  if (question.kind !== 'ask') return;
  const context = answer === null ? ['The user did not answer.'] : [...(await untoldOutcomes(change)), ...about];
  const output = JSON.stringify({ answer, ...(context.length && { context }) });
  await change.record({ role: 'tool', callId: question.callId, toolName: question.toolName, output, isError: false });
}

/** Deals with a new message as the chat's state demands, and says whether it has to wait. */
export async function receive(change: ChatChange, request: UserRequest): Promise<boolean> {
  if (change.row.status === 'running' || change.row.next_switch) {
    await enqueue(change, request);
    return true;
  }
  const question = stored<Question>(change.row.question);
  // A tool's result cannot carry images, so a message with files is also a request of its own.
  const answers = question && !request.refines && !request.files;
  const isAnswer = answers || (question?.kind === 'ask' && request.files);
  await closeQuestion(change, isAnswer ? request.text : null, answers ? describeRequest(request) : []);
  if (answers && question.kind === 'ask') {
    showMessage(change, request);
    amendRequest(change, ({ followUps = [] }) => ({ followUps: [...followUps, request.text] }));
  } else if (answers && question.kind === 'click' && isAllow(request.text)) {
    showMessage(change, request);
  } else if (answers && request.text.trim().toLowerCase() === PAUSE_CHOICES.stop.toLowerCase()) {
    showMessage(change, request);
    return false;
  } else {
    // Held messages go with the new one, which may well correct them.
    await takeUpQueued(change);
    await takeUp(change, request);
  }
  await startTurn(change);
  return false;
}
