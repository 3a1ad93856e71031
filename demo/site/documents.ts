import type { Values } from '../../src/proposals/draft.ts';
import { BANNERS, type Photo } from '../photos.ts';
import { TAGS } from '../tags.ts';

export const TARGET_GROUPS = {
  Collectors: 'Own several classics, and look for rarity, provenance and matching numbers.',
  'First-time buyers': 'Want a first classic that is affordable and easy to keep running.',
  Restorers: 'Look for complete projects to work on themselves.',
};

interface DemoDocument {
  className: 'page' | 'snippet' | 'email';
  values: Values;
  variants?: Partial<Record<keyof typeof TARGET_GROUPS, Values>>;
}

interface Ids {
  /** A published car of this model. */
  car(model: string): number;
  photo(photo: Photo): number;
}

/** The gaps are meant: some pages lack a description, and the home page has no headline for collectors. */
export const makeDocuments = ({ car, photo }: Ids): DemoDocument[] => [
  {
    className: 'page',
    values: {
      key: 'home',
      template: 'home-page',
      title: 'Home',
      navigationName: 'Home',
      description: 'Classic cars from Europe, America and Japan, each inspected in our own workshop.',
      input_headline: 'Classics made to be driven',
      textarea_intro: 'Every car is inspected in our own workshop, and described as it is.',
      image_hero: photo(BANNERS.coast),
      input_featuredTitle: 'In the showroom',
      relations_featured: ['E-Type', '911', 'T1 Samba'].map(car),
      wysiwyg_body:
        '<h2>Come and drive one</h2><p>A photograph says little about a gearbox. Tell us which car you have in mind, and it will be warm when you arrive.</p>',
    },
    variants: {
      Collectors: { relations_featured: ['300 SL', 'DB5', 'Miura P400'].map(car) },
      'First-time buyers': {
        input_headline: 'Your first classic is waiting',
        input_featuredTitle: 'Easy to own',
        relations_featured: ['Beetle', '500 D', 'Spitfire'].map(car),
      },
    },
  },
  {
    className: 'page',
    values: {
      key: 'cars',
      template: 'car-listing',
      title: 'Our cars',
      navigationName: 'Cars',
      description: 'The latest arrivals in our stock of classic cars.',
      input_headline: 'Find your classic',
      textarea_intro: 'From city cars to grand tourers, the latest arrivals first.',
      image_hero: photo(BANNERS.mountains),
    },
    variants: { 'First-time buyers': { input_headline: 'Classics within reach', numeric_budget: 25_000 } },
  },
  {
    className: 'page',
    values: {
      folder: '/cars',
      key: 'open-top',
      template: 'car-listing',
      title: 'Open-top cars',
      navigationName: 'Open top',
      input_headline: 'Nothing above but sky',
      textarea_intro: 'Roadsters and convertibles for the long way home.',
      image_hero: photo(BANNERS.coast),
      checkbox_openOnly: true,
    },
  },
  {
    className: 'page',
    values: {
      key: 'workshop',
      template: 'article',
      title: 'The workshop',
      navigationName: 'Workshop',
      input_headline: 'We know every bolt',
      textarea_intro: 'Four mechanics, one trimmer and no hurry.',
      image_hero: photo(BANNERS.mountains),
      wysiwyg_body:
        '<p>Each car spends a day on the lift before it gets a price. We then give it one of four grades:</p><ul><li><strong>Concours:</strong> fit to be judged.</li><li><strong>Restored:</strong> ready for a long tour.</li><li><strong>Used:</strong> sound, with honest signs of age.</li><li><strong>Project:</strong> complete, but in need of everything.</li></ul>',
    },
    variants: { Restorers: { textarea_intro: 'Rent a lift by the day. Advice and coffee are free.' } },
  },
  {
    className: 'page',
    values: {
      key: 'spring-tour',
      template: 'article',
      title: 'Spring tour',
      published: false,
      tags: [TAGS.springTour],
      input_headline: 'Three days in Tuscany',
      textarea_intro: 'Bring your own classic, or borrow one of ours.',
      image_hero: photo(BANNERS.hills),
      date_day: '2027-04-23',
      wysiwyg_body:
        '<p>We leave Lucca on Friday and reach Siena on Sunday, by the smallest roads we could find. A mechanic follows with a van full of spares.</p>',
      input_featuredTitle: 'Cars to borrow',
      relations_featured: ['Giulietta Spider', '190 SL', '914'].map(car),
    },
  },
  {
    className: 'snippet',
    values: {
      folder: '/snippets',
      key: 'car-of-the-month',
      template: 'car-feature',
      title: 'Car of the month',
      input_headline: 'Car of the month',
      relation_car: car('Giulia Sprint GT'),
    },
    variants: { Collectors: { relation_car: car('250 GT Lusso') } },
  },
  {
    className: 'email',
    values: {
      folder: '/emails',
      key: 'spring-newsletter',
      template: 'newsletter',
      title: 'Spring newsletter',
      subject: 'Two cars for the first warm weekend',
      from: 'showroom@example.com',
      tags: [TAGS.springTour],
      image_hero: photo(BANNERS.hills),
      input_headline: 'The salt is off the roads',
      wysiwyg_body: '<p>Our spring tour takes us to Tuscany this year. These two would love to come along.</p>',
      relations_featured: ['XK120', '280 SL'].map(car),
    },
    variants: { Collectors: { input_headline: 'A first look, before anyone else' } },
  },
];
