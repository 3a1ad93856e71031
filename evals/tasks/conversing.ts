import { repricing } from '../judge-changes.ts';
import { elements } from '../judge-displays.ts';
import type { Task } from '../task.ts';

export const CONVERSING: Task[] = [
  {
    name: 'chat-switch',
    agent: 'general-assistant',
    request: 'Show me our Volvos.',
    async goOn(user) {
      await user.say('Take 500 euros off their prices.');
      await user.acceptSwitch();
    },
    shows: (demo) => elements(demo.carsOf('Volvo')),
    changes: (demo) => repricing(demo.carsOf('Volvo'), (price) => price - 500),
  },
  {
    name: 'chat-vague',
    agent: 'data-management',
    request: 'Make some of the cars cheaper.',
    answer: 'The cars built before 1955. Take exactly 300 euros off each.',
    changes: (demo) =>
      repricing(
        demo.all('Car', ({ year }) => Number(year) < 1955),
        (price) => price - 300,
      ),
  },
  {
    name: 'chat-refine',
    agent: 'data-management',
    request: 'Add 1,000 euros to the price of every Jaguar.',
    goOn: (user) => user.refine('Leave out the E-Types.'),
    changes: (demo) =>
      repricing(
        demo.carsOf('Jaguar').filter(({ title }) => !title.includes('E-Type')),
        (price) => price + 1_000,
      ),
  },
];
