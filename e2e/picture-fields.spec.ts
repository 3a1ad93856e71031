import { toolCall } from '../test/scripted-model.ts';
import { upload } from '../test/uploads.ts';
import { bodyRows, eType, workspaceOf } from './catalogue-steps.ts';
import { button, expect, expectAccessible, expectNoOverflow, test } from './fixtures.ts';
import { expectPictures, png, swatches } from './picture-steps.ts';

test.use({ model: true });

const fieldIn = (scope, name) => scope.getByRole('group', { name, exact: true });
const pickerOf = (page) => page.getByRole('dialog', { name: /^Choose/ });
const tile = (page, name) => pickerOf(page).getByRole('button', { name });

async function pictured(steward, data) {
  return steward.patch(`/objects/${(await eType(steward)).id}`, { data });
}

async function save(page, steward, car) {
  await button(workspaceOf(page), 'Save').click();
  await expect(workspaceOf(page).getByText('Saved', { exact: true })).toBeVisible();
  return (await steward.get(`/objects/${car.id}`)).data;
}

async function propose(page, steward, car, data) {
  const chat = await steward.newChat('data-management');
  await chat.say(
    'Go',
    toolCall('propose_data_object_update', { summary: 'New pictures', proposals: [{ id: car.id, data }] }),
  );
  await page.goto(chat.path);
  return page.getByRole('group', { name: 'New pictures' });
}

test('an image is picked from the pictures, removed, and shown in the history', async ({ page, steward }) => {
  const [red, blue] = await swatches(steward, 'red', 'blue');
  await upload(steward, 'blue.txt', 'No picture', '/Swatches');
  const car = await pictured(steward, { image: red });
  await page.goto(`/?open=object:${car.id}`);
  const image = fieldIn(page, 'Image');
  await expectPictures(image, [red]);

  await button(image, 'Replace').click();
  await expect(pickerOf(page).getByRole('searchbox')).toBeFocused();
  await button(pickerOf(page), 'Next page').click();
  await expect(pickerOf(page)).toContainText('25–48 of');
  await pickerOf(page).getByRole('combobox').selectOption('/Swatches');
  await expectPictures(pickerOf(page), [blue, red]);
  await expect(pickerOf(page).getByRole('listitem')).toHaveCount(2);
  await expect(tile(page, 'red.png')).toHaveAttribute('aria-pressed', 'true');
  await expectAccessible(page);
  await pickerOf(page).getByRole('searchbox').fill('zeppelin');
  await expect(pickerOf(page)).toContainText('No pictures match');
  await pickerOf(page).getByRole('searchbox').fill('blue');
  await tile(page, 'blue.png').press('Enter');
  await expect(image).toContainText('blue.png');
  await expect(button(image, 'Replace')).toBeFocused();
  expect((await save(page, steward, car)).image).toBe(blue);

  await button(image, 'Remove').click();
  await expect(button(image, 'Choose a picture')).toBeFocused();
  expect((await save(page, steward, car)).image).toBeUndefined();

  await page.getByRole('tab', { name: 'History' }).click();
  const replaced = page.getByRole('list', { name: 'History' }).getByRole('listitem').nth(1);
  await expectPictures(replaced.locator('del'), [red]);
  await expectPictures(replaced.locator('ins'), [blue]);
  await expectAccessible(page);
  await button(replaced, 'red.png').click();
  await expect(page).toHaveURL(new RegExp(`open=asset:${red}$`));
});

test('a gallery is filled, and put in order by keyboard and by dragging', async ({ page, steward }) => {
  const [red, blue, green, gold] = await swatches(steward, 'red', 'blue', 'green', 'gold');
  const car = await pictured(steward, { gallery: [red, gold] });
  await page.goto(`/?open=object:${car.id}`);
  const gallery = fieldIn(page, 'Gallery');

  await button(gallery, 'Add pictures').click();
  await pickerOf(page).getByRole('combobox').selectOption('/Swatches');
  for (const name of ['green', 'red', 'blue', 'red']) await tile(page, `${name}.png /Swatches`).click();
  await button(pickerOf(page), 'Use 4 pictures').click();
  await expectPictures(gallery, [red, gold, green, blue]);

  await button(gallery, 'Move red.png later').press('Enter');
  await page.keyboard.press('Enter');
  await expect(gallery).toContainText('red.png is now number 3 of 4.');
  await gallery.getByRole('listitem').last().dragTo(gallery.getByRole('listitem').first());
  await expectPictures(gallery, [blue, gold, green, red]);
  await button(gallery, 'Remove gold.png').click();
  await expectAccessible(page);
  expect((await save(page, steward, car)).gallery).toEqual([blue, green, red]);

  await page.setViewportSize({ width: 390, height: 800 });
  await button(gallery, 'Add pictures').click();
  await pickerOf(page).getByRole('listitem').first().getByRole('button').click();
  await expectNoOverflow(page);
  await page.keyboard.press('Escape');
  await expect(pickerOf(page)).toBeHidden();
  await expectPictures(gallery, [blue, green, red]);
});

