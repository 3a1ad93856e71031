import type { Agent } from '../agents/agents.ts';
import { compiledOnce } from '../db/compiled-once.ts';
import {
  type ChatModel,
  ModelError,
  type ModelMessage,
  type ModelReply,
  type ReplyOptions,
} from '../models/chat-model.ts';
import { listInWords } from '../protocol/text.ts';
import { buildRequest, type ModelContext } from './build-request.ts';
import type { ChatChange } from './chat-change.ts';
import type { Lease } from './event-log.ts';
import { fitContext, latestRequestAt, shrink } from './fit-context.ts';
import type { Handoff } from './handoff.ts';
import { picturesSent, type StoredMessage, withImages } from './pictures.ts';
import { type ChatRow, stored } from './records.ts';
import type { ChatServices } from './services.ts';
import { markDropped } from './transitions.ts';

const entriesFrom = compiledOnce((db, chatNo: number, from: number) =>
  db
    .selectFrom('transcript')
    .select(['no', 'entry'])
    .where('chat_no', '=', chatNo)
    .where('no', '>=', from)
    .orderBy('no'),
);

/** A turn's view of the transcript: it asks the model with as much of it as fits, and adds to it. */
export class Conversation {
  #context: ModelContext;

  private constructor(
    private readonly services: ChatServices,
    private readonly lease: Lease,
    context: ModelContext,
  ) {
    this.#context = context;
  }

  static async load(services: ChatServices, row: ChatRow, lease: Lease): Promise<Conversation> {
    const rows = await entriesFrom(services.db, row.no, row.context_from);
    const entries = rows.map(({ no, entry }) => ({ no, message: JSON.parse(entry) as StoredMessage }));
    return new Conversation(services, lease, {
      handoff: stored<Handoff>(row.handoff),
      entries,
      from: row.context_from,
    });
  }

  /** A server's real window can be smaller than the configured one, so a refusal is answered with less history. */
  async ask(agent: Agent, model: ChatModel, options: ReplyOptions): Promise<ModelReply> {
    for (let context = fitContext(agent, this.#context, model.contextWindow); ; ) {
      try {
        const request = buildRequest(agent, context);
        const messages = await withImages(this.services.uploads, request.messages, model.origin);
        const reply = await model.reply({ ...request, messages }, options);
        this.#context = context;
        return reply;
      } catch (error) {
        if (error instanceof ModelError && error.code === 'no_images') {
          await this.#goOnUnseen(context, model);
          continue;
        }
        const smaller = error instanceof ModelError && error.code === 'context_exceeded' && shrink(context);
        if (!smaller) throw error;
        context = smaller;
      }
    }
  }

  /** Says that the model cannot see, and marks the images so that it is not sent them again. */
  async #goOnUnseen({ entries }: ModelContext, { name, origin }: ChatModel): Promise<void> {
    const unseen = picturesSent(
      entries.map(({ message }) => message),
      origin,
    );
    await this.services.events.write(this.lease, async (change) => {
      for (const { no, message } of entries.filter(({ message }) => message.pictures)) {
        message.unseenBy = origin;
        await change.db
          .updateTable('transcript')
          .set({ entry: JSON.stringify(message) })
          .where('no', '=', no)
          .execute();
      }
      const names = listInWords(unseen.map((picture) => picture.name));
      change.emit({ type: 'error', message: `The model ${name} cannot see images, so it goes on without ${names}.` });
    });
  }

  /** Also stores what had to be left out for the model to answer, so that later turns start from there. */
  async add(change: ChatChange, message: ModelMessage): Promise<void> {
    const { entries, handoff, from } = this.#context;
    entries.push({ no: await change.record(message), message });
    if (from !== change.row.context_from) change.set({ context_from: from });
    if (message.role !== 'assistant' || !handoff) return;
    const record = JSON.stringify(handoff);
    if (record !== change.row.handoff) change.set({ handoff: record });
  }

  /** Takes out a request that is too much even alone, which would otherwise fail every later one. */
  async dropLatestRequest(change: ChatChange): Promise<void> {
    const { entries } = this.#context;
    const from = entries[latestRequestAt(entries)]?.no ?? 0;
    await change.db.deleteFrom('transcript').where('chat_no', '=', change.row.no).where('no', '>=', from).execute();
    await markDropped(change);
  }
}
