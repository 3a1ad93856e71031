import type { ChatClient } from '../test/chat-client.ts';
import type { TestSteward } from '../test/steward.ts';
import { judgeChanges } from './judge-changes.ts';
import { Snapshot } from './snapshot.ts';
import { type Task, TaskFailure } from './task.ts';
import { User } from './user.ts';

async function prepared(steward: TestSteward, task: Task): Promise<Snapshot> {
  const demo = await Snapshot.take(steward);
  if (!task.prepare) return demo;
  for (const [{ id }, data] of task.prepare(demo)) await steward.patch(`/objects/${id}`, { data });
  return Snapshot.take(steward);
}

/** Plays a task in a new chat on the demo. Gives the first thing that was wrong, or null. */
export async function attempt(chat: ChatClient, task: Task): Promise<string | null> {
  const demo = await prepared(chat.steward, task);
  const user = new User(chat, task.answer);
  try {
    await user.say(task.request, { open: task.open?.(demo), sheet: task.sheet?.(demo) });
    await task.goOn?.(user);
    if (task.answer && !user.askedFirst) return 'It did not ask what was meant.';
    const fault = task.shows?.(demo)(await user.displays());
    if (fault) return fault;
    await user.approveAll();
  } catch (error) {
    if (error instanceof TaskFailure) return error.message;
    throw error;
  }
  const [first = null, ...rest] = judgeChanges(demo, await Snapshot.take(chat.steward), task.changes?.(demo) ?? []);
  return rest.length ? `${first} (And ${rest.length} more.)` : first;
}
