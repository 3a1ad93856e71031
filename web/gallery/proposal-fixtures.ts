import type { CatalogElement, Value } from '../../src/protocol/elements.ts';
import type { Change, LeftOutRow, Proposal } from '../../src/protocol/proposals.ts';
import { LAMPS, PHOTOS, WHEN } from './catalogue-fixtures.ts';

export interface ProposalFixture {
  proposal: Proposal;
  changes: Change[];
  leftOut: LeftOutRow[];
}

export function change(
  lamp: CatalogElement,
  field: string | null,
  before: Value | null,
  after: Change['after'],
): Change {
  const { elementType, id, className, path, title } = lamp;
  const element = { elementType, elementId: id, className, ref: path, title };
  const plain = {
    included: true,
    edited: null,
    outcome: null,
    note: null,
    warning: null,
    carriedOver: false,
    conflict: null,
  };
  return { id: `${id}.${field}`, op: field ? 'set' : 'create', field, before, after, ...element, ...plain };
}

export function fixture(
  id: string,
  changes: Change[],
  facts: Partial<Proposal>,
  leftOut: LeftOutRow[] = [],
): ProposalFixture {
  const amount = (test: (change: Change) => unknown): number => changes.filter(test).length;
  const proposal: Proposal = {
    id,
    kind: 'data-object',
    status: 'pending',
    revision: 1,
    ownerId: 'local',
    owner: 'local',
    reviewer: null,
    resolvedBy: null,
    source: 'agent',
    chatId: 'gallery',
    agentName: 'data-management',
    summary: 'Raise the lamp prices by 5%',
    rule: { className: 'Lamp', formulas: { price: 'ROUND(price * 1.05, 2)' } },
    scope: [...new Set(changes.map(({ elementType }) => elementType))].map((elementType) => {
      const own = changes.filter((each) => each.elementType === elementType);
      return { elementType, className: own[0]?.className ?? null, elements: new Set(own.map(({ ref }) => ref)).size };
    }),
    context: null,
    counts: {
      created: amount(({ op }) => op === 'create'),
      deleted: amount(({ op }) => op === 'delete'),
      excluded: amount(({ included }) => !included),
      edited: amount(({ edited }) => edited),
      elements: new Set(changes.map(({ ref }) => ref)).size,
      changes: changes.length,
      leftOut: leftOut.length,
      unchanged: leftOut.length && 4,
      warnings: amount(({ warning }) => warning),
      carriedOver: amount(({ carriedOver }) => carriedOver),
      skipped: amount(({ outcome }) => outcome === 'skipped'),
      failed: amount(({ outcome }) => outcome === 'failed'),
      kept: amount(({ outcome }) => outcome === 'kept'),
    },
    replaces: null,
    replacedBy: null,
    reason: null,
    createdAt: WHEN,
    resolvedAt: null,
    undoneAt: null,
    ...facts,
  };
  return { proposal, changes, leftOut };
}

/** Every price raised. The second change can differ from the others. */
function raises(all: Partial<Change> = {}, second: Partial<Change> = {}): Change[] {
  return LAMPS.map((lamp, index) => {
    const price = Number(lamp.data.price);
    return { ...change(lamp, 'price', price, (price * 105) / 100), ...all, ...(index === 1 && second) };
  });
}

const [arc, beacon, cairn] = LAMPS as [CatalogElement, CatalogElement, CatalogElement];
const care = (cloth: string): string =>
  `Switch off and let the shade cool. ${'Never lift the lamp by its cable or its shade. '.repeat(4)}Wipe with a ${cloth} cloth.`;
const story = (link: string): string => `<p>Spun by hand from <a href="${link}">one sheet of brass</a>.</p>`;

