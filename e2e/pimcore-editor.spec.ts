import { bodyRows, choose, workspaceOf } from './catalogue-steps.ts';
import { button, expect, expectAccessible, expectNoOverflow } from './fixtures.ts';
import { test } from './pimcore-fixtures.ts';

test('the editor marks inherited and locked values, and sends only what was edited', async ({ page, shop }) => {
  const { pim, objects } = shop;
  await page.goto('/catalogue/Lamp');
  const row = bodyRows(page).filter({ hasText: 'heron-black' });
  await expect(row.getByRole('img', { name: 'Inherited from Heron' }).first()).toBeVisible();
  await button(page, 'From Pimcore').click();
  await expect(page.getByRole('dialog')).toContainText('Edit them in Pimcore Studio');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('link', { name: 'Edit classes' })).toBeHidden();

  await row.getByRole('button').first().click();
  const workspace = workspaceOf(page);
  const link = workspace.getByRole('link', { name: 'Open in Pimcore Studio' });
  await expect(link).toHaveAttribute('href', `${pim.url}/pimcore-studio/data-object/${objects.heronBlack}`);
  await expect(link).toHaveAttribute('target', '_blank');
  await expect(workspace.locator('[data-path=price]')).toContainText('Inherited from Heron');
  await expect(workspace.locator('dl', { hasText: 'Margin' })).toContainText('Pimcore');
  await expect(workspace.getByRole('textbox', { name: 'Margin' })).toBeHidden();
  await expect(button(workspace, 'Delete')).toBeHidden();
  await expectAccessible(page);

  const before = structuredClone(pim.object(objects.heronBlack).data);
  await workspace.getByRole('textbox', { name: 'SKU' }).fill('HER-X');
  await workspace.getByRole('textbox', { name: 'Price' }).fill('');
  await button(workspace, 'Save').click();
  await expect(workspace.locator('[data-path=price]')).toContainText('An inherited value cannot be emptied.');
  expect(pim.object(objects.heronBlack).data).toEqual(before);
  await button(workspace, 'Discard').click();

  await workspace.getByRole('textbox', { name: 'Price' }).fill('155');
  await expect(workspace.locator('[data-path=price]')).toContainText('Will no longer be inherited');
  await button(workspace, 'Save').click();
  await expect(workspace.getByText('Saved', { exact: true })).toBeVisible();
  expect(pim.object(objects.heronBlack).data).toEqual({ ...before, price: 155 });
  await expect(workspace.locator('[data-path=price]')).not.toContainText('nherited');

  // The server takes the save, but a rule of its own puts the price back.
  pim.interfere({
    method: 'PUT',
    path: `/data-objects/${objects.heronBlack}`,
    after: true,
    action: () => pim.edit(objects.heronBlack, { price: 155 }),
  });
  await workspace.getByRole('textbox', { name: 'Price' }).fill('1');
  await workspace.getByRole('textbox', { name: 'SKU' }).fill('HER-B');
  await button(workspace, 'Save').click();
  await expect(workspace).toContainText('Saved only in part. 1 of 2 changes landed.');
  await button(page, 'Review or undo').click();
  await button(page.getByRole('dialog'), 'Undo').click();
  await expect(page.getByRole('dialog')).toContainText('1 change undone.');
  expect(pim.object(objects.heronBlack).data.sku).toBe('HER-BLK');
});

test('a draft or a lock in Pimcore is told before anything is typed, and loses no edit', async ({ page, shop }) => {
  const { pim, objects } = shop;
  const workspace = workspaceOf(page);
  const price = workspace.getByRole('textbox', { name: 'Price' });
  const comeBack = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  pim.addDraft(objects.pebble, { price: 3 });
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`/catalogue/Lamp?open=object:${objects.pebble}`);
  await expect(page.getByRole('alert')).toContainText('It has a draft in Pimcore');
  await expect(page.getByRole('form', { name: 'Details' }).getByRole('textbox')).toHaveCount(0);
  await expect(button(page, 'Save')).toBeHidden();
  await expectNoOverflow(page);
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(workspace.getByRole('alert')).toBeVisible();
  await expectAccessible(page);

  pim.edit(objects.pebble, { price: 3 });
  await comeBack();
  await expect(price).toHaveValue('3');
  await price.fill('4');
  pim.object(objects.pebble).locked = 'self';
  await comeBack();
  await expect(workspace.getByRole('alert')).toContainText('It is locked in Pimcore.');
  await expect(price).toHaveValue('4');
  await expect(button(workspace, 'Save')).toBeDisabled();

  pim.object(objects.pebble).locked = null;
  await comeBack();
  await button(workspace, 'Save').click();
  await expect(workspace.getByText('Saved', { exact: true })).toBeVisible();
  expect(pim.object(objects.pebble).data.price).toBe(4);
});

test('a tag is assigned, renamed and moved, each with an undo', async ({ page, shop: { pim, objects, tags } }) => {
  const undo = (text) => button(page.getByRole('status').filter({ hasText: text }), 'Undo').click();
  await page.goto(`/tags/${tags.summer}?open=object:${objects.orbit}`);
  const bar = workspaceOf(page).getByRole('group', { name: 'Tags' });
  await choose(bar, 'Add a tag', 'Season / Summer', 'summ');
  await expect(bodyRows(page)).toContainText(['Orbit']);
  expect(pim.object(objects.orbit).tags).toEqual([tags.summer]);
  await undo('Added the tag');
  await expect(page.getByText('Nothing has this tag')).toBeVisible();
  expect(pim.object(objects.orbit).tags).toEqual([]);

  await page.goto(`/tags/${tags.winter}`);
  await button(page, 'Rename or move').click();
  await expect(button(page, 'Delete this tag')).toBeHidden();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Cold');
  await button(dialog, 'Move to the top').click();
  await button(dialog, 'Save').click();
  await expect(page.getByRole('heading', { name: 'Cold', exact: true })).toBeVisible();
  await expect(bodyRows(page)).toContainText([/Pebble.*Cold/]);
  await undo('is now');
  await expect(page.getByRole('heading', { name: 'Season / Winter' })).toBeVisible();
});

test('a new object opens in the editor', async ({ page, shop: { pim } }) => {
  await page.goto('/catalogue/Lamp');
  await button(page, 'New lamp').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Dune');
  await dialog.getByRole('textbox', { name: 'Key' }).fill('dune');
  await button(dialog, 'Create').click();
  await expect(workspaceOf(page).getByRole('heading', { name: 'Dune' })).toBeVisible();
  await expect(bodyRows(page)).toHaveCount(7);
  expect(pim.objects.at('/Lamps/dune').published).toBe(false);
});

test('an asset that the Pimcore user may not save is read-only', async ({ page, shop: { pim, assets } }) => {
  pim.user.rights = { publish: false };
  await page.goto(`/assets?open=asset:${assets.heron}`);
  const form = page.getByRole('form', { name: 'Details' });
  await expect(form.getByRole('alert')).toContainText('lacks the right "publish"');
  await expect(form).toContainText('Ines Varga');
  await expect(form.getByRole('textbox').or(form.getByRole('button'))).toHaveCount(0);
});
