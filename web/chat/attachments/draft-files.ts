import { useSyncExternalStore } from 'react';
import { LIMITS } from '../../../src/protocol/limits.ts';
import type { Upload } from '../../../src/protocol/uploads.ts';
import { errorOf } from '../../api/api.ts';
import { discardFile, uploadFile } from '../../api/files.ts';
import { readDraft, saveDraft } from '../drafts.ts';

interface Arriving {
  name: string;
  /** From 0 to 1. */
  share: number;
  controller: AbortController;
}

interface State {
  ready: Upload[];
  arriving: Arriving[];
  problems: string[];
}

const drafts = new Map<string, DraftFiles>();

/** The files of a chat's next message. Outside React, so that an upload goes on while another page is open. */
class DraftFiles {
  #state: State;
  readonly #listeners = new Set<() => void>();

  constructor(private readonly key: string) {
    this.#state = { ready: JSON.parse(readDraft(key) || '[]'), arriving: [], problems: [] };
  }

  readonly getState = (): State => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly add = (files: Iterable<File>): void => {
    const all = [...files];
    const room = Math.max(0, LIMITS.messageFiles - this.#state.ready.length - this.#state.arriving.length);
    const left = all.slice(room).map(({ name }) => name);
    this.#set({
      problems: left.length
        ? [
            `A message has at most ${LIMITS.messageFiles} files, so ${left[0]}${left[1] ? ' and the rest were' : ' was'} left out.`,
          ]
        : [],
    });
    for (const file of all.slice(0, room)) void this.#upload(file);
  };

  remove(id: string): void {
    this.#set({ ready: this.#state.ready.filter((file) => file.id !== id), problems: [] });
    discardFile(id);
  }

  /** Gives the files that are ready, and holds them no more. */
  take(): Upload[] {
    const { ready } = this.#state;
    this.#set({ ready: [], problems: [] });
    return ready;
  }

  putBack(files: readonly Upload[]): void {
    this.#set({ ready: [...files, ...this.#state.ready] });
  }

  async #upload(file: File): Promise<void> {
    const entry: Arriving = { name: file.name, share: 0, controller: new AbortController() };
    const { signal } = entry.controller;
    const advance = (share: number): void => {
      entry.share = share;
      this.#set({});
    };
    this.#set({ arriving: [...this.#state.arriving, entry] });
    try {
      const upload = await uploadFile(file, advance, signal);
      this.#set({ ready: [...this.#state.ready, upload] });
    } catch (error) {
      if (!signal.aborted) this.#set({ problems: [...this.#state.problems, errorOf(error).message] });
    }
    this.#set({ arriving: this.#state.arriving.filter((other) => other !== entry) });
  }

  #set(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes };
    if (changes.ready) saveDraft(this.key, changes.ready.length ? JSON.stringify(changes.ready) : '');
    for (const listener of this.#listeners) listener();
  }
}

export function draftFiles(chatId: string): DraftFiles {
  const files = drafts.get(chatId) ?? new DraftFiles(`${chatId}-files`);
  drafts.set(chatId, files);
  return files;
}

export function useDraftFiles(chatId: string): State {
  const { subscribe, getState } = draftFiles(chatId);
  return useSyncExternalStore(subscribe, getState);
}
