import type { User } from '../access/user.ts';
import type { ChatDb } from '../db/chat-tables.ts';
import { newId } from '../db/ids.ts';
import type { ElementType, ResultSet } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import type { Page } from '../protocol/list.ts';
import { cut } from '../protocol/text.ts';

type ResultSource = Pick<ResultSet, 'elementType' | 'className' | 'filter' | 'query' | 'sort'>;

/** The ids that a search matched, kept so that tables and proposals can name them all at once. */
export class ResultSets {
  constructor(private readonly db: ChatDb) {}

  /** A set made in a chat is deleted with it. */
  async create(
    owner: { user: User; chatId?: string },
    { elementType, ...source }: ResultSource,
    batches: AsyncIterable<number[]> | Iterable<number[]>,
  ): Promise<ResultSet> {
    const id = newId('res');
    const { no } = await this.db
      .insertInto('result_sets')
      .values({
        id,
        user_id: owner.user.id,
        chat_no: owner.chatId ? this.db.selectFrom('chats').select('no').where('id', '=', owner.chatId) : null,
        element_type: elementType,
        total: 0,
        source: JSON.stringify(source),
        created_at: new Date().toISOString(),
      })
      .returning('no')
      .executeTakeFirstOrThrow();
    let total = 0;
    try {
      for await (const ids of batches) {
        if (!ids.length) continue;
        await this.db
          .insertInto('result_ids')
          .values({ result_no: no, start: total, ids: JSON.stringify(ids) })
          .execute();
        total += ids.length;
      }
    } catch (error) {
      await this.db.deleteFrom('result_sets').where('no', '=', no).execute();
      throw error;
    }
    await this.db.updateTable('result_sets').set({ total }).where('no', '=', no).execute();
    return { id, elementType, total, ...source };
  }

  /** With `wanted`, a set of another type is refused. */
  async get(user: User, id: string, wanted?: ElementType): Promise<ResultSet> {
    const row = await this.db
      .selectFrom('result_sets')
      .select(['element_type', 'total', 'source'])
      .where('id', '=', id)
      .where('user_id', '=', user.id)
      .executeTakeFirst();
    if (!row) throw new StewardError('not_found', `There is no result set ${cut(id, 100)}. Search again to get one.`);
    if (wanted && wanted !== row.element_type) {
      throw new StewardError(
        'bad_request',
        `The result set ${id} holds ${row.element_type}s, and this needs ${wanted}s.`,
      );
    }
    return { id, ...(JSON.parse(row.source) as ResultSource), elementType: row.element_type, total: row.total };
  }

  /** The ids from the position `offset` on, in batches. */
  async *batches(set: ResultSet, offset = 0): AsyncIterable<number[]> {
    for (let position = offset; position < set.total; ) {
      const row = await this.db
        .selectFrom('result_ids')
        .select(['start', 'ids'])
        .where('result_no', '=', this.db.selectFrom('result_sets').select('no').where('id', '=', set.id))
        .where('start', '<=', position)
        .orderBy('start', 'desc')
        .limit(1)
        .executeTakeFirstOrThrow(() => new StewardError('not_found', 'The result set was deleted with its chat.'));
      const ids = (JSON.parse(row.ids) as number[]).slice(position - row.start);
      position += ids.length;
      yield ids;
    }
  }

  /** One page of the ids, or all of them. */
  async ids(set: ResultSet, { offset, limit }: Page = { offset: 0, limit: set.total }): Promise<number[]> {
    const found: number[] = [];
    for await (const ids of this.batches(set, offset)) {
      found.push(...ids.slice(0, limit - found.length));
      if (found.length === limit) break;
    }
    return found;
  }
}
