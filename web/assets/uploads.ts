import { useSyncExternalStore } from 'react';
import { isHiddenFile, tooLargeMessage } from '../../src/protocol/asset-rules.ts';
import type { FileOutcome } from '../../src/protocol/assets.ts';
import { LIMITS } from '../../src/protocol/limits.ts';
import { count } from '../../src/protocol/text.ts';
import { api, errorOf } from '../api/api.ts';
import { uploadAsset } from '../api/assets.ts';
import { store } from '../api/store.ts';
import { notify } from '../ui/notify.ts';

interface Upload {
  file: File;
  /** As the person knows it: below what they dropped. */
  name: string;
  folder: string;
}

interface Uploads extends Record<FileOutcome, number> {
  isRunning: boolean;
  total: number;
  /** From 0 to 1. */
  share: number;
  /** Not sent, since the person stopped or the server could not be reached. */
  unsent: number;
  /** Stored as proposals, for a colleague to approve. */
  proposed: number;
  failures: { name: string; reason: string }[];
  renames: { name: string; key: string }[];
}

const AT_ONCE = 3;
const REFRESH_MILLISECONDS = 1_500;
const NONE: Uploads = {
  isRunning: false,
  total: 0,
  share: 0,
  unsent: 0,
  proposed: 0,
  added: 0,
  renamed: 0,
  unchanged: 0,
  failures: [],
  renames: [],
};

// Outside React, so that uploads go on while the person is on another page.
let state = NONE;
let waiting: Upload[] = [];
let isPaused = false;
let refreshedAt = 0;
const underWay = new Map<Upload, number>();
const listeners = new Set<() => void>();

export function doneOf({ added, renamed, unchanged, proposed, failures }: Uploads): number {
  return added + renamed + unchanged + proposed + failures.length;
}

function holdPage(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

function publish(): void {
  const sent = [...underWay.values()].reduce((sum, share) => sum + share, doneOf(state));
  record({
    isRunning: underWay.size > 0,
    unsent: isPaused ? waiting.length : 0,
    share: state.total && sent / state.total,
  });
  if (state.isRunning) addEventListener('beforeunload', holdPage);
  else removeEventListener('beforeunload', holdPage);
  for (const listener of listeners) listener();
}

function record(changes: Partial<Uploads>): void {
  state = { ...state, ...changes };
}

/** A file that was moved or changed since it was chosen fails just as a lost connection does. */
function isReadable(file: File): Promise<boolean> {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );
}

async function send(upload: Upload): Promise<void> {
  const { file, name, folder } = upload;
  const fail = (reason: string): void => record({ failures: [...state.failures, { name, reason }] });
  if (file.size > LIMITS.uploadBytes) return fail(tooLargeMessage('It'));
  try {
    const answer = await uploadAsset(file, folder, (share) => {
      underWay.set(upload, share);
      publish();
    });
    if (!('outcome' in answer)) return record({ proposed: state.proposed + 1 });
    const { outcome, key } = answer;
    record({ [outcome]: state[outcome] + 1 });
    if (outcome === 'renamed') record({ renames: [...state.renames, { name, key }] });
  } catch (error) {
    const { code, message } = errorOf(error);
    if (code !== 'offline') return fail(message.replace(`${file.name} `, 'It '));
    if (!(await isReadable(file))) return fail('It can no longer be read. Choose it again.');
    // Sending it again is safe, since the same file is added only once.
    waiting.push(upload);
    isPaused = true;
    notify.error(error);
  }
}

function advance(): void {
  while (!isPaused && underWay.size < AT_ONCE && waiting.length) {
    const upload = waiting.pop() as Upload;
    underWay.set(upload, 0);
    void send(upload).then(() => {
      underWay.delete(upload);
      advance();
      if (state.isRunning && Date.now() - refreshedAt < REFRESH_MILLISECONDS) return;
      refreshedAt = Date.now();
      store.dispatch(api.util.invalidateTags(['Element', 'Proposal']));
      if (!state.isRunning && !listeners.size) notify.success(`${outcomeOf(state)}. See Assets for the details.`);
    });
  }
  publish();
}

/** "12 files added, 1 failed". */
export function outcomeOf({ added, renamed, unchanged, proposed, failures, unsent }: Uploads): string {
  const others = {
    'waiting in the inbox for review': proposed,
    'already there': unchanged,
    failed: failures.length,
    'not sent yet': unsent,
  };
  const told = Object.entries(others).flatMap(([what, amount]) => (amount ? count(amount, what, what) : []));
  return [`${count(added + renamed, 'file')} added`, ...told].join(', ');
}

export const uploads = {
  /** `path` is a file's path below what was dropped or chosen, whose folders it keeps. */
  add(files: readonly (File & { path?: string })[], into: string): void {
    const added = files.flatMap((file): Upload | [] => {
      const steps = (file.path ?? file.name).split('/').filter((step) => step && step !== '.');
      if (steps.some(isHiddenFile)) return [];
      return { file, name: steps.join('/'), folder: [into, ...steps.slice(0, -1)].join('/') || '/' };
    });
    if (!added.length) {
      notify.error(new Error('There are no files in this to upload. Hidden files are passed over.'));
      return;
    }
    const earlier = state.isRunning || waiting.length ? state : NONE;
    state = { ...earlier, total: earlier.total + added.length };
    waiting = [...added.reverse(), ...waiting];
    uploads.resume();
  },
  /** The files that are on their way still arrive. */
  pause(): void {
    isPaused = true;
    publish();
  },
  resume(): void {
    isPaused = false;
    advance();
  },
  dismiss(): void {
    waiting = [];
    state = NONE;
    publish();
  },
};

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUploads(): Uploads {
  return useSyncExternalStore(subscribe, () => state);
}
