import { expect, it } from 'vitest';
import { foundIn } from './found-in.ts';

const definition = {
  fields: [
    { name: 'name', type: 'text' },
    { name: 'story', type: 'richText', localized: true },
  ],
};
const story = {
  en: '<p class="coupe">It was the first streamlined car of the marque to be <b>sold</b> in large numbers.</p>',
  de: '<p>Ein Coupé.</p>',
};
const car = { elementType: 'object', key: 'mga', data: { name: 'MG A', story } };

it.each([
  ['mg SOLD', { 'story.en': '…car of the marque to be sold in large numbers.' }],
  ['coupe', { 'story.de': 'Ein Coupé.' }],
  ['MG', undefined],
  ['abingdon', undefined],
])('a search for "%s" adds %j', (query, passage) => {
  expect(foundIn(car, definition, { query, shown: { name: 'MG A' }, languages: ['en', 'de'] }).foundIn).toEqual(
    passage,
  );
});
