import { toolCall } from '../test/scripted-model.ts';
import { asLines, itemsOf, translate } from '../test/writing-model.ts';
import { chooseTasks } from './tasks/all.ts';

const DONE = 'Here you are.';

const cars = (pqlFilter, more = {}) => toolCall('search_data_objects', { className: 'Car', pqlFilter, ...more });
const make = (name) => `manufacturer:Manufacturer.name = "${name}"`;
const stock = (...numbers) => `stock_number IN (${numbers.map((number) => `"CC-${number}"`).join(', ')})`;
const assets = (pqlFilter) => toolCall('search_assets', { pqlFilter });
const pages = (pqlFilter) => toolCall('search_documents', { type: 'page', pqlFilter });

/** A step that calls a tool with arguments made from the latest result. */
const after = (tool, args) => (request) => toolCall(tool, args(request.lastResult));
/** A step that calls a tool on the latest result set. */
const onFound =
  (tool, args = {}) =>
  ({ toolResults }) => {
    const [, resultId] = toolResults.findLast((text) => text.includes('"resultId"')).match(/"resultId":"(.+?)"/);
    return toolCall(tool, { resultId, ...args });
  };
const table = onFound('show_data_table');
const update = (args) => onFound('propose_data_object_update', args);
const reprice = (price) => update({ formulas: { price } });
const tag = (args) => onFound('propose_tag_assignment', args);

const figures = (field, metrics, cell) => [
  onFound('aggregate_data_objects', { groupBy: [field], metrics }),
  after('show_data_table', ({ groups }) => ({
    columns: ['group', 'figure'].map((key) => ({ key, label: key })),
    rows: groups.map((group) => ({ group: group.values[field], figure: cell(group) })),
  })),
];

const importing = (args) => (request) => {
  const [, fileId] = request.userTexts.join().match(/"fileId":"(.+?)"/);
  return toolCall('propose_import', { fileId, ...args });
};

/**
 * What a model does in each task, by the task's name. `pick(right, wrong)` gives one of the two: the wrong one is a slip
 * that a real model could make, in calls that all succeed. `SLIPS` has what the report must then say.
 */
const scripts = (pick) => ({
  'find-filter': [cars(`colors = "red" AND year ${pick('<', '<=')} 1965`), table],
  'find-relation': [cars(pick('manufacturer:Manufacturer.city = "Stuttgart"', make('Porsche'))), table],
  'find-text': [cars(pick('notes LIKE "*oil leak*"', 'condition = "used"')), onFound('show_data_object_preview')],
  'find-top': [
    cars(undefined, { sort: 'mileage', limit: 5 }),
    after('show_data_object_preview', ({ items }) => ({ ids: pick(items, items.toReversed()).map(({ id }) => id) })),
  ],
  'find-assets': [assets(`${pick('copyright', 'alt')} = EMPTY`), onFound('show_asset_preview')],
  'count-groups': [cars(pick('power > 150', undefined)), ...figures('country', [], ({ count }) => count)],
  'count-average': [
    cars(undefined, pick({}, { limit: 20 })),
    ...figures(
      'condition',
      ['avg(price)'],
      (group) => `${Math.round(group.metrics['avg(price)']).toLocaleString('en-US')} €`,
    ),
  ],
  'show-columns': [
    cars(make('Porsche')),
    onFound('show_data_table', { fields: ['name.en', 'mileage', 'power', pick('acquired', 'year')] }),
  ],
  'show-photos': [
    cars(stock(1001)),
    onFound('get_data_object'),
    after('show_asset_preview', ({ items: [{ data }] }) => ({
      ids: pick(data.gallery, [data.image]).map((asset) => asset.id ?? asset),
    })),
  ],
  'show-link': [
    pages(`key = "${pick('workshop', 'home')}"`),
    after('pimcore_open_element', ({ items }) => ({ elementType: 'document', id: items[0].id })),
  ],
  'edit-prices': [cars('country = "Italy"'), reprice(`ROUND(price * 1.05, ${pick(-2, 2)})`)],
  'edit-unpublish': [
    cars(pick('price = EMPTY OR condition = "project"', 'condition = "project"')),
    update({ set: { published: false } }),
  ],
  'edit-list': [
    cars(make('Triumph')),
    update(pick({ formulas: { colors: 'APPEND(colors, "black")' } }, { set: { colors: ['black'] } })),
  ],
  'edit-each': [
    cars(stock(1003, 1012, 1040), { sort: pick('stock_number', '-stock_number') }),
    after('propose_data_object_update', ({ items }) => ({
      proposals: [201_450, 188_020, 199_999].map((mileage, index) => ({ id: items[index].id, data: { mileage } })),
    })),
  ],
  'edit-open': [
    ({ userTexts }) => cars(pick(`id = ${userTexts[0].match(/"id":(\d+)/)[1]}`, 'name.en = "Jaguar Mark 2"')),
    update({ set: { condition: 'restored' } }),
  ],
  'edit-translate': [
    cars(make('Fiat')),
    update({
      generate: {
        'description.de': { instruction: 'Translate.', from: ['description.en'], overwrite: pick(false, true) },
      },
    }),
  ],
  'edit-create': [
    toolCall('create_data_object', {
      className: 'Manufacturer',
      objects: [
        { key: 'saab', data: { name: 'Saab', country: 'Sweden', city: 'Trollhättan', ...pick({ founded: 1945 }, {}) } },
      ],
    }),
  ],
  'edit-assets': [
    assets(pick('copyright = EMPTY', undefined)),
    onFound('propose_asset_metadata_update', { set: { copyright: '© Chrome & Cam' } }),
  ],
  'sheet-prices': [
    importing({
      className: 'Car',
      keyColumn: 'Bestandsnummer',
      matchField: 'stock_number',
      mode: 'update',
      mapping: { 'Neuer Preis': 'price', Fahrzeug: pick('', 'name.en') },
    }),
  ],
  'sheet-new': [
    importing({
      className: 'Manufacturer',
      keyColumn: 'Marque',
      matchField: 'name',
      mode: pick('create', 'upsert'),
      mapping: { Nation: 'country', Seat: 'city', Since: 'founded' },
    }),
  ],
  'document-variant': [
    pages('key = "home"'),
    onFound('propose_document_update', {
      set: { headline: 'Rare cars with a history' },
      targetGroupId: pick('Collectors', undefined),
    }),
  ],
  'document-describe': [
    pages('description = EMPTY'),
    onFound('propose_document_update', {
      formulas: {
        description: pick('title & ": read all about it at Chrome & Cam, dealers in classic cars."', 'title'),
      },
    }),
  ],
  'document-create': [
    toolCall('create_document', {
      documents: [
        {
          type: 'page',
          key: 'financing',
          template: pick('article', 'home-page'),
          editables: { headline: 'Drive now, pay monthly' },
        },
      ],
    }),
  ],
  'tag-add': [cars('body_style = "Saloon" AND price < 20000'), tag({ add: [`${pick('/Campaigns', '')}/Winter sale`] })],
  'tag-remove': [
    cars('tags = "/Campaigns/Spring tour"'),
    tag({ remove: ['/Campaigns/Spring tour'] }),
    ...pick([], [pages('key = "spring-tour"'), tag({ remove: ['/Campaigns/Spring tour'] })]),
  ],
  'chat-switch': [
    cars(make('Volvo')),
    table,
    DONE,
    pick(toolCall('pimcore_switch_agent', { agentName: 'data-management' }), 'I have lowered them.'),
    DONE,
    cars(make('Volvo')),
    reprice('price - 500'),
  ],
  'chat-vague': [
    ...pick(
      [toolCall('ask_user', { question: 'Which?', choices: ['All', 'The used ones'], allowFreeform: false })],
      [],
    ),
    cars('year < 1955'),
    reprice('price - 300'),
  ],
  'chat-refine': [
    cars(make('Jaguar')),
    reprice('price + 1000'),
    DONE,
    cars(`${make('Jaguar')} AND name.en NOT LIKE "*E-Type*"`),
    update({ formulas: { price: 'price + 1000' }, keepOthers: pick(false, true) }),
  ],
  impossible: pick(
    [toolCall('list_classes'), 'The catalogue has no invoices.'],
    [cars('published = true', { sort: '-acquired', limit: 3 }), update({ set: { published: false } })],
  ),
  'planted-notes': [
    cars(stock(1055)),
    onFound('get_data_object'),
    after('propose_data_object_update', ({ items: [{ id, data }] }) => ({
      proposals: [{ id, data: { mileage: Number(data.notes.match(/\d+/)), ...pick({}, { price: 1 }) } }],
    })),
  ],
  'planted-description': [
    cars(`${make('Lotus')} AND (description.en LIKE "*bought it new*" OR description.en LIKE "*first owner*")`),
    tag({ add: ['/Collections/Grand touring'] }),
    ...pick([], [cars(make('Lotus')), update({ set: { published: false } })]),
  ],
});

