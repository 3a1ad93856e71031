import type { User } from '../access/user.ts';
import { newId } from '../db/ids.ts';
import type { AgentSwitch, Chat, NewMessage } from '../protocol/chats.ts';
import { StewardError } from '../protocol/errors.ts';
import { ownersFor } from '../protocol/rights.ts';
import { cut } from '../protocol/text.ts';
import { fileNotices } from '../tools/file-notice.ts';
import { uploadOf } from '../uploads/uploads.ts';
import type { ChatChange } from './chat-change.ts';
import type { ChatStore } from './chat-store.ts';
import { latestMessages } from './fold-messages.ts';
import { setOpenCall } from './open-call.ts';
import { deliverOutcomes } from './outcomes.ts';
import { type ChatRow, chatOf, type OpenCall, type Question, stored, type UserRequest } from './records.ts';
import type { ChatServices } from './services.ts';
import type { Supervisor } from './supervisor.ts';
import { switchAgent } from './switch-agent.ts';
import { improveTitle } from './titles.ts';
import { closeQuestion, PAUSE_CHOICES, receive, startTurn, takeUpQueued, tellModel } from './transitions.ts';

const NOTICE_CHARACTERS = 12_000;

interface Accepted {
  messageId: string;
  queued: boolean;
}

/** What a user can do in a chat. Each is stored before it is answered; the turn that it starts runs on its own. */
export class ChatActions {
  constructor(
    private readonly services: ChatServices,
    private readonly store: ChatStore,
    private readonly supervisor: Supervisor,
  ) {}

  async send(user: User, id: string, { text, element, fileIds }: NewMessage): Promise<Accepted> {
    const open =
      element && (await this.services.catalog.of(element.elementType).getElements([element.id])).get(element.id);
    const about = open && { ...element, className: open.className, title: cut(open.title, 200) };
    const attached = fileIds?.length ? await this.#attach(user, id, fileIds) : {};
    return this.#receive(user, id, { text, ...(about && { element: about }), ...attached });
  }

  async refine(user: User, proposalId: string, feedback: string): Promise<Accepted> {
    const { status, chatId, ownerId, owner } = await this.services.proposals.get(user, proposalId);
    if (status !== 'pending') {
      throw new StewardError('already_resolved', `This proposal is already ${status}, so it cannot be refined.`, {
        status,
      });
    }
    if (!chatId) throw new StewardError('no_chat', 'This proposal belongs to no chat, so no agent can refine it.');
    if (!ownersFor(user).includes(ownerId)) {
      throw new StewardError(
        'no_chat',
        `This proposal’s chat is ${owner}’s. Reject it with a reason, which reaches the agent there.`,
      );
    }
    return this.#receive(user, chatId, { text: feedback, refines: proposalId });
  }

