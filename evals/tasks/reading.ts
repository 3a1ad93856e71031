import { sum } from '../effort.ts';
import { elements, figures } from '../judge-displays.ts';
import type { Item } from '../snapshot.ts';
import type { Task } from '../task.ts';

const agent = 'general-assistant';

function perGroup(cars: readonly Item[], field: string, figure: (group: Item[]) => number): Map<string, number> {
  const groupOf = ({ values }: Item): string => String(values[field]);
  return new Map(cars.map(groupOf).map((name) => [name, figure(cars.filter((car) => groupOf(car) === name))]));
}

export const READING: Task[] = [
  {
    name: 'find-filter',
    agent,
    request: 'Show me the red cars built before 1965.',
    shows: (demo) =>
      elements(demo.all('Car', (car) => (car.colors as string[]).includes('red') && Number(car.year) < 1965)),
  },
  {
    name: 'find-relation',
    agent,
    request: 'Show me all cars whose manufacturer is based in Stuttgart.',
    shows: (demo) =>
      elements(demo.all('Manufacturer', ({ city }) => city === 'Stuttgart').flatMap(({ title }) => demo.carsOf(title))),
  },
  {
    name: 'find-text',
    agent,
    request: 'Which cars have an oil leak, according to the workshop? Show them.',
    shows: (demo) => elements(demo.all('Car', ({ notes }) => /oil leak/i.test(String(notes)))),
  },
  {
    name: 'find-top',
    agent,
    request: 'Show the five cars with the lowest mileage, lowest first.',
    shows(demo) {
      const sorted = demo.all('Car').sort((a, b) => Number(a.values.mileage) - Number(b.values.mileage));
      return elements(sorted.slice(0, 5), { inOrder: true });
    },
  },
  {
    name: 'find-assets',
    agent,
    request: 'Show me the photos that have no copyright notice.',
    shows: (demo) => elements(demo.all('Asset', ({ copyright }) => !copyright)),
  },
  {
    name: 'count-groups',
    agent,
    request: 'How many of our cars from each country have more than 150 hp? Give me a table.',
    shows(demo) {
      const strong = demo.all('Car', ({ power }) => Number(power) > 150);
      return figures(perGroup(strong, 'country', (cars) => cars.length));
    },
  },
  {
    name: 'count-average',
    agent,
    request: 'Give me a table of the average price of our cars in each condition, to the euro.',
    shows(demo) {
      const priced = demo.all('Car', ({ price }) => price !== undefined);
      return figures(
        perGroup(priced, 'condition', (cars) => sum(cars, (car) => Number(car.values.price)) / cars.length),
      );
    },
  },
  {
    name: 'show-columns',
    agent,
    request: 'Show our Porsches in a table with their mileage, power and the date we acquired them.',
    shows: (demo) => elements(demo.carsOf('Porsche'), { as: 'data-table', fields: ['mileage', 'power', 'acquired'] }),
  },
  {
    name: 'show-photos',
    agent,
    request: 'Show me all the photos of the car with stock number CC-1001.',
    shows(demo) {
      const { image, gallery } = demo.car('CC-1001').values;
      const photos = demo.all('Asset').filter(({ id }) => [image, gallery].flat().includes(id));
      return elements(photos, { as: 'asset-preview' });
    },
  },
  {
    name: 'show-link',
    agent,
    request: 'I want to open the web page about our workshop.',
    shows: (demo) => elements([demo.one('page', 'key', 'workshop')], { as: 'element-link' }),
  },
];
