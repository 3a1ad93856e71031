import assert from 'node:assert/strict';
import type { ChatClient } from '../test/chat-client.ts';
import { toolCall } from '../test/scripted-model.ts';
import { TestSteward } from '../test/steward.ts';
import type { Edit } from './edits.ts';
import { timed } from './measure.ts';
import { productsAsCsv } from './products.ts';

export interface Shop {
  steward: TestSteward;
  importMs: number;
  /** Restarts the server, and gives the most megabytes that it or the import held. */
  peakMemory(): Promise<number>;
}

function peakOf({ stderr }: { stderr: string }): number {
  const [, kilobytes] = stderr.match(/^Peak: (\d+) kB$/m) ?? assert.fail(`No peak was reported: ${stderr}`);
  return Number(kilobytes) / 1024;
}

/** The built command with a scripted model, serving a new data folder into which it has imported the products. */
export async function withShop<Result>(
  amount: number,
  work: (shop: Shop) => Promise<Result>,
  config = {},
): Promise<Result> {
  const steward = await TestSteward.start({ model: true, demo: false, serve: false, config });
  try {
    const preload = `--import ${new URL('report-peak.mjs', import.meta.url)}`;
    steward.env = { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${preload}` };
    const file = steward.write('products.csv', productsAsCsv(amount));
    const imported = await timed(() => steward.run('import', file, '--class', 'Product', '--key', 'sku'));
    assert.equal(imported.result.code, 0, imported.result.stderr);
    await steward.serve();
    const peakMemory = async (): Promise<number> => {
      await steward.kill('SIGTERM');
      const peak = Math.max(peakOf(imported.result), peakOf(steward.server));
      await steward.serve();
      return peak;
    };
    return await work({ steward, importMs: imported.ms, peakMemory });
  } finally {
    await steward.stop();
  }
}

/** The call that finds the first products. */
export function searchFor(amount: number): object {
  return toolCall('search_data_objects', { className: 'Product', pqlFilter: `id <= ${amount}` });
}

/** A new chat in which the agent has found the first products. */
async function chatAbout(steward: TestSteward, amount: number): Promise<{ chat: ChatClient; resultId: string }> {
  const chat = await steward.newChat('data-management');
  const { requests } = await chat.say('Find the products.', searchFor(amount), 'I found them.');
  const { resultId, total } = requests.at(-1).lastResult;
  assert.equal(total, amount);
  return { chat, resultId };
}

/** Gives the time from the user's message to the end of the turn, and the proposal. */
export async function propose(steward: TestSteward, amount: number, edit: Edit): Promise<{ ms: number; id: string }> {
  const { chat, resultId } = await chatAbout(steward, amount);
  const call = toolCall('propose_data_object_update', { resultId, formulas: edit.formulas });
  const { ms, result } = await timed(() => chat.say(edit.request, call, 'Please review the proposal.'));
  const card = result.widgets['proposal-data-object'] ?? assert.fail(result.requests.at(-1).toolResults.at(-1));
  return { ms, id: card.proposalIds[0] };
}

export async function approve(steward: TestSteward, amount: number, id: string): Promise<number> {
  const { ms, result } = await timed(() => steward.post(`/proposals/${id}/approve`));
  assert.deepEqual([result.status, result.counts.changes, result.counts.skipped], ['applied', amount, 0]);
  return ms;
}
