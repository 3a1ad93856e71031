import { once } from 'node:events';
import { createServer } from 'node:http';
import { gate, toolCall } from '../test/scripted-model.ts';
import { composer, conversation, expect, expectAccessible, expectNoOverflow, say, test } from './fixtures.ts';

test.use({ model: true, demo: false });

async function longChat(steward, turns) {
  const chat = await steward.newChat();
  for (let turn = 1; turn <= turns; turn++) await chat.say(`Question ${turn}`, `Answer **${turn}**`);
  return chat;
}

/** Stands in for React's developer tools, and notes where in a message each component that rendered is. */
function watchRenders() {
  const COMPONENTS = [0, 1, 11, 15];
  const PERFORMED_WORK = 1;
  const elementOf = (fiber) => fiber && (fiber.stateNode instanceof Element ? fiber.stateNode : elementOf(fiber.child));
  function visit(fiber) {
    if (COMPONENTS.includes(fiber.tag) && fiber.flags & PERFORMED_WORK) {
      const element = elementOf(fiber);
      const message = element?.closest('[data-message]');
      window.renders.push({ message: message?.textContent, text: message && element.textContent });
    }
    if (fiber.child === fiber.alternate?.child) return;
    for (let child = fiber.child; child; child = child.sibling) visit(child);
  }
  window.renders = [];
  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: (_, root) => visit(root.current),
  };
}

const takeRenders = (page) => page.evaluate(() => window.renders.splice(0));
const nextFrames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

test('typing redraws no message, and a token only the last block of the last', async ({ page, steward }) => {
  const chat = await longChat(steward, 10);
  const gates = Array.from({ length: 5 }, gate);
  const words = gates.flatMap((held, index) => [held, ` word${index}`]);
  steward.model.script({ stream: ['Finished block.\n\nGrowing', ...words, gate()] });
  await page.addInitScript(watchRenders);
  await page.goto(chat.path);
  await say(page, 'Go on');
  await expect(conversation(page)).toContainText('Growing');
  await expect(page.getByRole('img', { name: 'Working' })).toBeVisible();
  expect((await takeRenders(page)).map(({ text }) => text)).toContain('Finished block.');

  await composer(page).pressSequentially('typing');
  const typing = await takeRenders(page);
  expect(typing.length).toBeGreaterThan(0);
  expect(typing.filter(({ message }) => message)).toEqual([]);

  for (const [index, held] of gates.entries()) {
    held.open();
    await expect(conversation(page)).toContainText(`word${index}`);
  }
  const streaming = await takeRenders(page);
  const inMessages = streaming.filter(({ message }) => message);
  expect(inMessages.length).toBeGreaterThanOrEqual(gates.length);
  expect(inMessages.filter(({ text }) => !text.includes('Growing'))).toEqual([]);
  expect(streaming.length).toBeLessThanOrEqual(15 * gates.length);
});

test('events that arrive within one frame are drawn together', async ({ page, steward }) => {
  const chat = await longChat(steward, 1);
  const { lastSeq } = await chat.state();
  const deltas = Array.from({ length: 200 }, (_, index) => ({
    seq: lastSeq + index + 1,
    type: 'text-delta',
    text: ` ${index}`,
  }));
  const body = deltas.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  await page.route('**/events?*', (route) => route.fulfill({ contentType: 'text/event-stream', body }), { times: 1 });
  await page.addInitScript(watchRenders);
  await page.goto(chat.path);
  await page.waitForFunction(() => window.renders.some(({ text }) => text?.includes('198 199')));
  const drawn = new Set((await takeRenders(page)).map(({ message }) => message));
  expect(drawn.size).toBeLessThan(deltas.length / 4);
});

test('a reply is followed only from the bottom, and earlier messages load in place', async ({ page, steward }) => {
  const chat = await longChat(steward, 30);
  const [second, third] = [gate(), gate()];
  const lines = (name) => Array.from({ length: 30 }, (_, line) => `${name} ${line}\n\n`).join('');
  steward.model.script({ stream: [lines('First'), second, lines('Second'), third, lines('Third')] });
  await page.goto(chat.path);
  const view = conversation(page);
  const scrollTop = () => view.evaluate((element) => element.scrollTop);
  await expect(view.getByText('Answer 30')).toBeInViewport();
  await say(page, 'Go on');
  await expect(view.getByText('First 29')).toBeInViewport();

  await view.press('PageUp');
  const jump = page.getByRole('button', { name: 'Jump to latest' });
  await expect(jump).toBeVisible();
  await expect.poll(() => view.evaluate((element) => element.scrollTo(0, 0)).then(scrollTop)).toBe(0);
  second.open();
  await expect(view).toContainText('Second 29');
  await nextFrames(page);
  expect(await scrollTop()).toBe(0);

  const oldest = view.getByText('Question 6', { exact: true });
  const { y } = await oldest.boundingBox();
  await page.getByRole('button', { name: 'Show earlier messages' }).click();
  await expect(page.getByRole('article', { name: 'You' })).toHaveCount(31);
  await nextFrames(page);
  expect(Math.abs((await oldest.boundingBox()).y - y)).toBeLessThanOrEqual(1);

  await jump.click();
  third.open();
  await expect(view.getByText('Third 29')).toBeInViewport();
  await expect(jump).toBeHidden();
});

