import assert from 'node:assert/strict';
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { ScriptedModel } from '../test/scripted-model.ts';
import { TestSteward } from '../test/steward.ts';

/** Sends a message, tells of each piece of the reply's text as it arrives, and resolves at the reply's end. */
type Send = (text: string, onText: (text: string) => void) => Promise<void>;

export interface ChatServer {
  newChat(): Promise<Send>;
  /** The microseconds of CPU that its process has used so far. */
  cpu(): Promise<number>;
}

interface ChatServers {
  model: ScriptedModel;
  steward: ChatServer;
  baseline: ChatServer;
}

async function cpuOf(server: ChildProcessWithoutNullStreams): Promise<number> {
  const written = on(server.stderr, 'data', { signal: AbortSignal.timeout(30_000) });
  server.kill('SIGUSR2');
  for await (const [text] of written) {
    const [, microseconds] = String(text).match(/^CPU: (\d+) µs$/m) ?? [];
    if (microseconds) return Number(microseconds);
  }
  return assert.fail('No CPU time was reported.');
}

async function stewardChat(steward: TestSteward): Promise<Send> {
  const chat = await steward.newChat();
  return async (text, onText) => {
    const ended = new Promise((resolve) => {
      chat.onEvent = (event): void => {
        if (event.type === 'text-delta') onText(event.text);
        if (event.type === 'turn-ended') resolve(event.status);
      };
    });
    await chat.post('messages', { text });
    assert.equal(await ended, 'completed');
    chat.close();
  };
}

function sdkChat(url: string): Send {
  return async (text, onText) => {
    const messages = [{ id: 'first', role: 'user', parts: [{ type: 'text', text }] }];
    const { body } = await fetch(url, { method: 'POST', body: JSON.stringify({ messages }) });
    const lines = createInterface(Readable.fromWeb(body ?? assert.fail('The reply had no body.'))).on(
      'line',
      (line) => {
        const part = line.startsWith('data: {') && JSON.parse(line.slice('data: '.length));
        if (part.type === 'text-delta') onText(part.delta);
      },
    );
    await once(lines, 'close');
  };
}

/** The built command and the AI SDK's route, each in a process of its own, on one scripted model. */
export async function withChatServers<Result>(work: (servers: ChatServers) => Promise<Result>): Promise<Result> {
  const env = { NODE_OPTIONS: `--import ${new URL('report-cpu.mjs', import.meta.url)}` };
  const steward = await TestSteward.start({ model: true, demo: false, serve: false });
  const sdk = spawn(process.execPath, [fileURLToPath(new URL('sdk-server.mjs', import.meta.url)), steward.model.url], {
    env,
  });
  try {
    const [address] = await once(sdk.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    steward.env = env;
    await steward.serve();
    return await work({
      model: steward.model,
      steward: { newChat: () => stewardChat(steward), cpu: () => cpuOf(steward.server.process) },
      baseline: { newChat: async () => sdkChat(String(address).trim()), cpu: () => cpuOf(sdk) },
    });
  } finally {
    sdk.kill();
    await steward.stop();
  }
}