  async answer(user: User, id: string, requestId: string, answer: string): Promise<void> {
    await this.#change(user, id, async (change) => {
      const question = stored<Question>(change.row.question);
      if (question?.requestId !== requestId) {
        throw new StewardError('already_answered', 'This question is no longer open: it was answered or closed.');
      }
      if (!question.allowFreeform && !question.choices.includes(answer)) {
        throw new StewardError('invalid_value', `The answer must be one of: ${question.choices.join(', ')}.`);
      }
      await closeQuestion(change, answer);
      if (question.kind !== 'pause' || answer === PAUSE_CHOICES.go) await startTurn(change);
    });
  }

  async cancel(user: User, id: string): Promise<void> {
    const row = await this.services.events.change((await this.store.own(user, id)).no, async (change) => {
      if (change.row.status === 'running') change.set({ stop_requested: 1 });
      await closeQuestion(change, null);
      return change.row;
    });
    await this.supervisor.stop(row);
  }

  /** Goes on from where the last turn broke off, with no second copy of the user's message. */
  async retry(user: User, id: string): Promise<void> {
    await this.#change(user, id, async (change) => {
      mustBeIdle(change.row);
      const [last] = (await latestMessages(change.db, change.row.no, { limit: 1, roles: ['assistant'] })).items;
      const request = stored<UserRequest>(change.row.request);
      if (!request || last?.role !== 'assistant' || last.status === 'completed') {
        throw new StewardError('conflict', 'There is nothing to retry: the last reply did not break off.');
      }
      const open = stored<OpenCall>(change.row.open_call);
      if (open) setOpenCall(change, { ...open, wrapUp: undefined });
      if (request.dropped || last.agentName !== change.row.agent_name) await tellModel(change, request);
      await startTurn(change);
    });
  }

  /** Has the call that broke off finish with what it has. */
  async wrapUp(user: User, id: string): Promise<void> {
    await this.#change(user, id, async (change) => {
      mustBeIdle(change.row);
      const open = stored<OpenCall>(change.row.open_call);
      if (!open) throw new StewardError('conflict', 'There is no unfinished work to wrap up.');
      setOpenCall(change, { ...open, wrapUp: true });
      await startTurn(change);
    });
  }

  /** Goes on with the messages that were held. */
  async runQueue(user: User, id: string): Promise<void> {
    await this.#change(user, id, async (change) => {
      if (change.row.status === 'running' || !(await hasQueue(change))) return;
      await closeQuestion(change, null);
      await takeUpQueued(change, 1);
      await startTurn(change);
    });
  }

  async withdraw(user: User, id: string, messageId: string): Promise<void> {
    await this.#change(user, id, async (change) => {
      const queue = change.db.deleteFrom('queued_messages').where('chat_no', '=', change.row.no);
      if (!(await queue.where('id', '=', messageId).returning('id').executeTakeFirst())) {
        throw new StewardError('conflict', 'This message is no longer waiting.');
      }
      change.emit({ type: 'message-withdrawn', messageId });
    });
  }

  async switchAgent(user: User, id: string, wish: AgentSwitch): Promise<Chat> {
    const { no } = await this.store.drive(user, id);
    const agentName = (await this.services.agents.roster(user)).get(wish.agentName).name;
    await deliverOutcomes(this.services);
    const begin = wish.continue ? 'request' : 'nothing';
    return chatOf(await switchAgent(this.services, no, { agentName, begin }, wish.afterTurn === true));
  }

  /** Its applied proposals stay, as they are the history of their elements. */
  async remove(user: User, id: string): Promise<void> {
    await this.cancel(user, id);
    await this.services.proposals.detachChat(id);
    await this.services.uploads.removeOfChat(id);
    await this.services.db.deleteFrom('chats').where('id', '=', id).execute();
  }

  async #attach(user: User, id: string, fileIds: string[]): Promise<Pick<UserRequest, 'files' | 'notices'>> {
    const { id: chatId } = await this.store.own(user, id);
    const files = await this.services.uploads.attach({ user, chatId }, [...new Set(fileIds)]);
    return { files: files.map(uploadOf), notices: await fileNotices(files, NOTICE_CHARACTERS) };
  }

  async #receive(user: User, id: string, content: Omit<UserRequest, 'messageId'>): Promise<Accepted> {
    const messageId = newId('msg');
    const { queued, titled } = await this.#change(user, id, async (change) => {
      const hadTitle = change.row.title !== '';
      return { queued: await receive(change, { messageId, ...content }), titled: hadTitle ? undefined : change.row };
    });
    if (titled && content.text.trim())
      this.supervisor.inBackground((signal) => improveTitle(this.services, titled, content.text, signal));
    return { messageId, queued };
  }

  /** Outcomes are fetched first, so that a turn which starts here is told of every review before it. */
  async #change<Result>(user: User, id: string, work: (change: ChatChange) => Promise<Result>): Promise<Result> {
    const { no } = await this.store.drive(user, id);
    await deliverOutcomes(this.services);
    return this.services.events.change(no, work);
  }
}

function mustBeIdle({ status }: ChatRow): void {
  if (status === 'running') throw new StewardError('busy', 'A reply is being written already.');
  if (status === 'waiting') throw new StewardError('busy', 'A question is open. Answer it first.');
}

async function hasQueue({ db, row }: ChatChange): Promise<boolean> {
  return (
    (await db.selectFrom('queued_messages').select('no').where('chat_no', '=', row.no).limit(1).execute()).length > 0
  );
}
