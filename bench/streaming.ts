import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { type ChatServer, withChatServers } from './chat-servers.ts';
import { alternate, type Benchmark } from './measure.ts';

const CHATS = 50;
const TOKENS = 300;
const TOKEN = 'word ';
const TOKEN_MS = 20;
const ROUNDS = 2;
const MODEL_MS = 100;
const MESSAGES = 30;
const WARM_UP_MESSAGES = 10;

/** It keeps to the clock, as a model on another machine would when this one is busy. */
async function* paced(amount: number): AsyncIterable<string> {
  const start = performance.now();
  for (let next = 1; next <= amount; next++) {
    yield setTimeout(Math.max(0, start + next * TOKEN_MS - performance.now()), TOKEN);
  }
}

/** Making the chats and each turn's own work are counted too. */
async function cpuPerToken(server: ChatServer): Promise<number> {
  const before = await server.cpu();
  const chats = Array.from({ length: CHATS }, async () => {
    const pieces: string[] = [];
    await (await server.newChat())('Tell me a long story.', (text) => pieces.push(text));
    assert.equal(pieces.join(''), TOKEN.repeat(TOKENS));
  });
  await Promise.all(chats);
  return ((await server.cpu()) - before) / (CHATS * TOKENS);
}

async function firstToken(server: ChatServer): Promise<number> {
  const send = await server.newChat();
  const arrivals: number[] = [];
  const start = performance.now();
  await send('Hello.', () => arrivals.push(performance.now()));
  return (arrivals[0] ?? assert.fail('The reply had no text.')) - start;
}

export const cpu: Benchmark = {
  rows: { 'cpu-per-token': { unit: 'µs', atMost: 0.5 } },
  run: () =>
    withChatServers(async (servers) => {
      servers.model.aside = (): object => ({ stream: [paced(TOKENS)] });
      await alternate(servers, cpuPerToken, 1);
      return { 'cpu-per-token': await alternate(servers, cpuPerToken, ROUNDS) };
    }),
};

export const latency: Benchmark = {
  rows: { 'first-token': { unit: 'ms', atMost: 1.1 } },
  run: () =>
    withChatServers(async (servers) => {
      servers.model.aside = (): object => ({ stream: [setTimeout(MODEL_MS), TOKEN, paced(1)] });
      await alternate(servers, firstToken, WARM_UP_MESSAGES);
      return { 'first-token': await alternate(servers, firstToken, MESSAGES) };
    }),
};
