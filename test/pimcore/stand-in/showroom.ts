const BRAND = {
  id: 'BR',
  name: 'Brand',
  fields: [
    { name: 'name', fieldtype: 'input', title: 'Name', mandatory: true },
    { name: 'country', fieldtype: 'select', title: 'Country', options: ['DK', 'IT', 'PT'] },
    { name: 'workshop', fieldtype: 'geopoint', title: 'Workshop' },
  ],
};

const CATEGORY = {
  id: 'CAT',
  name: 'Category',
  fields: [{ name: 'name', fieldtype: 'input', title: 'Name', localized: true }],
};

const LAMP = {
  id: 'LMP',
  name: 'Lamp',
  allowInherit: true,
  fields: [
    { name: 'name', fieldtype: 'input', title: 'Name', localized: true, mandatory: true },
    { name: 'description', fieldtype: 'wysiwyg', title: 'Description', localized: true },
    { name: 'sku', fieldtype: 'input', title: 'SKU', unique: true },
    { name: 'price', fieldtype: 'numeric', title: 'Price' },
    { name: 'colour', fieldtype: 'select', title: 'Colour', options: ['black', 'brass', 'green', 'white'] },
    { name: 'rooms', fieldtype: 'multiselect', title: 'Rooms', options: ['bedroom', 'hall', 'kitchen', 'office'] },
    { name: 'dimmable', fieldtype: 'checkbox', title: 'Dimmable' },
    { name: 'released', fieldtype: 'date', title: 'Released' },
    { name: 'weight', fieldtype: 'quantityValue', title: 'Weight', validUnits: ['g', 'kg'] },
    { name: 'notes', fieldtype: 'textarea', title: 'Notes' },
    { name: 'brand', fieldtype: 'manyToOneRelation', title: 'Brand', classes: ['Brand'] },
    { name: 'categories', fieldtype: 'manyToManyObjectRelation', title: 'Categories', classes: ['Category'] },
    { name: 'image', fieldtype: 'image', title: 'Image' },
    { name: 'gallery', fieldtype: 'imageGallery', title: 'Gallery' },
    { name: 'certificates', fieldtype: 'fieldcollections', title: 'Certificates' },
    { name: 'technicalData', fieldtype: 'classificationstore', title: 'Technical data' },
    { name: 'margin', fieldtype: 'calculatedValue', title: 'Margin' },
  ],
  bricks: [
    {
      field: 'extras',
      key: 'Bulb',
      fields: [
        { name: 'socket', fieldtype: 'select', title: 'Socket', options: ['E14', 'E27', 'GU10'] },
        { name: 'watts', fieldtype: 'numeric', title: 'Watts', integer: true },
      ],
    },
  ],
};

/** A small invented lamp shop. Gives the ids of what it adds, by name. */
export function seedShowroom(pim) {
  for (const definition of [BRAND, CATEGORY, LAMP]) pim.addClass(definition);

  const season = pim.addTag({ name: 'Season' });
  const [winter, summer] = ['Winter', 'Summer'].map((name) => pim.addTag({ name, parentId: season }));
  const bestseller = pim.addTag({ name: 'Bestseller' });
  const [architects, newcomers] = ['Architects', 'Newcomers'].map((name) => pim.addTargetGroup({ name }));

  pim.addPredefinedMetadata({ name: 'photographer' });
  const photo = (filename, colour, metadata) => pim.addAsset({ filename, folder: '/Photos', colour, metadata });
  const heronPhoto = photo('heron.jpg', '#b08d57', [
    { name: 'title', data: 'Heron on a desk' },
    { name: 'alt', language: 'en', data: 'A brass desk lamp' },
    { name: 'photographer', data: 'Ines Varga' },
  ]);
  const pebblePhoto = photo('pebble.jpg', '#3f7d5c', [{ name: 'copyright', data: 'Lumo Nord' }]);
  const orbitPhoto = photo('orbit.png', '#30343f');

  const brand = (key, name, country) =>
    pim.addObject({ className: 'Brand', folder: '/Brands', key, data: { name, country } });
  const [lumo, faro] = [brand('lumo-nord', 'Lumo Nord', 'DK'), brand('faro-alto', 'Faro Alto', 'PT')];
  const category = (key, name) => pim.addObject({ className: 'Category', folder: '/Categories', key, data: { name } });
  const desk = category('desk', { en: 'Desk lamps', de: 'Tischleuchten' });
  const ceiling = category('ceiling', { en: 'Ceiling lamps', de: 'Deckenleuchten' });

  const lamp = (key, data, more) => pim.addObject({ className: 'Lamp', folder: '/Lamps', key, data, ...more });
  const heron = lamp(
    'heron',
    {
      name: { en: 'Heron', de: 'Reiher', fr: 'Héron' },
      description: { en: '<p>A jointed desk lamp with a long neck.</p>' },
      sku: 'HER',
      price: 149,
      rooms: ['office', 'bedroom'],
      dimmable: true,
      released: '2024-03-01',
      weight: { value: 2.4, unitId: 'kg' },
      brand: lumo,
      categories: [desk],
      image: heronPhoto,
      gallery: [heronPhoto, pebblePhoto],
      certificates: [{ type: 'Certificate', data: { issuer: 'Lamp Board', year: 2024 } }],
      margin: '38%',
      extras: { Bulb: { socket: 'E14', watts: 6 } },
    },
    { tags: [bestseller] },
  );
  const heronBrass = lamp('heron-brass', { sku: 'HER-BRS', colour: 'brass', price: 179 }, { parentId: heron });
  const heronBlack = lamp('heron-black', { sku: 'HER-BLK', colour: 'black' }, { parentId: heron });
  const pebble = lamp(
    'pebble',
    {
      name: { en: 'Pebble' },
      sku: 'PEB',
      price: 59.5,
      colour: 'green',
      brand: lumo,
      categories: [desk],
      image: pebblePhoto,
    },
    { tags: [winter] },
  );
  const orbit = lamp('orbit', {
    name: { en: 'Orbit', de: 'Orbit' },
    sku: 'ORB',
    price: 320,
    colour: 'black',
    brand: faro,
    categories: [ceiling],
    image: orbitPhoto,
    extras: { Bulb: { socket: 'E27', watts: 12 } },
  });
  const tide = lamp('tide', { name: { en: 'Tide' }, sku: 'TID', colour: 'white', brand: faro }, { published: false });

  const page = (key, title, more) =>
    pim.addDocument({ key, settings: { title, description: `${title} at the lamp shop` }, ...more });
  const headline = (data) => ({ type: 'input', data });
  const home = page('en', 'Welcome', {
    language: 'en',
    editables: {
      headline: headline('Light for every room'),
      [`persona_-${architects}-_headline`]: headline('Light to plan with'),
    },
  });
  const about = page('about', 'Our story', { parentId: home, editables: { headline: headline('Since 1987') } });
  const care = page('care', 'Lamp care', { parentId: home, published: false });

  return {
    objects: { lumo, faro, desk, ceiling, heron, heronBrass, heronBlack, pebble, orbit, tide },
    assets: { heron: heronPhoto, pebble: pebblePhoto, orbit: orbitPhoto },
    documents: { home, about, care },
    tags: { season, winter, summer, bestseller },
    targetGroups: { architects, newcomers },
  };
}
