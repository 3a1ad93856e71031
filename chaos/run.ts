import assert from 'node:assert/strict';
import { findPostgres, PostgresServer } from '../test/postgres-server.ts';
import { Api } from './api.ts';
import { Chatter } from './chatter.ts';
import { check } from './check.ts';
import { Dice } from './dice.ts';
import { cutDatabase, killServers } from './havoc.ts';
import { DatabaseProxy } from './proxy.ts';
import { readBack } from './read-back.ts';
import type { Breach, Records } from './records.ts';
import { type Kill, Replica } from './replica.ts';
import { Reviewer } from './reviewer.ts';
import { shelvesAsCsv } from './shelves.ts';
import { tally } from './tally.ts';

export const DATABASES = ['sqlite', 'postgres'] as const;

export interface Plan {
  database: (typeof DATABASES)[number];
  seed: string;
  kills: number;
  /** Ends the killing early. What has happened is still checked. */
  enough?: AbortSignal;
  onKill?(soFar: number): void;
}

interface Report {
  tally: Record<string, number>;
  breaches: Breach[];
}

interface Stage {
  replicas: Replica[];
  proxy?: DatabaseProxy;
  records: Records;
  over: AbortSignal;
}

async function play({ replicas, proxy, records, over }: Stage, plan: Plan, dice: Dice): Promise<Report> {
  const api = new Api(replicas, dice.of('balancer'), records.faults, over);
  const chatters = ['Ada', 'Ben', 'Cy', 'Dee'].map((name) => new Chatter(api, dice.of(name), records, name === 'Ada'));
  const reviewers = ['Eve', 'Finn'].map((name) => new Reviewer(api, dice.of(name), records));
  const cutter = dice.of('cutter');
  const cutters = proxy ? [{ step: () => cutDatabase(proxy, cutter) }] : [];
  const kills: Kill[] = [];
  const onKill = (kill: Kill): void => {
    kills.push(kill);
    plan.onKill?.(kills.length);
  };
  await Promise.all([
    killServers(replicas, plan.kills, { dice: dice.of('killer'), over, enough: plan.enough, onKill }),
    ...[...chatters, ...reviewers, ...cutters].map(async (actor) => {
      while (kills.length < plan.kills && !over.aborted && !plan.enough?.aborted) await actor.step();
    }),
  ]);
  proxy?.mend();
  const stored = await readBack(api, records.chats, dice.of('reader'));
  for (const chatter of chatters) chatter.close();
  return { tally: tally(records, stored, kills, proxy?.cuts ?? 0), breaches: check(records, stored) };
}

/** One run against the built command, in temporary folders and, on PostgreSQL, with a server of its own. */
export async function runChaos(plan: Plan): Promise<Report> {
  const dice = new Dice(plan.seed);
  const over = new AbortController();
  const records: Records = { chats: [], decisions: [], glances: [], faults: [] };
  const stage: Stage = { replicas: [], records, over: over.signal };
  assert(
    plan.database === 'sqlite' || findPostgres(),
    'PostgreSQL is not installed. Install it, or use --database sqlite.',
  );
  const postgres = plan.database === 'postgres' ? await PostgresServer.start() : undefined;
  try {
    stage.proxy = postgres && (await DatabaseProxy.start(await postgres.createDatabase()));
    for (const name of postgres ? ['first', 'second'] : ['only'])
      stage.replicas.push(await Replica.create(stage.proxy?.url, dice.of(`${name} model`), records.faults));
    const { steward } = stage.replicas[0] as Replica;
    const file = steward.write('products.csv', shelvesAsCsv());
    const imported = await steward.run('import', file, '--class', 'Product', '--key', 'sku');
    assert.equal(imported.code, 0, imported.stderr);
    await Promise.all(stage.replicas.map((replica) => replica.start()));
    return await play(stage, plan, dice);
  } finally {
    over.abort();
    for (const { steward } of stage.replicas) await steward.stop();
    stage.proxy?.stop();
    await postgres?.stop();
  }
}
