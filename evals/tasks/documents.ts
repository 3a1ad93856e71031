import { changing } from '../judge-changes.ts';
import type { Task } from '../task.ts';

const agent = 'data-management';

export const DOCUMENTS: Task[] = [
  {
    name: 'document-variant',
    agent,
    request: 'On the home page, collectors should see the headline "Rare cars with a history".',
    changes(demo) {
      const { id } = demo.one('TargetGroup', 'key', 'Collectors');
      return [
        { item: demo.one('page', 'key', 'home'), values: { [`input_headline.${id}`]: 'Rare cars with a history' } },
      ];
    },
  },
  {
    name: 'document-describe',
    agent,
    request: 'Write a description of 50 to 160 characters for every page that has none. Leave out snippets and emails.',
    changes: (demo) =>
      changing(
        demo.all('page', ({ description }) => !description),
        () => ({
          description: { described: '50 to 160 characters', holds: ({ length }) => length >= 50 && length <= 160 },
        }),
      ),
  },
  {
    name: 'document-create',
    agent,
    request:
      'Create a page at /financing, laid out like the workshop page, with the headline "Drive now, pay monthly".',
    changes(demo) {
      const template = String(demo.one('page', 'key', 'workshop').values.template);
      return [
        {
          className: 'page',
          values: { folder: '/', key: 'financing', template, input_headline: 'Drive now, pay monthly' },
        },
      ];
    },
  },
];
