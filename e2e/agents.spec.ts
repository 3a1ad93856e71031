import { writeBundle } from '../test/agent-bundle.ts';
import { toolCall } from '../test/scripted-model.ts';
import { button, composer, conversation, expect, expectAccessible, expectNoOverflow, say, test } from './fixtures.ts';

test.use({ model: true, demo: false });

const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const section = (page, name) => page.getByRole('region', { name, exact: true });
const rowOf = (page, name) => page.getByRole('listitem', { name, exact: true });
const status = (page) => page.locator('form').getByRole('status');
const openAgents = (page) => link(page.getByRole('navigation', { name: 'Main' }), 'Agents').click();
const setGroup = (page, name, mode) => page.getByRole('radiogroup', { name, exact: true }).getByText(mode).click();

async function choose(page, agent, action) {
  await button(page, `More for ${agent}`).click();
  await page.getByRole('menuitem', { name: action }).click();
  await expect(page.getByRole('menu')).toBeHidden();
}

async function save(page) {
  await button(page, 'Save').click();
  await expect(status(page)).toHaveText(/^Saved/);
}

test('a preset is cloned, given other widgets, chatted with and disabled, and its chat goes on', async ({
  page,
  steward,
}) => {
  await page.goto('/');
  await openAgents(page);
  await expect(rowOf(page, 'General Assistant')).toContainText('Default');
  await expectAccessible(page);
  await choose(page, 'General Assistant', 'Clone');
  await expect(field(page, 'Instructions')).toHaveValue(/^You are the General Assistant/);
  await field(page, 'Name').fill('Scout');
  await button(page, 'Create agent').click();
  await expect(page).toHaveURL(/\/agents\/scout$/);

  await page.getByLabel('Asset galleries').uncheck();
  await page.getByLabel('Object cards').uncheck();
  await save(page);

  const table = { columns: [{ key: 'a', label: 'Make' }], rows: [{ a: 'Lancia' }] };
  steward.model.script(toolCall('show_data_table', table), 'There it is.');
  await link(page, 'Start a chat').click();
  await expect(button(page, 'Agent: Scout')).toBeVisible();
  await say(page, 'Show a table');
  await expect(conversation(page)).toContainText('There it is.');
  await expect(conversation(page)).toContainText('Lancia');
  expect(steward.model.requests[0].toolNames.filter((name) => name.startsWith('show_'))).toEqual(['show_data_table']);

  await openAgents(page);
  await choose(page, 'Scout', 'Disable');
  await expect(rowOf(page, 'Scout')).toContainText('Disabled');
  await page.goBack();
  await expect(page.getByText('This chat’s agent is no longer available.')).toBeVisible();
  await expect(conversation(page).getByText('Scout', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Continue with General Assistant').click();
  await button(page, 'Agent: General Assistant').click();
  await expect(page.getByRole('menuitem')).toHaveText([/General Assistant/, /Data Management/]);
});

test.describe('with the demo', () => {
  test.use({ demo: true });

  test('an agent that is gone keeps a readable name in the inbox, the history and the usage', async ({
    page,
    steward,
  }) => {
    const [{ id, title }] = (await steward.get('/objects', { className: 'Car' })).items;
    const chat = await steward.newChat('data-management');
    await chat.say('Reprice it', toolCall('propose_data_object_update', { proposals: [{ id, data: { price: 5 } }] }));
    await steward.patch('/agent-settings/data-management', { settings: { enabled: false } });

    await page.goto('/inbox');
    await expect(page.getByRole('main')).toContainText('Proposed by Data management');
    await page.goto('/usage?by=agent');
    await expect(page.getByRole('rowheader')).toHaveText(['Data management']);
    await page.goto(chat.path);
    await button(page, 'Approve').click();
    await expect(button(page, 'Undo')).toBeVisible();
    await button(page, title).click();
    await page.getByRole('tab', { name: 'History' }).click();
    await expect(page.getByRole('list', { name: 'History' })).toContainText('Proposed by Data management');
  });
});

test('an override shows what it inherits, and is reset alone or with the rest', async ({ page, steward }) => {
  await page.goto('/agents/data-management');
  const sections = page.getByRole('navigation', { name: 'Sections' });
  for (const name of ['Behaviour', 'Profile']) {
    await link(sections, name).click();
    await expect(section(page, name).getByRole('heading')).toBeFocused();
    await expect(section(page, name).getByRole('heading')).toBeInViewport();
  }
  await expect(section(page, 'Questions and the web')).toContainText(/Not offered\. .* has no search of its own/);
  await field(page, 'Description').fill('Edits things.');
  await page.getByLabel('Tables').uncheck();
  await page.getByLabel('Tool calls before a pause').fill('');
  await button(page, 'Save').click();
  await expect(page.getByLabel('Tool calls before a pause')).toBeFocused();
  await page.getByLabel('Tool calls before a pause').fill('20');
  await save(page);

  await page.reload();
  await expect(page.getByText('Overridden here: Description, Widgets and Pause')).toBeVisible();
  await expect(section(page, 'Behaviour')).toContainText('Inherited: 50 tool calls or 5 minutes');
  await expectAccessible(page);
  await button(page, 'Reset Widgets').click();
  await expect(page.getByLabel('Tables')).toBeChecked();
  await save(page);
  expect((await steward.get('/agent-settings/data-management')).overridden).toEqual(['description', 'pauseAfter']);

  await choose(page, 'Data Management', 'Reset all settings');
  await button(page.getByRole('dialog'), 'Reset').click();
  await expect(field(page, 'Description')).toHaveValue(/^Prepares changes/);
  await expect(page.getByLabel('Tool calls before a pause')).toHaveValue('50');
});

test('an agent is made at a phone’s width, gets the house rules, and is deleted in mid-chat', async ({
  page,
  steward,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto('/agents');
  await link(page, 'House rules').click();
  await page.getByRole('textbox').fill('x'.repeat(20_003));
  await expect(page.getByText('Remove 3 characters.')).toBeVisible();
  await page.getByRole('textbox').fill('Say “pre-owned”.');
  await save(page);
  await expectAccessible(page);

  await link(page, 'All agents').click();
  await link(page, 'New agent').click();
  await button(page, 'Create agent').click();
  await expect(page.getByText('Give it a name.')).toBeVisible();
  await field(page, 'Name').fill('Pricing');
  await button(page, 'Icon: Robot').click();
  await button(page, 'Coins').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await field(page, 'Instructions').fill('You look after prices.');
  await page.getByLabel('It can propose changes to objects').check();
  await expect(section(page, 'Skills').getByRole('checkbox', { name: 'Formulas' })).toBeChecked();
  await setGroup(page, 'Tag directly', 'On demand');
  await field(page, 'Model').fill('careful');
  await expectNoOverflow(page);
  await button(page, 'Create agent').click();

  await page.getByRole('tab', { name: /What the model gets/ }).click();
  await expect(page).toHaveURL(/\/agents\/pricing\/prompt$/);
  await expect(section(page, 'System message')).toContainText(/About [\d,]+ tokens.*You look after prices.*pre-owned/s);
  await expect(section(page, 'Offered tools')).toContainText('propose_data_object_update');
  await expectNoOverflow(page);
  await expectAccessible(page);

  await link(page, 'Start a chat').click();
  await expect(page.getByText('This agent can change the catalogue without asking.')).toBeVisible();
  await say(page, 'Hello');
  await expect(conversation(page)).toContainText('All done.');
  const [{ system, body, toolNames }] = steward.model.requests;
  expect(system).toMatch(/^You look after prices.*pre-owned/s);
  expect([body.model, toolNames]).toEqual(['careful', expect.arrayContaining(['propose_import', 'execute'])]);

  const other = await page.context().newPage();
  await other.goto('/agents/pricing');
  await choose(other, 'Pricing', 'Delete');
  await button(other.getByRole('dialog'), 'Delete').click();
  await expect(other).toHaveURL(/\/agents$/);
  await expect(rowOf(other, 'Pricing')).toBeHidden();

  steward.model.script('I take over.');
  await composer(page).fill('And now?');
  await composer(page).press('Enter');
  await expect(conversation(page)).toContainText('no longer available');
  await button(page, 'Continue with General Assistant').click();
  await expect(conversation(page)).toContainText('I take over.');
});

test('unsaved edits are kept on leaving, and overwrite nobody’s change unseen', async ({ page, steward }) => {
  await page.goto('/agents/general-assistant');
  await field(page, 'Description').fill('Mine.');
  await openAgents(page);
  await expect(page.getByText('Your changes to General Assistant are not saved')).toBeVisible();
  await button(page, 'Keep editing').click();
  await expect(field(page, 'Description')).toHaveValue('Mine.');
  await expect(page.getByRole('tab', { name: /tokens/ })).toBeVisible();

  await steward.patch('/agent-settings/general-assistant', { settings: { description: 'Theirs.', icon: 'tag' } });
  await button(page, 'Save').click();
  await expect(page.getByText('Changed by someone else: Theirs.')).toBeVisible();
  await button(page, 'Keep mine').click();
  await save(page);
  const { settings } = await steward.get('/agent-settings/general-assistant');
  expect(settings).toMatchObject({ description: 'Mine.', icon: 'tag' });
});

test('broken files are named with their setting, and an agent is mended in its form', async ({ page, steward }) => {
  await steward.kill();
  writeBundle(steward, {
    'agents/critic.yaml': { name: 'critic', skills: ['tone'], pauseAfter: 'soon' },
    'widgets/rating.yaml': { toolName: 'show_rating' },
  });
  const mcpServers = { erp: { command: process.execPath, args: ['--eval', ''] } };
  steward.write('steward.yaml', JSON.stringify({ bundles: ['./extra'], mcpServers }));
  await steward.serve();

  await page.goto('/agents');
  const problems = page.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  await expect(problems).toHaveText([
    /widgetType: This is required.*rating\.yaml/s,
    /There is no skill tone.*critic\.yaml/s,
  ]);
  await expect(rowOf(page, 'critic')).toContainText('Broken');
  await expectAccessible(page);

  await link(page, 'Open critic').click();
  await expect(section(page, 'Behaviour')).toContainText('pauseAfter: Expected object');
  await section(page, 'Skills').getByLabel('tone').uncheck();
  await section(page, 'MCP servers').getByLabel('erp').check();
  await save(page);
  await expect(problems).toHaveCount(0);
  await expect(link(page, 'Start a chat')).toBeVisible();
  await expect(section(page, 'MCP servers')).toContainText('Not offered.');
  await link(page, 'All agents').click();
  await expect(problems).toHaveText([/rating\.yaml/, /mcpServers\.erp/]);
});