test('the picker uploads pictures, and names the files that it cannot take', async ({ page, steward }) => {
  const [red] = await swatches(steward, 'red');
  const car = await pictured(steward, { gallery: [red] });
  await page.goto(`/?open=object:${car.id}`);
  const picture = async (colour) => ({ name: `${colour}.png`, mimeType: 'image/png', buffer: await png(colour) });
  async function uploadFiles(...files) {
    const chooser = page.waitForEvent('filechooser');
    await button(pickerOf(page), 'Upload').click();
    await (await chooser).setFiles(files);
  }

  await button(page, 'Add pictures').click();
  await pickerOf(page).getByRole('combobox').selectOption('/Swatches');
  const buffer = Buffer.from('No picture');
  await uploadFiles({ name: 'torn.png', mimeType: 'image/png', buffer }, await picture('blue'), {
    name: 'notes.txt',
    mimeType: 'text/plain',
    buffer,
  });
  await expect(pickerOf(page).getByRole('alert')).toHaveText(/torn.png is not an image.*notes.txt is not a picture/s);
  await expect(tile(page, 'blue.png')).toHaveAttribute('aria-pressed', 'true');
  await expectAccessible(page);
  await button(pickerOf(page), 'Use 2 pictures').click();
  await expect(pickerOf(page)).toBeHidden();

  await button(page, 'Replace').click();
  await uploadFiles(await picture('green'));
  await expect(fieldIn(page, 'Image')).toContainText('green.png');
  const [green, blue] = (await steward.get('/assets', { sort: '-id', limit: 2 })).items;
  expect([green.path, blue.path]).toEqual(['/green.png', '/Swatches/blue.png']);
  expect(await save(page, steward, car)).toMatchObject({ image: green.id, gallery: [red, blue.id] });

  await steward.request('DELETE', `/assets/${green.id}`);
  await page.reload();
  await expect(fieldIn(page, 'Image')).toContainText('green.png (deleted)');
  await expectPictures(fieldIn(page, 'Image'), [green.id]);
});

test('a proposal shows the pictures that go and come, and the reviewer picks another', async ({ page, steward }) => {
  const [red, blue, green] = await swatches(steward, 'red', 'blue', 'green');
  const car = await pictured(steward, { image: red, gallery: [red, blue] });
  const card = await propose(page, steward, car, { image: blue, gallery: [blue, green] });
  await expectPictures(card, [red, blue, red, blue, green]);
  await expect(card.locator('del')).toHaveText([/removed: red.png/, /removed: red.png/]);
  await expect(card.locator('ins')).toHaveText([/added: blue.png/, /added: green.png/]);
  await expectAccessible(page);

  await button(card, 'Review all 2 changes').click();
  const review = page.getByRole('dialog', { name: 'New pictures' });
  await button(review, `Edit Image of ${car.title}`).click();
  await expect(fieldIn(review, 'Image')).toContainText('blue.png');
  await button(review, 'Replace').click();
  await expect(pickerOf(page).getByRole('searchbox')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(pickerOf(page)).toBeHidden();
  await button(review, 'Replace').click();
  await pickerOf(page).getByRole('combobox').selectOption('/Swatches');
  await tile(page, 'green.png /Swatches').click();
  await button(review, 'Save').click();
  await expectPictures(review.locator('ins').first(), [green]);
  await button(review, 'Approve').click();
  await expect(review).toContainText('2 changes applied.');
  expect((await steward.get(`/objects/${car.id}`)).data).toMatchObject({ image: green, gallery: [blue, green] });
});

test('a new order and a conflict are shown in pictures', async ({ page, steward }) => {
  const [red, blue, green] = await swatches(steward, 'red', 'blue', 'green');
  const car = await pictured(steward, { gallery: [red, blue] });
  const card = await propose(page, steward, car, { gallery: [blue, red] });
  await expect(card).toContainText(/Old order.*New order/);
  await expectPictures(card, [red, blue, blue, red]);

  await pictured(steward, { gallery: [green] });
  await button(card, 'Approve').click();
  await expect(card.getByRole('term')).toHaveText(['Then', 'Now', 'Proposed']);
  await expectPictures(card, [red, blue, green, blue, red]);
});

test('rows and cards show an object’s image, or else the first of its gallery', async ({ page, steward }) => {
  const [red, ...others] = await swatches(steward, 'red', 'blue', 'green', 'gold', 'navy');
  const car = await pictured(steward, { key: 'zeppelin', image: null, gallery: others });
  await page.goto('/catalogue/Car?search=zeppelin');
  await expectPictures(bodyRows(page), [others[0]]);

  await steward.patch(`/objects/${car.id}`, { data: { image: red } });
  const chat = await steward.newChat();
  await chat.say(
    'Show me',
    toolCall('search_data_objects', { query: 'zeppelin' }),
    ({ lastResult }) => toolCall('show_data_table', { resultId: lastResult.resultId, fields: ['gallery'] }),
    toolCall('show_data_object_preview', { ids: [car.id] }),
  );
  await page.goto(chat.path);
  await expectPictures(bodyRows(page), [red, ...others.slice(0, 3)]);
  await expect(bodyRows(page)).toContainText('+1');
  await expectPictures(page.getByRole('group', { name: '1 car' }), [red]);
  await expectAccessible(page);
});
