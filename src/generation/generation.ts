import type { CatalogReader } from '../catalog/catalog.ts';
import { elementsInOrder } from '../catalog/elements.ts';
import type { ChatDb } from '../db/chat-tables.ts';
import type { FileStore } from '../files/file-store.ts';
import type { ChatModel } from '../models/chat-model.ts';
import type { Entry } from '../proposals/draft.ts';
import type { ClassDefinition } from '../protocol/classes.ts';
import type { Generate } from '../protocol/proposals.ts';
import { type Batch, Batcher, type Tokens } from './batches.ts';
import { withTexts } from './entries.ts';
import { isFinished, type Job, type Slot, Survey } from './survey.ts';
import { Worksheet } from './worksheet.ts';
import { Writer } from './writer.ts';

export interface GenerationSettings {
  db: ChatDb;
  files: FileStore;
  /** How many requests one generation has open at once. */
  concurrency: number;
}

interface Order {
  chatId: string;
  /** Set to the elements' type. */
  catalog: CatalogReader;
  /** As they are once the proposal has added its fields. */
  classes: readonly ClassDefinition[];
  wishes: Record<string, Generate>;
  houseRules: string;
  /** The elements' ids in batches, from the start at each call. */
  ids(): AsyncIterable<number[]>;
  model: ChatModel;
  signal: AbortSignal;
}

/** The tokens are an estimate for the open texts. A text is counted once, however many elements share it. */
export interface Plan extends Tokens {
  /** Those that still lack a text. */
  elements: number;
  /** How many changes the proposal can come to. */
  changes: number;
  openTexts: number;
  /** By an earlier call that broke off. */
  finishedTexts: number;
  /** Fields that are left because they hold a value. */
  filled: number;
}

interface Tally {
  written: number;
  lost: number;
  tokens: number;
}

/** Has a model write fields for many elements: `plan`, `write`, then `complete` a rule's entries, and `discard`. */
export class Generation {
  readonly survey: Survey;

  constructor(
    private readonly settings: GenerationSettings,
    private readonly order: Order,
  ) {
    const { catalog, classes, wishes, houseRules, chatId } = order;
    this.survey = new Survey(catalog, classes, wishes, houseRules, (key) => Worksheet.open(settings.db, chatId, key));
  }

  /** Also notes what each field holds, so that an edit from now on shows as a conflict. */
  async plan(): Promise<Plan> {
    const plan = {
      elements: 0,
      changes: 0,
      openTexts: 0,
      finishedTexts: 0,
      filled: 0,
      inputTokens: 0,
      outputTokens: 0,
    };
    const batcher = new Batcher(this.order.model.contextWindow);
    const count = ({ inputs, inputTokens, outputTokens }: Batch): void => {
      plan.openTexts += inputs.length;
      plan.inputTokens += inputTokens;
      plan.outputTokens += outputTokens;
    };
    for await (const page of this.#pages()) {
      const lacking = new Set<number>();
      for await (const { job, slots } of page) {
        await noteStartingValues(job, slots);
        for (const slot of slots) {
          if (slot.isFilled) plan.filled++;
          if (slot.isFilled || !slot.input) continue;
          plan.changes++;
          if (!isFinished(slot)) lacking.add(slot.id);
          if (!batcher.isNew(job, slot.input)) continue;
          if (isFinished(slot)) plan.finishedTexts++;
          else for (const batch of batcher.add(job, slot.input)) count(batch);
        }
      }
      plan.elements += lacking.size;
    }
    batcher.rest().forEach(count);
    return plan;
  }

  /** Writes and stores the open texts. After a failure, the requests that are under way still finish. */
  async write(onProgress: (tally: Tally) => Promise<void>): Promise<void> {
    const { model, signal } = this.order;
    const tally = { written: 0, lost: 0, tokens: 0 };
    const writer = new Writer({
      model,
      signal,
      files: this.settings.files,
      onAnswers({ written, lost, tokens }) {
        tally.written += written;
        tally.lost += lost;
        tally.tokens += tokens;
        return onProgress({ ...tally });
      },
    });
    // Shared, so a worker that throws ends it for the others.
    const batches = this.#openBatches();
    const workers = Array.from({ length: this.settings.concurrency }, async () => {
      for await (const batch of batches) await writer.write(batch);
    });
    await Promise.allSettled(workers);
    signal.throwIfAborted();
    await Promise.all(workers);
  }

  /** With `isCutShort`, texts are missing because the user chose to go without them. */
  complete(entries: AsyncIterable<Entry[]>, isCutShort: boolean): AsyncIterable<Entry[]> {
    return withTexts(this.survey, entries, isCutShort);
  }

  /** For when a proposal holds the texts. The same wish then gets new ones. */
  async discard(): Promise<void> {
    for (const { sheet } of this.survey.jobs) await sheet.discard();
  }

  async *#pages(): AsyncIterable<ReturnType<Survey['of']>> {
    for await (const ids of this.order.ids()) yield this.survey.of(await elementsInOrder(this.order.catalog, ids));
  }

  async *#openBatches(): AsyncIterable<Batch> {
    const batcher = new Batcher(this.order.model.contextWindow);
    for await (const page of this.#pages()) {
      for await (const { job, slots } of page) {
        for (const { isFilled, input, answer } of slots) {
          if (!isFilled && input && !isFinished({ answer }) && batcher.isNew(job, input))
            yield* batcher.add(job, input);
        }
      }
    }
    yield* batcher.rest();
  }
}

/** A finished text keeps the value that it was begun on. */
function noteStartingValues({ sheet }: Job, slots: readonly Slot[]): Promise<void> {
  const begun = slots.filter((slot) => (slot.before === undefined ? !slot.isFilled : !isFinished(slot)));
  return sheet.saveStartingValues(new Map(begun.map(({ id, now }) => [id, now])));
}
