import { log } from '../config/log.ts';
import { ModelError } from '../models/chat-model.ts';
import { StewardError } from '../protocol/errors.ts';
import { cut } from '../protocol/text.ts';
import { ownerOf } from './owner.ts';
import type { ChatRow } from './records.ts';
import type { ChatServices } from './services.ts';
import { titleFrom } from './transitions.ts';

const INSTRUCTION =
  'Write a title of at most six words for a chat that begins with the following message, in the language of that message. Do not answer the message. Reply with the title alone.';

/** Has the provider's title model, if there is one, better the title that the first message gave. */
export async function improveTitle(
  services: ChatServices,
  row: ChatRow,
  text: string,
  signal: AbortSignal,
): Promise<void> {
  try {
    // This runs beside the start of the first turn, so it leaves early where it can.
    if (!(await services.models.list()).some(({ titleModel }) => titleModel)) return;
    const user = await ownerOf(services.db, row);
    const roster = await services.agents.roster(user);
    const model = await services.models.titleModel(roster.find(row.agent_name) ?? {});
    if (!model) return;
    const { parts } = await services.ledger
      .charged(model, { user, agentName: row.agent_name })
      .reply(
        { system: INSTRUCTION, messages: [{ role: 'user', text: cut(text, 2_000) }], tools: [] },
        { signal, onDelta: () => {} },
      );
    const written = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
    const title = titleFrom(
      written
        .trim()
        .split('\n')[0]
        ?.replace(/^[\s"'“*#]+|[\s"'”*.]+$/g, '') ?? '',
    );
    await services.events.change(row.no, (change) => {
      const wasRenamed = change.row.title !== row.title;
      if (!title || wasRenamed) return;
      change.set({ title });
      change.emit({ type: 'title-updated', title });
    });
  } catch (error) {
    if (error instanceof StewardError && error.code === 'over_budget') return;
    if (!(error instanceof ModelError)) throw error;
    // Not its message, in which a provider can quote the request.
    log.warn({ cause: error.code }, 'The title model failed, so a chat keeps its first message as its title');
  }
}
