import { isDeepStrictEqual } from 'node:util';
import type { CatalogElement, ElementType } from '../src/protocol/elements.ts';
import type { ChatEvent } from '../src/protocol/events.ts';
import type { AnyWidget, Widget, WidgetData, WidgetType } from '../src/protocol/widgets.ts';
import type { ChatClient } from '../test/chat-client.ts';
import { postFile } from '../test/uploads.ts';
import { readList } from './snapshot.ts';
import { TaskFailure } from './task.ts';

const MOST_QUESTIONS = 3;
const MOST_TOOL_CALLS = 50;
const NO_MORE_TO_SAY = 'I have nothing to add to what I wrote.';
/** The task's own timeout ends a wait. */
const LONGEST_WAIT = 2 ** 31 - 1;

/** What a widget puts before the user: elements of the catalogue, or rows that the model wrote. */
export interface Display {
  widgetType: WidgetType;
  elementType?: ElementType;
  ids: number[];
  fields: string[];
  rows: unknown[][];
}

/** Plays the person in a chat. Each action lasts until the agent has finished, and has its questions answered. */
export class User {
  /** Whether the model asked a question before its first proposal. */
  askedFirst = false;
  #questions = 0;

  constructor(
    private readonly chat: ChatClient,
    private readonly answer = NO_MORE_TO_SAY,
  ) {}

  async say(text: string, { open, sheet }: { open?: CatalogElement; sheet?: string } = {}): Promise<void> {
    const { steward, path } = this.chat;
    const fileIds = sheet ? [(await postFile(steward, `${path}/files`, 'sheet.csv', sheet)).body.id] : [];
    const element = open && { elementType: open.elementType, id: open.id };
    await this.#turn(() => this.chat.post('messages', { text, fileIds, element }));
  }

  async acceptSwitch(): Promise<void> {
    const suggestion = this.#last('agent-switch');
    if (!suggestion) throw new TaskFailure('It suggested no other agent.');
    await this.#turn(() => this.chat.post('switch', { agentName: suggestion.agentName, continue: true }));
  }

  async refine(feedback: string): Promise<void> {
    const id = this.#proposalIds().at(-1);
    if (!id) throw new TaskFailure('It proposed nothing that could be refined.');
    await this.#turn(() => this.chat.steward.post(`/proposals/${id}/refine`, { feedback }));
  }

  /** Unread, so that a wrong proposal shows in the catalogue. */
  async approveAll(): Promise<void> {
    const { steward } = this.chat;
    for (const id of this.#proposalIds()) {
      if ((await steward.get(`/proposals/${id}`)).status !== 'pending') continue;
      const { status, body } = await steward.request('POST', `/proposals/${id}/approve`, {});
      if (status !== 200) throw new TaskFailure(`A proposal could not be approved: ${body.error.message}`);
    }
  }

  displays(): Promise<Display[]> {
    return Promise.all(this.#widgets().map((widget) => this.#look(widget)));
  }

  async #look({ widgetType, data }: Widget): Promise<Display> {
    const blank = { widgetType, ids: [], fields: ('fields' in data && data.fields) || [], rows: [] };
    if ('resultId' in data) {
      const members = await readList<CatalogElement>(this.chat.steward, `/results/${data.resultId}`);
      return { ...blank, elementType: members[0]?.elementType as ElementType, ids: members.map(({ id }) => id) };
    }
    if ('ids' in data)
      return { ...blank, elementType: widgetType === 'asset-preview' ? 'asset' : 'object', ids: data.ids };
    if ('id' in data) return { ...blank, elementType: data.elementType, ids: [data.id] };
    if ('rows' in data) return { ...blank, rows: data.rows.map((row) => data.columns.map(({ key }) => row[key])) };
    return blank;
  }

  async #turn(begin: () => Promise<unknown>): Promise<void> {
    const { lastSeq } = await this.chat.state();
    await begin();
    const { status } = await this.chat.event({ type: 'turn-ended' }, lastSeq, LONGEST_WAIT);
    if (status === 'completed') return;
    const question = status === 'waiting' && this.#last('ask-user');
    if (question) return this.#turn(() => this.#reply(question));
    throw new TaskFailure(this.#events('error').at(-1)?.message ?? `The turn ended as ${status}.`);
  }

  /** A slow model may go on after a pause, and one that runs in circles may not. No web page is opened. */
  #reply({ requestId, choices, call }: WidgetData<'ask-user'>): Promise<unknown> {
    if (this.#events('tool-started').length >= MOST_TOOL_CALLS) {
      throw new TaskFailure(`It had not finished after ${MOST_TOOL_CALLS} tool calls.`);
    }
    if (call) return this.chat.post('answers', { requestId, answer: 'Deny' });
    if (isDeepStrictEqual(choices, ['Continue', 'Stop']))
      return this.chat.post('answers', { requestId, answer: 'Continue' });
    if (++this.#questions > MOST_QUESTIONS) throw new TaskFailure(`It asked more than ${MOST_QUESTIONS} questions.`);
    this.askedFirst ||= !this.#proposalIds().length;
    // A message answers a question even where its choices do not fit.
    return this.chat.post('messages', { text: this.answer });
  }

  #events<Type extends ChatEvent['type']>(type: Type): Extract<ChatEvent, { type: Type }>[] {
    return this.chat.events.filter((event: ChatEvent) => event.type === type);
  }

  #widgets(): Widget[] {
    return this.#events('widget') as AnyWidget[] as Widget[];
  }

  #last<Type extends WidgetType>(type: Type): WidgetData<Type> | undefined {
    return this.#widgets().findLast(({ widgetType }) => widgetType === type)?.data as WidgetData<Type> | undefined;
  }

  #proposalIds(): string[] {
    return this.#widgets().flatMap(({ data }) => ('proposalIds' in data ? data.proposalIds : []));
  }
}
