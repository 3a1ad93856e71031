import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { chromium, expect, type Page } from '@playwright/test';
import config from '../playwright.config.ts';
import type { ChatClient } from '../test/chat-client.ts';
import { toolCall } from '../test/scripted-model.ts';
import type { TestSteward } from '../test/steward.ts';
import { alternate, type Benchmark, type Sample } from './measure.ts';
import { searchFor, withShop } from './shop.ts';

const MESSAGES = 500;
const TURNS_PER_TABLE = 10;
const TOKEN_MS = 20;
const KEY_MS = 70;
const ROUNDS = 4;
const TYPED = 'Raise all red prices by five percent.';
const REPLY = `I found **31 products** that match, and most of them are in stock. These are worth a look:

- Twelve have no German description.
- Seven cost less than \`10.00\`.
- Three were released this year.

Shall I propose a change for any of them?

`;

const { launchOptions, viewport } = config.use ?? {};
const lacks = launchOptions?.executablePath ? undefined : 'Chromium';

interface OpenChat {
  page: Page;
  chat: ChatClient;
}

async function withPages<Result>(
  url: string,
  work: (newPage: () => Promise<Page>) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch(launchOptions);
  try {
    return await work(() => browser.newPage({ baseURL: url, viewport }));
  } finally {
    await browser.close();
  }
}

async function longChat(steward: TestSteward): Promise<ChatClient> {
  const chat = await steward.newChat('data-management');
  const table = [searchFor(10), ({ lastResult }) => toolCall('show_data_table', { resultId: lastResult.resultId })];
  for (let turn = 0; turn < MESSAGES / 2; turn++) {
    await chat.say(`What about the products of group ${turn}?`, ...(turn % TURNS_PER_TABLE ? [] : table), REPLY);
  }
  return chat;
}

/** A chat opens with its latest messages, so the reader asks for all the others. */
async function showAll(page: Page, chat: ChatClient, amount: number): Promise<OpenChat> {
  await page.goto(`/chats/${chat.id}`);
  const messages = page.locator('[data-message]');
  await page.getByLabel('Message', { exact: true }).waitFor();
  for (let shown = await messages.count(); shown < amount; shown = await messages.count()) {
    await page.getByText('Show earlier messages').click();
    await messages.nth(shown).waitFor({ state: 'attached' });
  }
  return { page, chat };
}

/** Runs in the page. A message that is posted from a frame's callback arrives once that frame has been painted. */
function watchKeys(): number[] {
  const delays: number[] = [];
  addEventListener('keydown', ({ timeStamp }) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => delays.push(performance.now() - timeStamp);
    requestAnimationFrame(() => port2.postMessage(null));
  });
  return delays;
}

async function keysToPaint({ page, chat }: OpenChat): Promise<number[]> {
  let isTyping = true;
  async function* tokens(): AsyncIterable<string> {
    while (isTyping) for (const word of REPLY.split(/(?<= )/)) yield setTimeout(TOKEN_MS, word);
  }
  const messages = await page.locator('[data-message]').count();
  const input = page.getByLabel('Message', { exact: true });
  await input.fill('Tell me a long story.');
  let delays: number[] = [];
  const type = async (): Promise<void> => {
    await input.press('Enter');
    await expect(page.locator('[data-message][aria-busy=true]')).toContainText('Shall I', { timeout: 60_000 });
    // The browser looks for what is under a resting pointer whenever the page moves.
    await page.getByRole('region', { name: 'Conversation' }).hover();
    const watched = await page.evaluateHandle(watchKeys);
    await page.keyboard.type(TYPED, { delay: KEY_MS });
    await page.waitForFunction(([seen, keys]) => seen.length === keys, [watched, TYPED.length] as const);
    delays = await watched.jsonValue();
    isTyping = false;
  };
  const { status } = await chat.turn(type, { stream: [tokens()] });
  assert.deepEqual([status, await input.inputValue()], ['completed', TYPED]);
  assert.equal(await page.locator('[data-message]').count(), messages + 2);
  await expect(page.locator('[data-message][aria-busy=true]')).toHaveCount(0, { timeout: 60_000 });
  return delays;
}

async function typingSample(steward: TestSteward, newPage: () => Promise<Page>): Promise<Sample> {
  const long = await showAll(await newPage(), await longChat(steward), MESSAGES);
  const page = await newPage();
  const openNew = async (): Promise<OpenChat> => showAll(page, await steward.newChat('data-management'), 0);
  return alternate({ steward: async () => long, baseline: openNew }, async (open) => keysToPaint(await open()), ROUNDS);
}

/** All the script that the page asks for until the network is quiet, before anything is clicked. */
async function scriptKilobytes(newPage: () => Promise<Page>): Promise<number> {
  const page = await newPage();
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto('/', { waitUntil: 'networkidle' });
  await page.getByLabel('Message', { exact: true }).waitFor();
  return (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
}

export const typing: Benchmark = {
  rows: { typing: { unit: 'ms', atMost: 1.5 } },
  lacks,
  run: () =>
    withShop(10, async ({ steward }) => ({
      typing: await withPages(steward.url, (newPage) => typingSample(steward, newPage)),
    })),
};

export const firstLoad: Benchmark = {
  rows: { 'first-load': { unit: 'kB', atMost: 350 } },
  lacks,
  runsOnce: true,
  run: () =>
    withShop(10, async ({ steward }) => ({
      'first-load': { steward: await withPages(steward.url, scriptKilobytes), baseline: null },
    })),
};
