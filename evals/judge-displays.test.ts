import { expect, test } from 'vitest';
import { figures } from './judge-displays.ts';

const judge = (cell) => figures(new Map([['used', 1_068_795.5]]))([{ rows: [['Used', 66, cell]] }]);

test.each([1068795.5, 1068796, '1,068,795.50 €', '€1,068,796', '1.068.795,5', '1 068 795 €', '1’068’796'])(
  'a table may give a figure as %s',
  (cell) => expect(judge(cell)).toBeUndefined(),
);

test.each([1068797, '1,068.80', 'about a million', null])('%s is not that figure', (cell) => {
  expect(judge(cell)).toBe('The table lacks 1068796 for used.');
});
