import { readFileSync } from 'node:fs';
import { EXAMPLE, restart, widgetFile } from '../test/bundles.ts';
import { gate, toolCall } from '../test/scripted-model.ts';
import { eType, workspaceOf } from './catalogue-steps.ts';
import { button, conversation, expect, expectAccessible, expectNoOverflow, say, test } from './fixtures.ts';

test.use({ model: true });

const group = (page, name) => page.getByRole('group', { name, exact: true });
const euros = (amount) => `${amount.toLocaleString('en-US')} €`;

test.describe('the example', () => {
  test.use({ config: { bundles: [EXAMPLE] } });

  test('shows its widgets, and its proposal is approved, and undone once it is gone', async ({ page, steward }) => {
    const fetched = [];
    page.on('request', (request) => request.url().includes('/bundles/') && fetched.push(request.url()));
    const chat = await steward.newChat('clearance');
    await page.goto(chat.path);
    await expect(page.getByRole('textbox', { name: 'Message', exact: true })).toBeVisible();
    expect(fetched).toEqual([]);

    let resultId;
    const cutBy = (percent) => () => toolCall('propose_price_cut', { resultId, percent });
    const { requests } = await chat.say(
      'Cut the prices of the slow movers.',
      toolCall('load_skill', { name: 'price-cuts' }),
      toolCall('search_data_objects', { className: 'Car', pqlFilter: 'country = "Italy"' }),
      ({ lastResult }) => {
        resultId = lastResult.resultId;
        return toolCall('find_slow_movers', { months: 1 });
      },
      () => toolCall('show_price_chart', { resultId, title: 'Italian cars' }),
      cutBy(10),
      cutBy(5),
    );
    expect(requests[1].toolResults.at(-1)).toContain('concours');
    expect(requests[4].toolResults.at(-1)).toContain('the chart "Italian cars"');
    await expect(group(page, 'Slow movers').getByRole('listitem').first()).toContainText(/2023 · \d+ cars/);
    await expect(group(page, 'Slow movers').getByRole('list')).toHaveCSS('display', 'grid');

    const chart = group(page, 'Italian cars');
    const priced = async (sort) => (await steward.get(`/results/${resultId}`, { sort, limit: 1 })).items[0];
    await expect(chart.getByRole('listitem').first()).toContainText(euros((await priced('-price')).data.price));
    await chart.getByRole('checkbox').check();
    const cheapest = await priced('price');
    const row = chart.getByRole('listitem').first();
    await expect(row).toContainText(euros(cheapest.data.price));
    await row.getByRole('button').click();
    await expect(workspaceOf(page).getByRole('heading', { name: cheapest.title, exact: true })).toBeVisible();
    await button(workspaceOf(page), 'Close').click();

    const [card, other] = [group(page, 'Cut prices by 10%'), group(page, 'Cut prices by 5%')];
    await expect(card).toContainText(/Price cut · \d+ changes/);
    await expect(card).toContainText(/€\sless in all/);
    await card.getByRole('button', { name: /left out/ }).click();
    await expect(card).toContainText('A car in concours condition keeps its price.');
    await button(card, 'Approve').click();
    await expect(button(card, 'Undo')).toBeVisible();
    const { price } = (await priced('price')).data;
    expect(price).toBeLessThan(cheapest.data.price);
    await expect(row).toContainText(euros(price));
    await expectAccessible(page);
    await page.setViewportSize({ width: 390, height: 800 });
    await expectNoOverflow(page);

    await restart(steward, {}, { bundles: [] });
    await page.reload();
    await expect(page.getByText('widget cannot be shown')).toHaveCount(2);
    await expect(other).toContainText('so it cannot be edited or approved');
    await expect(button(other, 'Approve')).toBeDisabled();
    await button(card, 'Undo').click();
    await expect(card).toContainText('changes undone.');
    expect((await priced('price')).data.price).toBe(cheapest.data.price);
  });
});

test('the files of the manual give a widget and a tool', async ({ page, steward }) => {
  const manual = readFileSync(new URL('../docs/bundles.md', import.meta.url), 'utf8');
  const blocks = [...manual.matchAll(/^(?:#|\/\/) (my-bundle\/\S+)\n.*?(?=^```)/gms)];
  const agents = [{ name: 'critic', pimcoreMcpServers: ['critic-tools'] }];
  const files = Object.fromEntries(blocks.map(([text, path]) => [path, text]));
  await restart(steward, files, { bundles: ['./my-bundle'], agents });
  const car = await eType(steward);
  await page.goto((await steward.newChat('critic')).path);
  steward.model.script(
    toolCall('show_rating', { title: '<b>Looks</b>', stars: 3 }),
    toolCall('rate_power', { id: car.id }),
  );
  await say(page, 'Rate the Jaguar E-Type');
  await expect(group(page, '<b>Looks</b>')).toContainText('★★★☆☆');
  await expect(group(page, car.title)).toContainText('of 5 stars');
});

test('a component that is absent, broken or slow costs only its own place', async ({ page, steward }) => {
  const components = {
    throws: 'export default () => { throw new Error("No."); }',
    crashes: 'throw new Error("No."); export default () => null;',
    missing: 'import "./gone.js"; export default () => null;',
    odd: 'export default 7;',
    slow: `import { jsx } from 'react/jsx-runtime';
      import { useElement } from 'pim-steward/browser';
      export default ({ data }) => jsx('p', { children: 'At last: ' + useElement(data.id).data?.title });`,
  };
  const types = [...Object.keys(components), 'plain'];
  const files = Object.fromEntries([
    ...types.map((type) => [`odd/widgets/${type}.yaml`, widgetFile(type)]),
    ...Object.entries(components).map(([type, source]) => [`odd/browser/${type}.js`, source]),
  ]);
  const agents = [{ name: 'odd', systemMessage: 'You show.', richChatWidgets: types.map((type) => `show_${type}`) }];
  await restart(steward, files, { bundles: ['./odd'], agents });
  const car = await eType(steward);
  const offers = [
    { dealer: 'Ann', price: 100 },
    { dealer: '<i>Bo</i>', isFirm: true },
  ];
  const data = { title: 'Offers', id: car.id, nextSteps: ['Call', 'Write'], offers };
  const chat = await steward.newChat('odd');
  await chat.say('Show them.', { calls: types.map((type) => ({ name: `show_${type}`, args: data })) });
  const held = gate();
  await page.route('**/slow.js', (route) => held.then(() => route.continue()));
  await page.goto(chat.path);

  const plain = group(page, 'Offers');
  await expect(plain.getByRole('term')).toHaveText(['Id', 'Next steps', 'Offers']);
  await expect(plain.getByRole('row')).toHaveText(['DealerPriceIs firm', 'Ann100–', '<i>Bo</i>–Yes']);
  await expect(page.getByText('widget cannot be shown')).toHaveCount(5);
  steward.model.script('Still here.');
  await say(page, 'Hello?');
  await expect(conversation(page)).toContainText('Still here.');
  held.open();
  await expect(conversation(page)).toContainText(`At last: ${car.title}`);
  await expect(page.getByText('widget cannot be shown')).toHaveCount(4);
  await expectAccessible(page);
});
