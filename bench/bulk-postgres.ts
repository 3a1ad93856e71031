import { findPostgres, PostgresServer } from '../test/postgres-server.ts';
import { barePostgres } from './bare-postgres.ts';
import { DESCRIPTIONS, type Edit, PRICES } from './edits.ts';
import type { Benchmark, Sample } from './measure.ts';
import { approve, propose, type Shop, withShop } from './shop.ts';

const MANY = 100_000;

async function samples(server: PostgresServer, { steward }: Shop, edit: Edit): Promise<[Sample, Sample]> {
  const { ms, id } = await propose(steward, MANY, edit);
  const approving = await approve(steward, MANY, id);
  const baseline = await barePostgres(await server.createDatabase(), MANY, edit);
  return [
    { steward: ms, baseline },
    { steward: approving, baseline },
  ];
}

const ROW = { unit: 'ms', atMost: null };

export const bulkOnPostgres: Benchmark = {
  rows: { 'postgres-propose': ROW, 'postgres-approve': ROW, 'postgres-approve-text': ROW },
  lacks: findPostgres() ? undefined : 'PostgreSQL',
  runsOnce: true,
  async run(wanted) {
    const server = await PostgresServer.start({ fsync: 'on' });
    const measure = async (shop: Shop): Promise<Record<string, Sample>> => {
      const [proposing, approving] = await samples(server, shop, PRICES);
      const texts = wanted.includes('postgres-approve-text') && (await samples(server, shop, DESCRIPTIONS));
      return {
        'postgres-propose': proposing,
        'postgres-approve': approving,
        ...(texts && { 'postgres-approve-text': texts[1] }),
      };
    };
    try {
      return await withShop(MANY, measure, { database: await server.createDatabase() });
    } finally {
      await server.stop();
    }
  },
};
