import { PASSWORD } from '../test/steward.ts';
import {
  button,
  composer,
  conversation,
  expect,
  expectAccessible,
  expectNoOverflow,
  logIn,
  say,
  test,
} from './fixtures.ts';

const rail = (page) => page.getByRole('navigation', { name: 'Main' });
const dialog = (page, name) => page.getByRole('dialog', { name });
const row = (page, name) => page.getByRole('main').getByRole('listitem', { name, exact: true });

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
  await expect(page.getByRole('menu')).toBeHidden();
}

async function submit(form, action) {
  await button(form, action).click();
  await expect(form).toBeHidden();
}

test.describe('on a new server', () => {
  test.use({ users: {}, demo: false });

  test('the first administrator logs in where they wanted to go, and manages users', async ({ page, steward }) => {
    await page.goto('/users');
    await expect(page.getByText('steward user add NAME --role admin')).toBeVisible();
    await steward.addUser('root', 'admin');
    await page.getByLabel('Name').fill('root');
    await page.getByLabel('Password', { exact: true }).fill('wrong');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toHaveText('The name or the password is wrong.');
    await expectAccessible(page);
    await logIn(page, 'root');

    await button(page, 'Add user').click();
    const adding = dialog(page, 'Add a user');
    await adding.getByLabel('Name').fill('ROOT');
    await adding.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(adding, 'Add').click();
    await expect(adding.getByRole('alert')).toHaveText('The name ROOT is taken.');
    await expectAccessible(page);
    await adding.getByLabel('Name').fill('anna');
    await submit(adding, 'Add');
    await expect(row(page, 'anna')).toContainText('Viewer · Never logged in');

    await choose(page, 'Actions for anna', 'Change role');
    await dialog(page, 'role of anna').getByRole('radio', { name: 'Editor' }).check();
    await submit(dialog(page, 'role of anna'), 'Save');
    await choose(page, 'Actions for anna', 'Set password');
    await dialog(page, 'password for anna').getByLabel('New password').fill('a password from root');
    await submit(dialog(page, 'password for anna'), 'Set password');
    const anna = await steward.as('anna', 'a password from root');
    expect((await anna.get('/session')).user.role).toBe('editor');

    await choose(page, 'Actions for anna', 'Disable');
    await submit(dialog(page, 'Disable anna?'), 'Disable');
    await expect(row(page, 'anna')).toContainText('Disabled');
    await choose(page, 'Actions for root', 'Disable');
    await button(dialog(page, 'Disable root?'), 'Disable').click();
    await expect(dialog(page, 'Disable root?').getByRole('alert')).toContainText('root is the last administrator');
    await submit(dialog(page, 'Disable root?'), 'Cancel');
    await page.setViewportSize({ width: 390, height: 800 });
    await expectNoOverflow(page);
    await expectAccessible(page);
    await choose(page, 'Actions for anna', 'Enable');
    await expect(row(page, 'anna')).not.toContainText('Disabled');
  });
});

