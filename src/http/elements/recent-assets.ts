import { setTimeout as sleep } from 'node:timers/promises';
import type { CatalogElement } from '../../protocol/elements.ts';

const KEPT = 5_000;
const FRESH_MILLISECONDS = 120_000;
const GATHER_MILLISECONDS = 10;

type Load = (ids: number[]) => Promise<Map<number, CatalogElement>>;

/**
 * Looks assets up for their thumbnails where each look-up is a request. Those asked for together are read together,
 * and one that was found is not read again for a while.
 */
export function recentAssets(load: Load): (id: number) => Promise<CatalogElement | undefined> {
  const known = new Map<number, { asset: CatalogElement; until: number }>();
  let gathering: { ids: Set<number>; loaded: ReturnType<Load> } | undefined;

  async function gather(ids: Set<number>): ReturnType<Load> {
    await sleep(GATHER_MILLISECONDS);
    gathering = undefined;
    const assets = await load([...ids]);
    if (known.size > KEPT) known.clear();
    for (const [id, asset] of assets) known.set(id, { asset, until: Date.now() + FRESH_MILLISECONDS });
    return assets;
  }

  return async (id) => {
    const kept = known.get(id);
    if (kept && kept.until > Date.now()) return kept.asset;
    const ids = gathering?.ids ?? new Set();
    gathering ??= { ids, loaded: gather(ids) };
    ids.add(id);
    return (await gathering.loaded).get(id);
  };
}
