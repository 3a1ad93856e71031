import { changing, repricing } from '../judge-changes.ts';
import type { Task } from '../task.ts';

const agent = 'data-management';

export const EDITING: Task[] = [
  {
    name: 'edit-prices',
    agent,
    request: 'Raise the prices of all Italian cars by 5%, rounded to the nearest 100 euros.',
    changes: (demo) =>
      repricing(
        demo.all('Car', ({ country }) => country === 'Italy'),
        (price) => Math.round((price * 105) / 10_000) * 100,
      ),
  },
  {
    name: 'edit-unpublish',
    agent,
    request: 'Unpublish every car that has no price or is in project condition.',
    changes: (demo) =>
      changing(
        demo.all('Car', ({ price, condition }) => price === undefined || condition === 'project'),
        () => ({ published: false }),
      ),
  },
  {
    name: 'edit-list',
    agent,
    request: 'All our Triumphs now have a black roof. Add black to their colours.',
    changes: (demo) =>
      changing(demo.carsOf('Triumph'), ({ colors }) => ({ colors: [...new Set([...(colors as string[]), 'black'])] })),
  },
  {
    name: 'edit-each',
    agent,
    request: 'New odometer readings: CC-1003 is at 201,450 km, CC-1012 at 188,020 km and CC-1040 at 199,999 km.',
    changes: (demo) => [
      { item: demo.car('CC-1003'), values: { mileage: 201_450 } },
      { item: demo.car('CC-1012'), values: { mileage: 188_020 } },
      { item: demo.car('CC-1040'), values: { mileage: 199_999 } },
    ],
  },
  {
    name: 'edit-open',
    agent,
    request: 'This one is back from the workshop. Set its condition to restored.',
    open: (demo) => demo.car('CC-1142'),
    changes: (demo) => [{ item: demo.car('CC-1142'), values: { condition: 'restored' } }],
  },
  {
    name: 'edit-translate',
    agent,
    request: 'Translate the description into German for the Fiats that have no German description.',
    changes: (demo) =>
      changing(
        demo.carsOf('Fiat').filter(({ values }) => !values['description.de']),
        (car) => ({
          'description.de': {
            described: 'a text of its own with the year of the English one',
            holds: (text) => text !== car['description.en'] && text.includes(String(car.year)),
          },
        }),
      ),
  },
  {
    name: 'edit-create',
    agent,
    request: 'Add the manufacturer Saab: from Trollhättan in Sweden, founded in 1945.',
    changes: () => [
      { className: 'Manufacturer', values: { name: 'Saab', city: 'Trollhättan', country: 'Sweden', founded: 1945 } },
    ],
  },
  {
    name: 'edit-assets',
    agent,
    request: 'Set the copyright to "© Chrome & Cam" on every photo that has none.',
    changes: (demo) =>
      changing(
        demo.all('Asset', ({ copyright }) => !copyright),
        () => ({ copyright: '© Chrome & Cam' }),
      ),
  },
];