const EVERY_TYPE: Change[] = [
  change(arc, 'care', care('damp'), care('soft, dry')),
  change(arc, 'finishes', ['brass', 'steel'], ['brass', 'copper']),
  { ...change(arc, 'price', 80, 8), warning: 'large-change' },
  change(arc, 'image', 1, 2),
  change(arc, 'gallery', [3, 4], [4, 5]),
  change(beacon, 'gallery', [6, 7, 8], [8, 6, 7]),
  change(beacon, 'name.de', null, 'Schreibtischleuchte Beacon'),
  change(beacon, 'maker', 102, 101),
  change(beacon, 'published', true, false),
  { ...change(beacon, 'launch', '2025-09-01', null), warning: 'emptied' },
  change(cairn, 'description.en', story('/brass'), story('/metals')),
  { ...change(cairn, 'description.de', '<p>Noch ohne Text</p>', '<p>Von Hand gedrückt.</p>'), carriedOver: true },
];

const LEFT_OUT = LAMPS.slice(-7).map(({ id, path, title }) => ({
  elementType: 'object' as const,
  elementId: id,
  ref: path,
  title,
  field: 'price',
  reason: 'Price is empty.',
}));

const formulas = { price: 'ROUND(price + price / 20, 2)' };
const note = 'The value was changed since.';
const refusal = 'The catalogue refused the value.';
const total = LAMPS.length;

export const PROPOSALS: ProposalFixture[] = [
  fixture('pending', raises(), {}),
  fixture(
    'with-left-out-rows',
    raises().slice(0, 40),
    { rule: { className: 'Lamp', formulas, set: { maker: 101, published: true } } },
    LEFT_OUT,
  ),
  fixture('every-field-type', EVERY_TYPE, { summary: 'Tidy up three lamps', rule: null }),
  fixture('in-conflict', raises({}, { conflict: { now: 399, missing: false } }), {}),
  fixture('applied', raises({ outcome: 'applied' }), { status: 'applied' }),
  fixture('applied-with-skipped', raises({ outcome: 'applied' }, { outcome: 'skipped', note }), { status: 'applied' }),
  fixture('rejected', raises(), { status: 'rejected', reason: 'Not before the spring catalogue.' }),
  fixture('refined', raises(), { status: 'refined', replacedBy: 'pending' }),
  fixture('undone-with-kept', raises({ outcome: 'undone' }, { outcome: 'kept', note }), { status: 'undone' }),
  fixture('applying', raises(), { status: 'applying', progress: { action: 'approve', done: 20, total } }),
  fixture('applied-in-another-form', raises({ outcome: 'applied' }, { note: 'It was stored as 120.' }), {
    status: 'applied',
  }),
  fixture('failed', raises({ outcome: 'failed', note: 'Applying had stopped before its turn.' }), {
    status: 'failed',
    reason: `0 of ${total} changes landed. The catalogue does not answer.`,
  }),
  fixture('partly-failed', raises({ outcome: 'applied' }, { outcome: 'failed', note: refusal }), {
    status: 'failed',
    reason: `${total - 1} of ${total} changes landed. ${beacon.path}, price: ${refusal}`,
  }),
  fixture('undoing', raises({ outcome: 'applied' }), {
    status: 'applied',
    progress: { action: 'undo', done: 8, total },
  }),
  fixture('undo-cut-off', raises({ outcome: 'applied' }), {
    status: 'applied',
    reason: `The undo stopped after at least 8 of ${total} changes. The catalogue does not answer. Undo again to go on.`,
  }),
  fixture(
    'imported',
    LAMPS.slice(0, 2).map((lamp) => ({ ...change(lamp, null, null, lamp), outcome: 'applied' })),
    { status: 'applied', source: 'import', chatId: null, summary: 'Import lamps.csv', rule: null },
  ),
];

const credits = PHOTOS.map((photo, index) => change(photo, 'copyright', index % 2 ? 'Unknown' : null, '© Nordlicht'));
const credited: Partial<Proposal> = {
  kind: 'asset-metadata',
  summary: 'Credit the lamp photos',
  rule: { className: 'Asset', set: { copyright: '© Nordlicht' } },
};

export const ASSET_PROPOSALS: ProposalFixture[] = [
  fixture('many-assets', credits, credited),
  fixture(
    'one-asset',
    PHOTOS.slice(0, 1).map((photo) => ({
      ...change(photo, 'alt.de', null, 'Stehleuchte aus Messing'),
      outcome: 'applied',
    })),
    { ...credited, status: 'applied', summary: 'Describe arc.jpg in German', rule: null },
  ),
];
