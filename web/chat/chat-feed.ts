import type { ChatState, Message } from '../../src/protocol/chats.ts';
import type { ChatEvent } from '../../src/protocol/events.ts';
import { reduceChat } from '../../src/protocol/reduce-chat.ts';
import { type ApiError, api, errorOf } from '../api/api.ts';
import { chatPath, chatsApi } from '../api/chats.ts';
import { store } from '../api/store.ts';

/** A browser allows six connections to a server, so hidden tabs must not keep theirs. */
const HIDDEN_MILLISECONDS = 15_000;
const LONGEST_RETRY_MILLISECONDS = 4000;

interface FeedState {
  chat?: ChatState;
  /** Why the chat is not live. It is tried again unless the code is `not_found`. */
  error?: ApiError;
}

async function once<Data>(request: { unwrap(): Promise<Data>; unsubscribe(): void }): Promise<Data> {
  return request.unwrap().finally(request.unsubscribe);
}

/** What else on the page an event puts out of date. */
function outdatedBy(event: ChatEvent): ('Chat' | 'Element' | 'Proposal')[] {
  if (['turn-started', 'turn-ended', 'question-closed', 'title-updated'].includes(event.type)) return ['Chat'];
  if (event.type !== 'widget' || !event.widgetType.startsWith('proposal-')) return [];
  return event.widgetType === 'proposal-result' ? ['Element', 'Proposal'] : ['Proposal'];
}

/** One chat, kept current: its stored state, then its events, folded once a frame. */
export class ChatFeed {
  #state: FeedState = {};
  #onChange = (): void => {};
  #arrived: ChatEvent[] = [];
  /** Aborting it ends the request, the stream or the wait that is under way. */
  #connection?: AbortController;
  #failures = 0;

  constructor(private readonly chatId: string) {}

  readonly getState = (): FeedState => this.#state;

  /** The feed is live while its one subscriber listens. */
  readonly subscribe = (onChange: () => void): (() => void) => {
    this.#onChange = onChange;
    let timer: number | undefined;
    const followVisibility = (): void => {
      clearTimeout(timer);
      if (document.hidden) timer = window.setTimeout(() => this.#disconnect(), HIDDEN_MILLISECONDS);
      else if (!this.#connection) this.connect();
    };
    this.connect();
    followVisibility();
    document.addEventListener('visibilitychange', followVisibility);
    return () => {
      document.removeEventListener('visibilitychange', followVisibility);
      clearTimeout(timer);
      this.#disconnect();
    };
  };

  /** A stream cannot say why it was refused, so each attempt first asks for the chat. */
  readonly connect = async (): Promise<void> => {
    this.#disconnect();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    try {
      const stored = await once(store.dispatch(chatsApi.endpoints.chat.initiate(this.chatId, { forceRefetch: true })));
      if (signal.aborted) return;
      // What is on screen stays and catches up, unless the server went back to an older copy of its data.
      const shown = this.#state.chat;
      const chat = shown && shown.lastSeq <= stored.lastSeq ? shown : stored;
      // Whatever else failed to load while the server was away gets another try.
      if (this.#state.error) store.dispatch(api.util.invalidateTags(['Agent', 'Chat', 'Element', 'Proposal']));
      // A turn that ended just before this request sends no event, but the list may still show it running.
      else store.dispatch(api.util.invalidateTags(['Chat']));
      this.#set({ chat });
      this.#listen(chat.lastSeq, signal);
    } catch (failure) {
      if (signal.aborted) return;
      const error = errorOf(failure);
      this.#set({ ...this.#state, error });
      if (error.code !== 'not_found') this.#retry(signal);
    }
  };

  async fetchEarlier(before: number): Promise<Message[]> {
    const request = chatsApi.endpoints.earlierMessages.initiate({ chatId: this.chatId, before });
    return (await once(store.dispatch(request))).items;
  }

  prepend(earlier: Message[]): void {
    const { chat } = this.#state;
    if (!chat) return;
    const messages = [...earlier, ...chat.messages];
    this.#set({ ...this.#state, chat: { ...chat, messages, earlierMessages: chat.earlierMessages - earlier.length } });
  }

  #listen(after: number, signal: AbortSignal): void {
    const stream = new EventSource(`/api${chatPath(this.chatId)}/events?after=${after}`);
    signal.addEventListener('abort', () => stream.close());
    stream.onopen = () => {
      this.#failures = 0;
    };
    stream.onmessage = ({ data }) => {
      if (this.#arrived.push(JSON.parse(data)) === 1) requestAnimationFrame(() => this.#fold());
    };
    stream.onerror = () => {
      stream.close();
      this.#retry(signal);
    };
  }

  #retry(signal: AbortSignal): void {
    const timer = setTimeout(this.connect, Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MILLISECONDS));
    signal.addEventListener('abort', () => clearTimeout(timer));
  }

  #disconnect(): void {
    this.#connection?.abort();
    this.#connection = undefined;
    this.#fold();
  }

  #fold(): void {
    const events = this.#arrived.splice(0);
    const { chat } = this.#state;
    if (!chat || !events.length) return;
    this.#set({ chat: events.reduce(reduceChat, chat) });
    const tags = new Set(events.flatMap(outdatedBy));
    if (tags.size) store.dispatch(api.util.invalidateTags([...tags]));
  }

  #set(state: FeedState): void {
    this.#state = state;
    this.#onChange();
  }
}
