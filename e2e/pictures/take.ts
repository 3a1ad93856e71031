// `npm run pictures` retakes the pictures of the README and the manual, on the demo.
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { toolCall } from '../../test/scripted-model.ts';
import { button, conversation, expect, say, test } from '../fixtures.ts';

/** Of the whole page, or of `part` with a margin. */
async function take(page, name, part = undefined) {
  await part?.scrollIntoViewIfNeeded();
  await page.mouse.move(0, 0);
  await expect(page.locator('[aria-busy=true], .mantine-Skeleton-root')).toHaveCount(0);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  const box = await part?.boundingBox();
  const clip = box && { x: box.x - 4, y: box.y - 4, width: box.width + 8, height: box.height + 8 };
  const file = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
  await sharp(await page.screenshot({ clip, animations: 'disabled' }))
    .png({ palette: true })
    .toFile(file);
}

test('a chat in basic mode', async ({ page, steward }) => {
  await page.setViewportSize({ width: 1200, height: 1272 });
  await page.goto((await steward.newChat('data-management')).path);
  await say(page, 'Show red cars before 1954');
  await expect(button(page, 'Copy')).toHaveCount(1);
  await say(page, 'Raise their price by 5%');
  await expect(button(page, 'Copy')).toHaveCount(2);
  await expect(conversation(page)).toContainText('105,000.00 €');
  await take(page, 'chat');
});

test.describe(() => {
  test.use({ model: true });

  const CARS = toolCall('search_data_objects', { className: 'Car', pqlFilter: 'name.en LIKE "Jaguar*"', limit: 3 });
  const PHOTOS = toolCall('search_assets', { query: 'roadster', limit: 4 });
  const HOME = toolCall('search_documents', { pqlFilter: 'key = "home"' });
  const card = (page) => conversation(page).getByRole('group').first();

  /** By the picture's name: the search that comes first, the call from its result, and a text that shows once it has loaded. */
  const WIDGETS = {
    'data-table': [
      CARS,
      ({ resultId }) =>
        toolCall('show_data_table', { title: 'Jaguars', resultId, fields: ['year', 'colors', 'price'] }),
      '€',
    ],
    'data-object-preview': [
      CARS,
      ({ resultId }) => toolCall('show_data_object_preview', { resultId, fields: ['year', 'price'] }),
      '€',
    ],
    'asset-preview': [PHOTOS, ({ resultId }) => toolCall('show_asset_preview', { resultId }), 'roadster'],
    'element-link': [
      CARS,
      ({ items }) => toolCall('pimcore_open_element', { elementType: 'object', id: items[0].id }),
      'Jaguar',
      (page) => conversation(page).getByRole('button', { name: /^Jaguar/ }),
    ],
    'agent-switch': [
      CARS,
      () => toolCall('pimcore_switch_agent', { agentName: 'general-assistant' }),
      'General Assistant',
      (page) => button(page, 'Switch to General Assistant'),
    ],
    'ask-user': [
      CARS,
      () => toolCall('ask_user', { question: 'By how much should the prices rise?', choices: ['3%', '5%', '10%'] }),
      '10%',
    ],
    'proposal-data-object': [
      CARS,
      ({ resultId }) =>
        toolCall('propose_data_object_update', {
          summary: 'Raise three prices',
          resultId,
          formulas: { price: 'ROUND(price * 1.05, 2)' },
        }),
      '+5%',
    ],
    'proposal-asset-metadata': [
      PHOTOS,
      ({ resultId }) =>
        toolCall('propose_asset_metadata_update', {
          summary: 'Credit the roadster photos',
          resultId,
          set: { copyright: 'Studio Nord' },
        }),
      'Review all',
    ],
    'proposal-document': [
      HOME,
      ({ items }) =>
        toolCall('propose_document_update', {
          summary: 'A headline for the spring',
          proposals: [{ id: items[0].id, data: { editables: { headline: 'Open tops for the spring' } } }],
        }),
      'Open tops',
    ],
    'proposal-tags': [
      CARS,
      ({ resultId }) => toolCall('propose_tag_assignment', { summary: 'Tag three Jaguars', resultId, add: ['/Sale'] }),
      'Review all',
    ],
    'proposal-agent-template': [
      CARS,
      () =>
        toolCall('propose_agent_template', {
          action: 'create',
          type: 'snippet',
          slug: 'stock-count',
          label: 'Stock count',
          main: "<h2>{{ pimcore_input('headline') }}</h2>\n<p>{{ count_objects({class: 'Car'}) }} cars in stock</p>",
        }),
      'Stock count',
    ],
  };

  for (const [name, [search, call, text, partOf = card]] of Object.entries(WIDGETS))
    test(name, async ({ page, steward }) => {
      const chat = await steward.newChat('data-management');
      const { widgets } = await chat.say('Show me.', search, ({ lastResult }) => call(lastResult));
      expect(widgets).toHaveProperty(name);
      await page.goto(chat.path);
      await expect(partOf(page)).toContainText(text);
      await take(page, name, partOf(page));
      if (name !== 'proposal-data-object') return;
      await button(page, 'Approve').click();
      await take(page, 'proposal-result', page.getByText('Applied Raise three prices', { exact: true }));
    });
});