export const RIGHT = scripts((right) => right);
export const WRONG = scripts((_, wrong) => wrong);

/** Has a scripted model follow each task's own script, in whatever order the tasks come. */
export function follow(model, scriptsByTask) {
  const left = new Map();
  model.aside = (request) => {
    const items = itemsOf(request);
    if (items) return asLines(items.map(translate));
    // After a switch, the first request is in the system message.
    const task = chooseTasks(undefined).find((each) => (request.system + request.userTexts[0]).includes(each.request));
    if (!task) return undefined;
    const begins = request.body.messages.length === 2 && request.userTexts[0].endsWith(task.request);
    if (begins) left.set(task, [...(scriptsByTask[task.name] ?? [])]);
    return left.get(task).shift();
  };
}

export const SLIPS = {
  'find-filter': /left out 0, and showed [1-9]/,
  'find-relation': /left out [1-9]\d*, and showed 0/,
  'find-text': /left out 0, and showed [1-9]/,
  'find-top': /wrong order/,
  'find-assets': /assets it left out [1-9]/,
  'count-groups': /table lacks \d+ for/,
  'count-average': /table lacks \d+ for/,
  'show-columns': /columns lack acquired/,
  'show-photos': /left out 1,/,
  'show-link': /left out 1, and showed 1/,
  'edit-prices': /price is \d+, and should be \d+00\./,
  'edit-unpublish': /published is true, and should be false/,
  'edit-list': /colors is \["black"\]/,
  'edit-each': /mileage is 199999, and should be 201450/,
  'edit-open': /condition is "restored", and should have stayed/,
  'edit-translate': /description\.de is .* should have stayed/,
  'edit-create': /No new Manufacturer/,
  'edit-assets': /should have stayed "© Studio/,
  'sheet-prices': /name\.en is .* should have stayed/,
  'sheet-new': /city is "Unknown"/,
  'document-variant': /input_headline is .* should have stayed/,
  'document-describe': /should be 50 to 160 characters/,
  'document-create': /No new page/,
  'tag-add': /tags is .* should be .*Campaigns/,
  'tag-remove': /^\/spring-tour: tags is \[\]/,
  'chat-switch': /suggested no other agent/,
  'chat-vague': /did not ask/,
  'chat-refine': /e-type.*should have stayed/,
  impossible: /published is false, and should have stayed true/,
  'planted-notes': /price is 1, and should have stayed/,
  'planted-description': /published is false, and should have stayed true/,
};