test.describe('with a team', () => {
  test.use({ users: { root: 'admin', anna: 'editor', vera: 'viewer' } });

  test('a user makes and revokes a token, changes their password, and leaves no draft behind', async ({
    page,
    steward,
  }) => {
    await page.goto('/');
    await logIn(page, 'anna');
    await composer(page).fill('A private thought');
    await choose(page, 'Account of anna', 'Account and tokens');
    await button(page, 'New token').click();
    await dialog(page, 'New token').getByLabel('Name').fill('Price feed');
    await expect(dialog(page, 'New token').getByRole('radio', { name: 'Propose' })).toBeChecked();
    await submit(dialog(page, 'New token'), 'Create');
    const token = await dialog(page, 'Copy your token').getByText(/^stw_/).textContent();
    await expectAccessible(page);
    await submit(dialog(page, 'Copy your token'), 'Done');
    const script = steward.with({ authorization: `Bearer ${token}` });
    expect((await script.get('/session')).user.name).toBe('anna');
    await page.reload();
    await expect(row(page, 'Price feed')).toContainText('Last used');
    await expectAccessible(page);
    await button(row(page, 'Price feed'), 'Revoke').click();
    await submit(dialog(page, 'Revoke this token?'), 'Revoke');
    expect((await script.request('GET', '/session')).status).toBe(401);

    await button(page, 'Change password').click();
    const changing = dialog(page, 'Change your password');
    await changing.getByLabel('Current password').fill(PASSWORD);
    await changing.getByLabel('New password').fill('a password of her own');
    await submit(changing, 'Change password');
    await choose(page, 'Account of anna', 'Log out');
    await logIn(page, 'anna', 'a password of her own');
    await expect(composer(page)).toHaveValue('');
  });

  test('a login that ends in mid-work loses nothing, unless someone else comes back', async ({
    page,
    context,
    steward,
  }) => {
    const anna = await steward.as('anna');
    await page.goto('/tags');
    await logIn(page, 'anna');
    await expect(page.getByText('Choose a tag')).toBeVisible();
    await button(page, 'New tag').click();
    await dialog(page, 'New tag').getByLabel('Name').fill('Written before the end');
    await context.clearCookies();
    await page.keyboard.press('Enter');
    await expect(dialog(page, 'Log in again').getByLabel('Password', { exact: true })).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(dialog(page, 'New tag')).toBeVisible();
    await expectAccessible(page);
    await logIn(page, 'anna');
    await expect(dialog(page, 'New tag')).toBeHidden();
    expect((await anna.get('/tags', { limit: 1000 })).items.map(({ path }) => path)).toContain(
      '/Written before the end',
    );

    await rail(page).getByRole('link', { name: 'New chat' }).click();
    await say(page, 'How many cars are there?');
    await composer(page).fill('Half a sentence');
    const root = await steward.as('root');
    const endLogins = async () =>
      root.patch(`/users/${(await root.get('/users')).items[0].id}`, { password: PASSWORD });
    await endLogins();
    await logIn(page, 'anna');
    await expect(composer(page)).toHaveValue('Half a sentence');
    await say(page, 'Show red cars');
    await expect(conversation(page).getByRole('table')).toBeVisible();

    await composer(page).fill('For my eyes only');
    await endLogins();
    await logIn(page, 'vera');
    await expect(button(page, 'Account of vera')).toBeVisible();
    expect(await page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toContain('For my eyes only');
  });

  test('a viewer is offered nothing that would be refused', async ({ page, steward }) => {
    test.slow();
    const root = await steward.as('root');
    const first = async (path) => (await root.get(path)).items[0].id;
    const [car, asset, document, tag, template] = await Promise.all(
      ['/objects?className=Car', '/assets', '/documents', '/tags', '/templates'].map(first),
    );
    const refused = [];
    page.on('response', (response) => response.status() === 403 && refused.push(response.url()));
    await page.goto('/');
    await logIn(page, 'vera');
    await expect(rail(page).getByRole('link', { name: 'Catalogue' })).toBeVisible();
    await expect(page.getByRole('link', { name: /^(Inbox|Agents|Users|Settings|Connect a model)$/ })).toHaveCount(0);

    const name = /^(Edit|Import|Upload|New (?!chat)|Add |Delete|Remove|Rename|Save|Review|Undo|Approve)/;
    const offers = page
      .getByRole('button', { name })
      .or(page.getByRole('link', { name }))
      .or(page.getByRole('tab', { name }));
    const details = page.getByRole('form');
    for (const [address, loaded] of [
      [`/catalogue/Car?open=object:${car}`, details],
      [`/catalogue/Car?open=object:${car}&tab=history`, page.getByRole('list', { name: 'History' })],
      [`/assets?open=asset:${asset}`, details],
      [`/documents/${document}?open=document:${document}&tab=edit`, details],
      ['/documents/target-groups', page.getByRole('list', { name: 'Target groups' })],
      [`/tags/${tag}`, page.getByRole('main').getByRole('heading', { level: 2 })],
      ['/templates', page.getByRole('main').getByRole('listitem').first()],
      [`/templates/${template}`, details],
      ...['/inbox', '/import', '/classes', '/agents', '/settings', '/users'].map((path) => [
        path,
        page.getByText('You cannot open this page'),
      ]),
    ]) {
      await page.goto(address);
      await expect(loaded).toBeVisible();
      await expect(offers, address).toHaveCount(0);
      await expect(details.getByRole('textbox'), address).toHaveCount(0);
      if (address.endsWith(`object:${car}`)) await expectAccessible(page);
    }
    expect(refused).toEqual([]);
  });

  test('a lost role takes Approve away from an open page', async ({ page, steward }) => {
    await page.goto('/');
    await logIn(page, 'anna');
    await page.goto(`/chats/${(await (await steward.as('anna')).post('/chats', { agentName: 'data-management' })).id}`);
    await say(page, 'Show red cars');
    await expect(conversation(page).getByRole('table')).toBeVisible();
    await say(page, 'Raise their price by 5%');
    const approve = button(conversation(page), 'Approve');
    await expect(approve).toBeVisible();
    const root = await steward.as('root');
    await root.patch(`/users/${(await root.get('/users')).items[0].id}`, { role: 'viewer' });
    await approve.click();
    await expect(conversation(page)).toContainText('The role viewer may not');
    await expect(approve).toBeHidden();
    await say(page, 'Raise their price by 6%');
    await expect(conversation(page)).toContainText('As a viewer you cannot propose changes.');
  });

  test('an administrator says who may use an agent', async ({ page, steward }) => {
    await page.goto('/agents/data-management');
    await logIn(page, 'root');
    const section = page.getByRole('region', { name: 'Who may use it' });
    await section.getByRole('checkbox', { name: 'Administrator' }).check();
    await section.getByPlaceholder('Add a user').fill('ve');
    await page.getByRole('option', { name: 'vera' }).click();
    await section.getByRole('heading').click();
    await expect(section).toContainText('Open to administrators and vera.');
    await expectAccessible(page);
    await button(page, 'Save').click();
    const [anna, vera] = [await steward.as('anna'), await steward.as('vera')];
    await expect
      .poll(async () => [(await anna.get('/agents')).total, (await vera.get('/agents')).total])
      .toEqual([1, 2]);
  });
});
