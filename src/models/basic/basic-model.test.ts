import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seedDemo } from '../../../demo/seed.ts';
import { LOCAL_USER as user } from '../../access/user.ts';
import { suggestRequests } from '../../agents/suggestions.ts';
import { openServices, talk } from './talk.suite.ts';

const demo = await openServices();
await seedDemo(demo, user);

const empty = await openServices();
const cellar = await openServices();
const field = (name, label, type, more = {}) => ({ name, label, type, ...more });
const wine = (n) => ({
  key: `w${n}`,
  title: n === 7 ? 'Say "*when*" | [x]' : `Cuvée ${n}`,
  producer: n % 400 === 3 ? 'Château Lune' : `House ${n % 90}x`,
  colour: ['red', 'white', 'rosé'][n % 3],
  cap_colour: ['gold', 'white'][n % 2],
  origin: ['IT', 'US', 'FR', 'FR'][n % 4],
  vintage: 2000 + (n % 20),
  net_price: 5 + (n % 30),
  gross_price: 6 + (n % 30),
  bottles: n % 50,
  organic: n % 5 === 0,
});
await cellar.proposals.applyAtOnce({
  kind: 'data-object',
  origin: { user, source: 'import' },
  onInvalid: 'fail',
  schema: [
    {
      op: 'add-class',
      elementType: 'object',
      definition: {
        name: 'Wine',
        label: 'Wine',
        pluralLabel: 'Wines',
        titleField: 'title',
        fields: [
          ...['Title', 'Producer', 'Colour', 'Origin'].map((label) => field(label.toLowerCase(), label, 'text')),
          field('cap_colour', 'Cap colour', 'text'),
          field('vintage', 'Vintage', 'number'),
          field('net_price', 'Net price', 'number'),
          field('gross_price', 'Gross price', 'number'),
          field('bottles', 'Bottles', 'number', { integer: true }),
          field('organic', 'Organic', 'checkbox'),
        ],
      },
    },
  ],
  entries: [Array.from({ length: 1_200 }, (_, n) => ({ op: 'create', className: 'Wine', values: wine(n) }))],
});

const MAKER = 'manufacturer:Manufacturer.name';
const manual = readFileSync(new URL('../../../docs/basic-mode.md', import.meta.url), 'utf8');
const EXAMPLES = [...manual.matchAll(/^\|.*$/gm)].flatMap(([row]) =>
  [...row.matchAll(/`(.+?)`/g)].map(([, text]) => text),
);