test('old messages are not drawn while out of view, and keep their height', async ({ page, steward }) => {
  await page.goto((await longChat(steward, 25)).path);
  const view = conversation(page);
  const oldest = view.getByText('Question 1', { exact: true });
  const isDrawn = () => oldest.evaluate((element) => element.checkVisibility({ contentVisibilityAuto: true }));
  const height = () => view.evaluate((element) => element.scrollHeight);
  await expect(view.getByText('Answer 25')).toBeInViewport();
  await expect.poll(isDrawn).toBe(false);
  const before = await height();

  await view.press('Home');
  await expect(oldest).toBeInViewport();
  await expect.poll(isDrawn).toBe(true);
  // A font that arrives late may move a line.
  expect(Math.abs((await height()) - before)).toBeLessThan(50);
});

test('a reply can load no image, run no markup and link to no script', async ({ page, steward }) => {
  const requested = [];
  const elsewhere = createServer((request, response) => response.end(void requested.push(request.url)));
  await once(elsewhere.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${elsewhere.address().port}`;
  const chat = await steward.newChat();
  const text = [
    `![secret](${origin}/a.png) ![own](/api/chats) <img src="${origin}/b.png"> <b>raw</b>`,
    `[script](javascript:alert(1)) [bare](${origin.slice('http:'.length)}) [fine](${origin}/page)`,
    `| Model | Price |\n|---|--:|\n| ${'Wide'.repeat(40)} | 12 |`,
    `\`\`\`\n${'long '.repeat(60)}\n\`\`\``,
    `- [x] ${'Unbroken'.repeat(30)}`,
  ];
  await chat.say('x'.repeat(2000), text.join('\n\n'));
  await page.goto(chat.path);
  const view = conversation(page);
  await expect(view).toContainText('Image not loaded: secret');
  await expect(view).toContainText('<b>raw</b>');
  await expect(view.locator('img, b')).toHaveCount(0);
  await expect(view.getByRole('link')).toHaveText(['fine']);
  await expect(view.getByRole('link')).toHaveAttribute('rel', 'noopener noreferrer');
  await expect(view.getByRole('cell', { name: '12' })).toHaveCSS('text-align', 'right');

  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoOverflow(page);
  await expectAccessible(page);
  elsewhere.close();
  expect(requested).toEqual([]);
});

test('reasoning and the cause of a failed call are folded until asked for', async ({ page, steward }) => {
  const chat = await steward.newChat();
  const thought = {
    stream: [{ reasoning_content: 'Boats, then.' }],
    ...toolCall('get_class_definition', { className: 'Boat' }),
  };
  await chat.say('Boats?', thought, 'There are none.');
  await page.goto(chat.path);
  const view = conversation(page);
  await expect(view).toContainText('There are none.');
  await expect(view).not.toContainText(/Boats, then|get_class_definition/);
  await view.getByText('Reasoning').click();
  await expect(view).toContainText('Boats, then.');
  await view.getByRole('img', { name: 'Failed' }).click();
  await expect(view.locator('details').last()).toContainText('Boat');
});

test('a widget of an unknown type, or one that throws, leaves the chat working', async ({ page, steward }) => {
  const chat = await longChat(steward, 1);
  const state = await chat.state();
  for (const widgetType of ['rating', 'constructor', 'ask-user']) {
    state.messages.at(-1).parts.push({ type: 'widget', widgetType, data: {} });
  }
  await page.route(`**/api${chat.path}`, (route) => route.fulfill({ json: state }));
  await page.goto(chat.path);
  await expect(page.getByText('widget cannot be shown')).toHaveCount(3);
  steward.model.script('Still here.');
  await say(page, 'Hello?');
  await expect(conversation(page)).toContainText('Still here.');
});

test('the composer sends on Enter alone, keeps a draft, and names its limit', async ({ page, steward }) => {
  await page.goto('/');
  const box = composer(page);
  await box.fill('にほ');
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  const { height } = await box.boundingBox();
  await box.press('Shift+Enter');
  await box.pressSequentially('two');
  expect((await box.boundingBox()).height).toBeGreaterThan(height);
  await page.reload();
  await expect(box).toHaveValue('にほ\ntwo');

  await box.fill('word '.repeat(20_001));
  await box.press('Enter');
  await expect(page.getByRole('alert')).toContainText('at most 100,000 characters. Remove 5 characters.');
  expect((await steward.get('/chats')).total).toBe(0);

  await say(page, 'Short');
  await page.getByRole('link', { name: 'New chat' }).click();
  await expect(page).toHaveTitle('New chat · Steward');
  await expect(box).toHaveValue('');
});
