import { expect, it } from 'vitest';
import { usualFolder } from './usual-folder.ts';

it.each([
  [{}, undefined],
  [{ '/': 3, '/Old': 1 }, '/'],
  [{ '/Makers': 3 }, '/Makers'],
  [{ '/Cars/Fiat': 60, '/Cars/Lancia': 40 }, '/Cars'],
  [{ '/Shop/Cars/Fiat': 50, '/Shop/Cars/Lancia': 45, '/Archive': 5 }, '/Shop/Cars'],
  [{ '/Shop/Cars': 60, '/Archive/Cars': 40 }, '/Shop'],
])('among %j, a new object belongs in %s', async (counts, usual) => {
  const folders = async () => Object.entries(counts).map(([path, objectCount]) => ({ path, objectCount }));
  expect(await usualFolder({ folders }, 'Car')).toBe(usual);
});
