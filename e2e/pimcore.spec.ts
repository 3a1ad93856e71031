import { toolCall } from '../test/scripted-model.ts';
import { bodyRows, workspaceOf } from './catalogue-steps.ts';
import { button, conversation, expect, expectAccessible, expectNoOverflow, say } from './fixtures.ts';
import { test } from './pimcore-fixtures.ts';

const REFUSAL = { status: 422, body: { message: 'The price is above the limit.' } };
const writeTo = (id) => ({ method: 'PUT', path: `/data-objects/${id}` });

async function proposeRaise(page) {
  await page.goto('/');
  await say(page, 'Show lamps with price over 170');
  await expect(bodyRows(conversation(page))).toHaveCount(2);
  await say(page, 'Raise their price by 10%');
  await button(page, 'Switch to Data Management').click();
  await expect(button(page, 'Approve')).toBeVisible();
}

test('search, switch, propose, approve and undo, with progress that outlasts a reload', async ({ page, shop }) => {
  const { pim, objects } = shop;
  const prices = () => [objects.heronBrass, objects.orbit].map((id) => pim.object(id).data.price);
  const table = conversation(page).getByRole('table');
  await proposeRaise(page);
  expect(prices()).toEqual([179, 320]);

  const applying = pim.interfere({ method: 'PUT', skip: 1, action: 'hang' });
  await button(page, 'Approve').click();
  await applying.reached;
  await page.reload();
  await expect(page.getByRole('progressbar', { name: 'Applying' })).toBeVisible();
  applying.release();
  await expect(conversation(page)).toContainText('2 changes applied.');
  await expect(table).toContainText('352');
  expect(prices()).toEqual([196.9, 352]);
  await expectAccessible(page);

  const undoing = pim.interfere({ method: 'PUT', skip: 1, action: 'hang' });
  await button(page, 'Undo').click();
  await undoing.reached;
  await expect(conversation(page).getByText('Undoing', { exact: true })).toBeVisible();
  await expect(button(page, 'Undo')).toBeHidden();
  const chat = page.url();
  await page.goto('/inbox/applied');
  await expect(page.getByRole('progressbar', { name: 'Undoing' })).toBeVisible();
  undoing.release();
  await expect(page.getByText('Nothing has been applied')).toBeVisible();
  await page.goto(chat);
  await expect(conversation(page)).toContainText('2 changes undone.');
  await expect(table).toContainText('320');
  expect(prices()).toEqual([179, 320]);
});

test('an apply that fails half way says what landed, and is undone', async ({ page, shop: { pim, objects } }) => {
  await proposeRaise(page);
  pim.interfere({ ...writeTo(objects.orbit), action: REFUSAL });
  await button(page, 'Approve').click();
  await expect(conversation(page)).toContainText('1 of 2 changes landed.');
  await expect(button(page, '1 failed')).toBeVisible();
  expect(pim.object(objects.heronBrass).data.price).toBe(196.9);

  await page.getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('tab', { name: 'Errored 1' }).click();
  const row = page.getByRole('list', { name: 'Errored' }).getByRole('listitem');
  await expect(row).toContainText(REFUSAL.body.message);
  await row.getByRole('button').first().click();
  const review = page.getByRole('dialog');
  await review.getByRole('tab', { name: 'Failed 1' }).click();
  await expect(review.getByRole('tabpanel')).toContainText(REFUSAL.body.message);
  await expectAccessible(page);
  await button(review, 'Undo').click();
  await expect(review).toContainText('1 change undone.');
  expect(pim.object(objects.heronBrass).data.price).toBe(179);
});

test('a proposal marks an inherited value, and its failure is told on another page', async ({ page, shop }) => {
  const { pim, objects } = shop;
  await page.goto('/?agent=data-management');
  await say(page, 'Show black lamps');
  await expect(bodyRows(conversation(page))).toHaveCount(2);
  await say(page, 'Raise their price by 10%');
  const marked = conversation(page).getByRole('listitem').filter({ hasText: 'The old value is inherited' });
  await expect(marked).toHaveText([/Heron/]);

  const applying = pim.interfere({ ...writeTo(objects.heronBlack), action: 'hang' });
  pim.interfere({ ...writeTo(objects.orbit), action: REFUSAL });
  await button(page, 'Approve').click();
  await page.getByRole('link', { name: 'Inbox' }).click();
  await applying.reached;
  await expect(page.getByRole('tab', { name: 'Applying 1' })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('tab', { name: 'Applying 1' })).toBeVisible();
  applying.release();
  await button(page.getByRole('alert').filter({ hasText: 'Not all of' }), 'Review or undo').click();
  await expect(page.getByRole('dialog')).toContainText('1 of 2 changes landed.');
});

test('an undo that is cut off says so, also after a reload, and goes on', async ({ page, shop: { pim, objects } }) => {
  await proposeRaise(page);
  await button(page, 'Approve').click();
  await expect(conversation(page)).toContainText('2 changes applied.');
  const outage = pim.interfere({ ...writeTo(objects.orbit), times: Number.POSITIVE_INFINITY, action: 'html' });
  await button(page, 'Undo').click();
  await expect(conversation(page)).toContainText('Undo again to go on.', { timeout: 60_000 });
  await page.reload();
  await expect(conversation(page)).toContainText('Undo again to go on.');
  outage.remove();
  await button(page, 'Undo').click();
  await expect(conversation(page)).toContainText('2 changes undone.');
  expect(pim.object(objects.orbit).data.price).toBe(320);
});

