import { expect, it } from 'vitest';
import { toolCall } from '../scripted-model.ts';
import { stewardOn } from './connect.ts';
import { emptyPimcore } from './reading.ts';

const PUT = { method: 'PUT', path: /^\/data-objects\/\d+$/ };

/** 50 parts, and a pending proposal that adds one to the stock of each, which must not happen twice. */
async function proposed() {
  const pim = await emptyPimcore();
  pim.addClass({ id: 'P', name: 'Part', fields: [{ name: 'stock', fieldtype: 'numeric' }] });
  const ids = Array.from({ length: 50 }, (_, n) =>
    pim.addObject({ className: 'Part', key: `p${n}`, data: { stock: 10 } }),
  );
  const steward = await stewardOn(pim, { model: true });
  const chat = await steward.newChat('data-management');
  const call = toolCall('propose_data_object_update', { proposals: ids.map((id) => ({ id, data: { stock: 11 } })) });
  const { widgets } = await chat.say('Add one.', call);
  const path = `/proposals/${widgets['proposal-data-object'].proposalIds[0]}`;
  return {
    pim,
    steward,
    path,
    chatId: chat.id,
    holding: (stock) => ids.filter((id) => pim.object(id).data.stock === stock).length,
    puts: () => pim.requests.filter(({ method }) => method === 'PUT').length,
    reaches: (status) => expect.poll(async () => (await steward.get(path)).status, { timeout: 40_000 }).toBe(status),
  };
}

it('goes on after a kill in mid-apply, writes nothing twice, and tells the chat', async () => {
  const { pim, steward, path, chatId, holding, puts, reaches } = await proposed();
  const landed = pim.interfere({ ...PUT, skip: 24, after: true, action: 'hang' });
  expect((await steward.request('POST', `${path}/approve`, {})).status).toBe(202);
  await landed.reached;
  await steward.kill();
  landed.release();
  expect(holding(11)).toBe(25);

  await steward.serve();
  await reaches('applied');
  expect([holding(11), puts(), (await steward.get(path)).counts]).toMatchObject([50, 50, { skipped: 0, failed: 0 }]);
  const chat = await steward.openChat(chatId);
  await expect.poll(() => JSON.stringify(chat.events), { timeout: 20_000 }).toContain('proposal-result');
  expect([(await steward.post(`${path}/undo`)).status, holding(10)]).toEqual(['undone', 50]);
});

it.each(['SIGKILL', 'SIGTERM'])('goes on with an undo after %s', async (signal) => {
  const { pim, steward, path, holding, puts, reaches } = await proposed();
  await steward.post(`${path}/approve`);
  await reaches('applied');
  const landed = pim.interfere({ ...PUT, skip: 24, after: true, action: 'hang' });
  const undoing = steward.request('POST', `${path}/undo`).catch(() => {});
  await landed.reached;
  await steward.kill(signal);
  landed.release();
  await undoing;
  expect(holding(10)).toBe(25);

  await steward.serve();
  await reaches('undone');
  expect([holding(10), puts(), (await steward.get(path)).counts.kept]).toEqual([50, 100, 0]);
});
