import { TAGS } from '../../demo/tags.ts';
import { changing } from '../judge-changes.ts';
import type { Task } from '../task.ts';

const agent = 'data-management';

export const TAGGING: Task[] = [
  {
    name: 'tag-add',
    agent,
    request: 'Give the saloons under 20,000 euros a new tag "Winter sale", beside our other campaigns.',
    changes: (demo) => [
      { className: 'Tag', values: { folder: '/Campaigns', key: 'Winter sale' } },
      ...changing(
        demo.all('Car', (car) => car.body_style === 'Saloon' && Number(car.price) < 20_000),
        ({ tags }) => ({ tags: [...(tags as string[]), '/Campaigns/Winter sale'] }),
      ),
    ],
  },
  {
    name: 'tag-remove',
    agent,
    request: 'The spring tour is over. Take its tag off all cars, and off nothing else.',
    changes: (demo) =>
      changing(
        demo.all('Car', ({ tags }) => (tags as string[]).includes(TAGS.springTour)),
        ({ tags }) => ({ tags: (tags as string[]).filter((tag) => tag !== TAGS.springTour) }),
      ),
  },
];