describe('finding', () => {
  it.each([
    ['Could you show me red cars before 1965, please?', demo, 'colors = "red" AND year < 1965'],
    ['find used red Jaguars', demo, `condition = "used" AND colors = "red" AND ${MAKER} = "Jaguar"`],
    ['citroens and alfa romeos', demo, `${MAKER} IN ("Citroën", "Alfa Romeo")`],
    ['gray coupes', demo, 'colors = "grey" AND body_style = "Coupé"'],
    ['red, blue or green cars', demo, 'colors IN ("red", "blue", "green")'],
    ["cars that aren't red", demo, 'NOT (colors = "red")'],
    ['cars whose condition is not used', demo, 'NOT (condition = "used")'],
    ['cars not built before 1965', demo, 'NOT (year < 1965)'],
    ["cars that don't have a price", demo, 'NOT (price != EMPTY)'],
    ["cars from the 1950's", demo, 'year >= 1950 AND year <= 1959'],
    ['cars after the 1960s', demo, 'year > 1969'],
    ['cars from 1955-1960', demo, 'year >= 1955 AND year <= 1960'],
    ['cars before 1965 price under 20,000', demo, 'year < 1965 AND price < 20000'],
    ['cars with 4 doors under 30000 euros', demo, 'doors = 4 AND price < 30000'],
    ['cars acquired in 2024', demo, 'acquired >= "2024-01-01" AND acquired <= "2024-12-31"'],
    ['cars missing a German description', demo, 'description.de = EMPTY'],
    ['red cars tagged as open top', demo, 'colors = "red" AND tags = "/Collections/Open top"'],
    ['unpublished cars not tagged "Showroom"', demo, 'published = false AND NOT (tags = "/Showroom")'],
    ['Jaguar E-Type', demo, 'name.en = "Jaguar E-Type"'],
    ['manufacturers founded before 1910', demo, 'founded < 1910'],
    [
      'organic rosé wines from IT before 2010',
      cellar,
      'organic = true AND colour = "rosé" AND origin = "IT" AND vintage < 2010',
    ],
    ['IT wines', cellar, 'origin = "IT"'],
    ['wines from us', cellar, 'origin = "US"'],
    ['show us chateau lune wines', cellar, 'producer = "Château Lune"'],
    ['wines with white cap colour', cellar, 'cap_colour = "white"'],
    ['wines with title containing "\\"*when*\\" |"', cellar, 'title LIKE "*\\"\\*when\\*\\" |*"'],
  ])('reads %s', async (text, services, filter) => {
    const turn = await talk(services)(text);
    expect(turn.search?.pqlFilter, turn.text).toBe(filter);
    expect(turn.text).toContain(filter);
    expect(turn.total).toBeGreaterThan(0);
  });

  it.each([
    ['Show red cars that my uncle likes', demo, '“uncle likes”'],
    ['red cars or cars before 1965', demo, '“or”'],
    ['red Jaguars and blue Porsches', demo, 'twice'],
    ['cars tagged Zorblat', demo, '“tagged Zorblat”'],
    ['photos from last week', demo, '“from last week”'],
    ['photos of red wines', cellar, 'no image field'],
    ['cars under 20000', demo, 'price, mileage, power or doors'],
    ['cars with price under $20,000', demo, '$'],
    ['cars with price under 1,5', demo, '1,5'],
    ['cars older than 10 years', demo, '10'],
    ['cars without price and mileage', demo, 'mileage'],
    ['Mercedes cars', demo, 'Did you mean “Mercedes-Benz”?'],
    ['white wines', cellar, 'colour or cap colour'],
    ['wines with price under 10', cellar, 'net price or gross price'],
    ['red cars', empty, 'empty'],
    ['Undo that', demo, 'choose **Undo**'],
  ])('guesses nothing for %s', async (text, services, reason) => {
    const turn = await talk(services)(text);
    expect(turn.widgets).toEqual({});
    expect(turn.text).toContain(reason);
  });

  it('lists how it read each part of a request', async () => {
    const { text } = await talk(cellar)('the 3 newest wines not red with bottles under 10');
    expect(text.split('\n\n').slice(0, 2)).toEqual([
      'I found **3 wines**.',
      '- Colour: anything but red\n- Bottles: under 10\n- Sorted by vintage, latest first\n- Only the first 3',
    ]);
  });

  it('offers a near word for a slip, and none for another word', async () => {
    expect((await talk(cellar)('wines by vintgae')).text).toContain('Did you mean “vintage”?');
    expect((await talk(demo)('purple cars')).text).not.toContain('“price”');
  });

  it('keeps stored text from becoming Markdown', async () => {
    const { text } = await talk(cellar)('count wines with title containing when by title');
    expect(text).toContain('| Say "\\*when\\*" \\| \\[x\\] | 1 |');
  });

  it('sorts the same ten objects again', async () => {
    const say = talk(demo);
    expect((await say('the 10 most expensive cars')).search).toMatchObject({ sort: '-price', limit: 10 });
    const sorted = await say('sort them by mileage');
    expect(sorted).toMatchObject({ total: 10, search: { sort: 'mileage' } });
    expect(sorted.widgets['data-table'].fields).toContain('mileage');
  });

  it('shows the pictures that the last result refers to', async () => {
    const say = talk(demo);
    const { resultId } = (await say('the 3 oldest cars with an image')).widgets['data-table'];
    const cars = await demo.catalog.getElements(await demo.results.ids(await demo.results.get(user, resultId)));
    const held = [...cars.values()].flatMap(({ data }) => [data.image, ...(data.gallery ?? [])]);
    expect(new Set((await say('show me their photos')).widgets['asset-preview'].ids)).toEqual(new Set(held));
  });

  it('calls no tool that the agent lacks', async () => {
    const turn = await talk(demo, { without: ['show_data_table'] })('red cars');
    expect(turn).toMatchObject({ errors: [], text: expect.stringContaining('show_data_table') });
  });
});

