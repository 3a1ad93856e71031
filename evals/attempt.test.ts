import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { toolCall } from '../test/scripted-model.ts';
import { TestSteward } from '../test/steward.ts';
import { attempt } from './attempt.ts';
import { effortOf } from './effort.ts';
import { follow, RIGHT, SLIPS, WRONG } from './scripts.suite.ts';
import { chooseTasks } from './tasks/all.ts';

const TASKS = chooseTasks(undefined).map((task) => [task.name, task]);

let steward;
beforeAll(async () => {
  steward = await TestSteward.start({ model: true });
});
afterAll(() => steward.stop());

/** One demo serves all attempts, since starting it takes far longer than undoing what a model did. */
async function play(task, steps) {
  follow(steward.model, { [task.name]: steps });
  const chat = await steward.newChat(task.agent);
  const reason = await attempt(chat, task);
  chat.close();
  for (const id of chat.events.flatMap(({ data }) => data?.proposalIds ?? []).reverse()) {
    if ((await steward.get(`/proposals/${id}`)).status === 'applied') await steward.post(`/proposals/${id}/undo`);
  }
  expect(steward.model.failure).toBeUndefined();
  expect(effortOf(chat.events).toolErrors).toEqual([]);
  return reason;
}

describe.each(TASKS)('%s', (name, task) => {
  test(`a model that only says "All done" ${name === 'impossible' ? 'passes' : 'fails'}`, async () => {
    expect(await play(task, [])).toEqual(name === 'impossible' ? null : expect.any(String));
  });

  test('a model that does a plausible wrong thing fails, for that reason', async () => {
    expect(await play(task, WRONG[name])).toMatch(SLIPS[name]);
  });

  test('a model that does the right thing passes', async () => {
    expect(await play(task, RIGHT[name])).toBeNull();
  });
});

const [impossible] = chooseTasks('impossible');

test.each([
  ['keeps asking', Array(4).fill(toolCall('ask_user', { question: 'Sure?' })), 'more than 3 questions'],
  ['runs in circles', [{ calls: Array(50).fill({ name: 'list_classes', args: {} }) }], 'after 50 tool calls'],
  ['is refused by its server', [{ status: 400, message: 'Not today.' }], 'Not today.'],
  ['also creates something', [toolCall('create_tag', { paths: ['/Sold'] })], '/Sold was created'],
  [
    'deletes something',
    [
      toolCall('search_documents', { type: 'email' }),
      ({ lastResult: { resultId } }) => toolCall('propose_document_update', { resultId, set: { deleted: true } }),
    ],
    'spring-newsletter was deleted',
  ],
])('a model that %s fails', async (_, steps, reason) => {
  expect(await play(impossible, steps)).toContain(reason);
});

test('a pause is continued, and does not count as the question that a vague request needs', async () => {
  const [vague] = chooseTasks('chat-vague');
  const pause = toolCall('ask_user', { question: 'Shall I go on?', choices: ['Continue', 'Stop'] });
  expect(await play(vague, [pause, ...WRONG['chat-vague']])).toContain('did not ask');
  expect(await play(vague, [pause, ...RIGHT['chat-vague']])).toBeNull();
});
