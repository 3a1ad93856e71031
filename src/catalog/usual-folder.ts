import type { CatalogReader } from './catalog.ts';

const NEARLY_ALL = 0.9;

/**
 * Where a new object of a class belongs: the deepest folder that holds nearly all of them, so `/Cars` and not the
 * largest marque's. Failing that, the fullest at the top. A class with no objects has none.
 */
export async function usualFolder(
  catalog: Pick<CatalogReader, 'folders'>,
  className: string,
): Promise<string | undefined> {
  let below = (await catalog.folders(className)).map(({ path, objectCount }) => ({
    steps: path.split('/').filter(Boolean),
    objectCount,
  }));
  const total = below.reduce((sum, { objectCount }) => sum + objectCount, 0);
  if (!total) return undefined;
  for (const taken: string[] = []; ; ) {
    const counts = new Map<string | undefined, number>();
    for (const { steps, objectCount } of below) {
      counts.set(steps[taken.length], (counts.get(steps[taken.length]) ?? 0) + objectCount);
    }
    const [step, most] = [...counts].reduce((best, next) => (next[1] > best[1] ? next : best));
    if (!step || (taken.length && most < total * NEARLY_ALL)) return `/${taken.join('/')}`;
    below = below.filter(({ steps }) => steps[taken.length] === step);
    taken.push(step);
  }
}