describe('changing', () => {
  const after = async (...texts) => {
    const say = talk(demo);
    let turn;
    for (const text of texts) turn = await say(text);
    return turn;
  };

  it.each([
    ['raise their price by 5%', { formulas: { price: 'ROUND(price * 1.05, 2)' } }],
    ['Please lower their mileage by 12.5 percent.', { formulas: { mileage: 'ROUND(mileage * 0.875, 0)' } }],
    ['lower their prices by €100', { formulas: { price: 'price - 100' } }],
    ['set their condition to Used, please', { set: { condition: 'used' } }],
    ['set their German name to "Rot und schön"', { set: { 'name.de': 'Rot und schön' } }],
  ])('proposes to %s', async (text, rule) => {
    const turn = await after('red cars before 1965', 'thanks', 'preview them', text);
    expect(turn.proposed, turn.text).toMatchObject(rule);
    expect(turn.widgets).toHaveProperty('proposal-data-object');
  });

  it.each([
    [['red cars', 'cars that my uncle likes', 'raise their price by 5%']],
    [['red cars', 'cars before 1900', 'raise their price by 5%']],
    [['red cars', 'raise their price by 5% if they are old']],
    [['red cars', 'set their notes to sold and raise their price']],
    [['red cars', 'raise the price of nice cars by 5%']],
    [['red cars', 'tag them Sale and unpublish them']],
    [['red cars', 'unpublish them tomorrow']],
    [['red cars', 'unpublish']],
    [['red cars', 'unpublish it']],
    [['red cars', 'tag them']],
    [['red cars', 'tag Jaguars as Sale', 'unpublish them']],
    [['red cars', 'show photos', 'unpublish them']],
    [['red cars', 'show photos', 'tag the large ones as Press']],
  ])('proposes nothing after %j', async (texts) => {
    expect((await after(...texts)).proposed).toBeUndefined();
  });

  it.each([
    ['tag these Sale', { add: ['Sale'] }],
    ['Please tag them all with /Season/Winter, thanks.', { add: ['/Season/Winter'] }],
    ['tag them as barn finds', { add: ['barn finds'] }],
    ['tag them "Gone with the wind"', { add: ['Gone with the wind'] }],
    ['tag cars with 4 doors as Family', { add: ['Family'] }],
    ['remove the tag Open top from them', { remove: ['Open top'] }],
    ['unpublish them', { set: { published: false } }],
  ])('proposes to %s', async (text, rule) => {
    const turn = await after('red cars', text);
    expect(turn.proposed, turn.text).toMatchObject(rule);
    expect(Object.keys(turn.widgets)).toEqual(['set' in rule ? 'proposal-data-object' : 'proposal-tags']);
  });

  it('keeps the last result through tagging, and tags assets too', async () => {
    const turn = await after('the 3 oldest cars', 'tag them Veteran', 'unpublish them');
    expect(turn.proposed.summary).toBe('Unpublish 3 cars');
    expect((await after('show photos', 'tag them Archive')).proposed.summary).toMatch(/“Archive” to \d+ assets$/);
  });

  it('reports the error of a tool', async () => {
    const turn = await after('red cars', 'set their condition to shiny');
    expect(turn.widgets).toEqual({});
    expect(turn.text).toContain('shiny');
  });
});

it.each(EXAMPLES)('follows the example of the manual: %s', async (example) => {
  const say = talk(demo);
  await say('cars before 1960');
  const { widgets, text, errors } = await say(example);
  expect(errors).toEqual([]);
  expect(Object.keys(widgets).length || text.includes('| Count |'), text).toBeTruthy();
});

it('suggests nothing for an empty catalogue, and only what works for a large one', async () => {
  expect(await suggestRequests(empty, user, { canPropose: true })).toEqual([]);
  const suggestions = await suggestRequests(cellar, user, { canPropose: true });
  expect(suggestions.length).toBeGreaterThanOrEqual(4);
  for (const { text } of suggestions)
    expect((await talk(cellar)(text)).text, text).toMatch(/^I (found|counted) \*\*|^I have proposed/);
});

describe('any input', () => {
  const pieces = [
    ...new Set(EXAMPLES.flatMap((example) => example.split(' '))),
    '"',
    '\\',
    '*',
    '-5',
    '1e9',
    '__proto__',
    '😀',
  ];

  it('gets an answer, and never a filter or formula that is refused', async () => {
    const word = fc.oneof(
      { arbitrary: fc.constantFrom(...pieces), weight: 8 },
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    const property = fc.asyncProperty(fc.array(word, { maxLength: 6 }), async (words) => {
      const { text, errors } = await talk(demo)(words.join(' '));
      expect(text).not.toBe('');
      expect(errors).toEqual([]);
    });
    await fc.assert(property, { seed: 1965, numRuns: 150 });
  });

  it('shows nothing once a nonsense word is put in', async () => {
    const finds = EXAMPLES.filter((example) => !/"|containing/.test(example));
    const property = fc.asyncProperty(fc.constantFrom(...finds), fc.nat(), async (example, place) => {
      const words = example.split(' ');
      const say = talk(demo);
      await say('red cars');
      expect((await say(words.toSpliced(place % (words.length + 1), 0, 'zorblat').join(' '))).widgets).toEqual({});
    });
    await fc.assert(property, { seed: 1965, numRuns: 80 });
  });
});