test('assets have thumbnails, documents have settings, and every page opens', async ({ page, shop }) => {
  const { pim, assets, documents } = shop;
  const failures = [];
  page.on('response', (response) => response.status() >= 400 && failures.push(response.url()));
  const workspace = workspaceOf(page);

  await page.goto('/assets');
  const picture = page.locator(`img[src*="/assets/${assets.heron}/thumbnail"]`).first();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(button(page, 'Upload')).toBeHidden();
  await picture.click();
  await workspace.getByRole('textbox', { name: 'Copyright', exact: true }).fill('Lumo');
  await button(workspace, 'Save').click();
  await expect(workspace.getByText('Saved', { exact: true })).toBeVisible();
  expect(pim.asset(assets.heron).metadata).toContainEqual(expect.objectContaining({ name: 'copyright', data: 'Lumo' }));

  await page.goto('/documents');
  await page.getByRole('link', { name: 'Our story' }).click();
  await expect(page.getByRole('region', { name: 'Settings' })).toContainText('Our story at the lamp shop');
  await button(page, 'Edit').click();
  await expect(workspace).toContainText('does not give the content of a page');
  await workspace.getByRole('textbox', { name: 'Title' }).fill('Who we are');
  await button(workspace, 'Save').click();
  await expect(page.getByRole('region', { name: 'Settings' })).toContainText('Who we are');
  expect(pim.document(documents.about).settings.title).toBe('Who we are');
  await expectAccessible(page);

  const links = page.getByRole('navigation', { name: 'Main' }).getByRole('link');
  const addresses = await links.evaluateAll((all) => all.map((link) => link.pathname));
  expect(addresses).not.toContain('/templates');
  for (const address of [...addresses, '/import', '/documents/target-groups', '/templates']) {
    await page.goto(address);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
    await expect(page.getByRole('alert').filter({ hasText: /./ })).toHaveCount(0);
  }
  await expect(page.getByRole('main')).toContainText("Templates are files in the Pimcore project's code");
  expect(failures).toEqual([]);
});

test.describe('with a model', () => {
  test.use({ model: true });

  test('cards link to Studio, and a document is reviewed with no preview', async ({ page, steward, shop }) => {
    const { pim, objects, documents } = shop;
    const proposals = [{ id: documents.care, data: { settings: { title: 'Cleaning' } } }];
    steward.model.script(
      toolCall('show_data_object_preview', { ids: [objects.heronBlack, objects.orbit] }),
      toolCall('pimcore_open_element', { elementType: 'document', id: documents.care }),
      toolCall('propose_document_update', { proposals }),
    );
    await page.goto('/?agent=data-management');
    await say(page, 'Go');
    await expect(conversation(page)).toContainText('All done.');
    const link = (title) => conversation(page).getByRole('link', { name: `Open ${title} in Pimcore Studio` });
    await expect(link('Orbit')).toHaveAttribute('href', `${pim.url}/pimcore-studio/data-object/${objects.orbit}`);
    await expect(link('Lamp care')).toHaveAttribute('href', `${pim.url}/pimcore-studio/document/${documents.care}`);

    await button(page, 'Review this change').click();
    const review = page.getByRole('dialog', { name: /document|page/i });
    await button(review, 'Approve').click();
    await expect(review).toContainText('1 change applied.');
    await expect(review).toContainText('Cleaning');
    await expect(review.getByRole('tab', { name: 'Preview' })).toBeHidden();
    expect(pim.document(documents.care).settings.title).toBe('Cleaning');
  });
});

test('a sheet goes into a class that exists, and not into a locked field', async ({ page, shop: { pim, objects } }) => {
  await page.goto('/import');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a file').click();
  const buffer = Buffer.from('key,price,margin\npebble,61,\norbit,330,50%\n');
  await (await chooser).setFiles({ name: 'prices.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByLabel('Import into').getByRole('option')).toHaveText(['Brands', 'Categories', 'Lamps']);
  await button(page, 'Review the import').click();
  await button(page, '1 left out').click();
  await expect(page.getByRole('main')).toContainText('Margin is read-only.');
  await button(page, 'Approve').click();
  await expect(page.getByRole('link', { name: 'Open the catalogue' })).toBeVisible();
  expect([objects.pebble, objects.orbit].map((id) => pim.object(id).data.price)).toEqual([61, 320]);
});

test('a catalogue out of reach is said to be, and Try again goes on', async ({ page, shop: { pim } }) => {
  const outage = pim.interfere({ times: Number.POSITIVE_INFINITY, action: 'html' });
  await page.setViewportSize({ width: 390, height: 844 });
  for (const address of ['/', '/assets', '/documents', '/tags', '/catalogue']) {
    await page.goto(address);
    await expect(page.getByRole('alert').first(), address).toContainText('The catalogue is out of reach');
    await expectNoOverflow(page);
  }
  outage.remove();
  await button(page, 'Try again').click();
  await expect(bodyRows(page)).toHaveCount(6);
});

test('the settings say which Pimcore it is, what it withholds, and that its login fails', async ({ page, shop }) => {
  const { pim } = shop;
  const section = page.getByRole('region', { name: 'Catalogue' });
  await page.goto('/settings');
  await expect(section).toContainText(`Connected${pim.url}`);
  await expect(section.getByRole('link')).toHaveAttribute('href', `${pim.url}/pimcore-studio`);
  await expect(section).toContainText(/Deleting.*could not undo it/);

  pim.user.password = 'another';
  pim.expireSessions();
  await page.reload();
  await expect(section.getByRole('status')).toContainText('Pimcore rejected the login');
  await expect(section).not.toContainText(pim.password);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoOverflow(page);
  await expectAccessible(page);
});
