import { setTimeout as sleep } from 'node:timers/promises';
import type { ChatEvent } from '../src/protocol/events.ts';
import type { ProviderSettings } from '../src/protocol/providers.ts';
import { TestSteward } from '../test/steward.ts';
import { attempt } from './attempt.ts';
import { type Effort, effortOf } from './effort.ts';
import type { Task } from './task.ts';

export interface Run extends Effort {
  passed: boolean;
  /** The first thing that was wrong. */
  reason: string | null;
  seconds: number;
}

/** A server on a new data folder, which is not yet started. The key is never written to disk. */
async function newSteward({ apiKey, titleModel: _, ...settings }: ProviderSettings): Promise<TestSteward> {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Steward fills it in.
  const providers = { evaluated: { ...settings, apiKey: apiKey && '${STEWARD_EVAL_KEY}' } };
  const steward = await TestSteward.start({ config: { database: undefined, providers }, serve: false });
  // The rest of the environment may be needed to reach the provider, such as a company's certificates.
  steward.env = { ...process.env, STEWARD_MODEL: undefined, STEWARD_EVAL_KEY: apiKey };
  return steward;
}

/** Runs a task on a demo of its own. It throws only where the fault is not the model's, or the run is stopped. */
export async function runTask(
  task: Task,
  provider: ProviderSettings,
  { timeout, stopped }: { timeout: number; stopped: AbortSignal },
): Promise<Run> {
  stopped.throwIfAborted();
  const steward = await newSteward(provider);
  const ended = new AbortController();
  try {
    await steward.serve();
    const chat = await steward.newChat(task.agent);
    const start = performance.now();
    const signal = AbortSignal.any([stopped, ended.signal]);
    const reason = await Promise.race([
      attempt(chat, task),
      sleep(timeout * 1000, `It had not finished after ${timeout} s. --timeout allows more.`, { signal }),
      steward.server.exit.then(() => Promise.reject(new Error(`Steward stopped: ${steward.server.stderr}`))),
    ]);
    const seconds = Math.round((performance.now() - start) / 100) / 10;
    return { passed: reason === null, reason, ...effortOf(chat.events as ChatEvent[]), seconds };
  } finally {
    ended.abort();
    await steward.stop();
  }
}
