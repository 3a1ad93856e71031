import { ScriptedModel, toolCall } from '../test/scripted-model.ts';
import { test as base, conversation, expect, expectAccessible, expectNoOverflow, say } from './fixtures.ts';

const KEY = 'sk-right-0123456789';
const CONFIRM = toolCall('confirm_connection', { ok: true });

/** A model that Steward does not know of yet, and that wants a key. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern
  server: async ({}, use) => {
    const server = await ScriptedModel.start();
    server.apiKey = KEY;
    await use(server);
    await server.stop();
  },
});
test.use({ demo: false });

const button = (within, name) => within.getByRole('button', { name, exact: true });
const rowOf = (page, name) => page.getByRole('listitem', { name, exact: true });
const settings = (baseUrl) => ({ type: 'openai-compatible', baseUrl, model: 'scripted', apiKey: KEY });

async function fill(form, entries) {
  await form.getByLabel('Type').selectOption('OpenAI-compatible');
  for (const [label, text] of Object.entries(entries)) await form.getByLabel(new RegExp(`^${label}`)).fill(text);
}

test('a model is tested, saved and chatted with, and its key never comes back', async ({ page, server }) => {
  const answers = [];
  page.on('requestfinished', (request) => {
    if (request.url().includes('/api/')) answers.push(request.response().then((response) => response.text()));
  });
  const closed = await ScriptedModel.start();
  await closed.stop();

  await page.goto('/');
  const notice = page.getByText(/no language model/i);
  await expect(notice).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).first().click();
  await expect(page.getByText('Steward is in basic mode')).toBeVisible();
  await button(page, 'Connect a model').click();
  const form = page.getByRole('dialog');
  await expect(form.getByLabel('Name')).toHaveValue('main');
  await fill(form, { Name: 'local', Address: closed.url, 'API key': 'sk-wrong', Model: 'scripted' });
  await button(form, 'Test connection').click();
  await expect(form.getByRole('status')).toContainText(/The test failed.*could not be reached/);

  await form.getByLabel('Address', { exact: true }).fill(server.url);
  await expect(form.getByRole('status')).toBeEmpty();
  await button(form, 'Test connection').click();
  await expect(form.getByRole('status')).toContainText('did not accept the API key');
  await expectAccessible(page);

  await form.getByLabel('API key').fill(KEY);
  server.script('Hello!', CONFIRM);
  await button(form, 'Test connection').click();
  await expect(form.getByRole('status')).toContainText('called no tool');
  await button(form, 'Test connection').click();
  await expect(form.getByRole('status')).toContainText('called the tool');
  const verdict = await form.getByRole('status').boundingBox();
  expect((await button(form, 'Save').boundingBox()).y).toBeGreaterThan(verdict.y + verdict.height + 4);
  await button(form, 'Save').click();
  await expect(rowOf(page, 'local')).toContainText(/Default.*Has a key/);
  await expect(form).toBeHidden();
  await button(rowOf(page, 'local'), 'Edit').click();
  await expect(form.getByLabel('API key')).toHaveValue('');
  await button(form, 'Cancel').click();

  await page.getByRole('link', { name: 'New chat' }).first().click();
  server.script('Hello from your own model.');
  await say(page, 'Hello?');
  await expect(conversation(page)).toContainText('Hello from your own model.');
  await expect(notice).toHaveCount(0);
  const bodies = (await Promise.allSettled(answers)).map(({ value }) => value).join();
  expect(bodies).toContain('"hasKey":true');
  expect(bodies).not.toContain(KEY);
});

test('an edit keeps the key until the address changes, and removing asks first', async ({ page, steward, server }) => {
  await steward.request('PUT', '/providers/local', settings(server.url));
  await page.goto('/settings');
  const [row, dialog] = [rowOf(page, 'local'), page.getByRole('dialog')];
  await button(row, 'Edit').click();
  await expect(dialog).toContainText('A key is saved.');
  await dialog.getByText('Advanced').click();
  await fill(dialog, { Model: 'larger', 'Context window': '32000', Input: '2.5', Output: '10', Currency: 'eur' });
  await button(dialog, 'Save').click();
  await expect(row).toContainText('larger');
  expect((await steward.get('/providers')).items).toMatchObject([
    { hasKey: true, contextWindow: 32_000, prices: { input: 2.5, output: 10, currency: 'EUR' } },
  ]);
  await expect(dialog).toBeHidden();

  await button(row, 'Edit').click();
  await fill(dialog, { Address: `${server.url}/other` });
  await expect(dialog).toContainText('the saved key will be cleared');
  await button(dialog, 'Save').click();
  await expect(row).toContainText('No key');
  await expect(dialog).toBeHidden();

  await button(row, 'More for local').click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(dialog).toContainText('Steward goes back to basic mode.');
  expect((await steward.get('/providers')).total).toBe(1);
  await button(dialog, 'Remove').click();
  await expect(page.getByText('No language model is connected')).toBeVisible();
});

test.describe('with a provider in the configuration file', () => {
  test.use({ model: true });

  test('it can be tested but not changed, and another can become the default', async ({ page, steward, server }) => {
    await steward.request('PUT', '/providers/second', settings(server.url));
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto('/settings');
    const main = rowOf(page, 'main');
    await expect(main).toContainText(/Default.*Set in the configuration file/);
    await expect(main.getByRole('button')).toHaveText(['Test']);
    steward.model.script(CONFIRM);
    await button(main, 'Test').click();
    await expect(main.getByRole('status')).toContainText('called the tool');
    await expectAccessible(page);
    await expectNoOverflow(page);

    await button(page, 'More for second').click();
    await page.getByRole('menuitem', { name: 'Make default' }).click();
    await expect(rowOf(page, 'second')).toContainText('Default');
    await expect(main).not.toContainText('Default');
  });

  test('the form names each fault, and never replaces a provider of the same name', async ({
    page,
    steward,
    server,
  }) => {
    await page.goto('/settings');
    await button(page, 'Add provider').click();
    const form = page.getByRole('dialog');
    const name = form.getByLabel('Name');
    await fill(form, { Name: 'main', Address: 'nowhere' });
    await button(form, 'Save').click();
    await expect(name).toBeFocused();
    await expect(name).toHaveAccessibleDescription(/already a provider named “main”/);
    await expect(form).toContainText('Enter an address that starts with http');
    await expect(form).toContainText('Enter the model to use.');
    await expectAccessible(page);

    await fill(form, { Name: 'late', Address: server.url, Model: 'mine' });
    await steward.request('PUT', '/providers/late', settings(server.url));
    await button(form, 'Save').click();
    await expect(name).toHaveAccessibleDescription(/already a provider named “late”/);
    expect((await steward.get('/providers')).items.at(-1).model).toBe('scripted');
  });
});
