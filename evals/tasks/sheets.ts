import { repricing } from '../judge-changes.ts';
import type { Item, Snapshot } from '../snapshot.ts';
import type { Task } from '../task.ts';

const agent = 'data-management';

const appraised = (demo: Snapshot): Item[] =>
  demo.all('Car', ({ condition, price }) => condition === 'restored' && price !== undefined);
const appraisal = (price: number): number => price + 1_250.5;

const NEW_MAKERS = [
  { name: 'Facel Vega', country: 'France', city: 'Paris', founded: 1939 },
  { name: 'Jensen', country: 'United Kingdom', city: 'West Bromwich', founded: 1934 },
  { name: 'Borgward', country: 'Germany', city: 'Bremen', founded: 1919 },
];

export const SHEETS: Task[] = [
  {
    name: 'sheet-prices',
    agent,
    request: 'Our German appraiser sent new prices. Update the prices of our cars from this file, and nothing else.',
    sheet: (demo) =>
      [
        'Bestandsnummer;Fahrzeug;Neuer Preis',
        ...appraised(demo).map(({ title, values }) => {
          const price = appraisal(Number(values.price)).toLocaleString('de-DE', { minimumFractionDigits: 2 });
          return `${values.stock_number};${title.toUpperCase()};${price}`;
        }),
      ].join('\n'),
    changes: (demo) => repricing(appraised(demo), appraisal),
  },
  {
    name: 'sheet-new',
    agent,
    request: 'Add the manufacturers in this file that we do not have yet. Leave the others as they are.',
    sheet(demo) {
      const known = demo.all('Manufacturer').map(({ values }) => ({ ...values, city: 'Unknown' }));
      const makers: Item['values'][] = [...known, ...NEW_MAKERS];
      const rows = makers.map(({ name, country, city, founded }) => [name, country, city, founded].join());
      return ['Marque,Nation,Seat,Since', ...rows.sort()].join('\n');
    },
    changes: () => NEW_MAKERS.map((values) => ({ className: 'Manufacturer', values })),
  },
];
