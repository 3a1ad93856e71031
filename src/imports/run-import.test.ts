import { describe, expect, it } from 'vitest';
import { LOCAL_USER } from '../access/user.ts';
import { PAGE, setUp } from './importer.suite.ts';

it('puts a new object where its class has the others, unless its row says where', async () => {
  const { load, objects } = await setUp();
  await load('sku,system:folder\n1,/Shop/Nuts\n2,/Shop/Bolts\n');
  await load('sku,system:folder\n1,\n3,\n4,/Old\n');
  expect((await objects()).map(({ path }) => path)).toEqual(['/Shop/Nuts/1', '/Shop/Bolts/2', '/Shop/3', '/Old/4']);
});

describe('a new class', () => {
  it('gets types, labels and units from the columns, and no limits', async () => {
    const { load, data } = await setUp();
    const { definition } = await load(
      'sku,name_en,Name (DE),price_eur,Net weight (kg),in_stock,first_sold,colors,story,care,discount\n' +
        '1,Nut | M4,,1.5,2,yes,2024-03-15,red|white,<p>Hi</p>,"Dry\nit",5%\n',
      { className: 'Part' },
    );
    expect(definition).toEqual({
      name: 'Part',
      label: 'Part',
      pluralLabel: 'Parts',
      titleField: 'name',
      fields: [
        { name: 'sku', label: 'SKU', type: 'text' },
        { name: 'name', label: 'Name', type: 'text', localized: true },
        { name: 'price_eur', label: 'Price', type: 'number', unit: '€' },
        { name: 'net_weight_kg', label: 'Net weight (kg)', type: 'number', unit: 'kg' },
        { name: 'in_stock', label: 'In stock', type: 'checkbox' },
        { name: 'first_sold', label: 'First sold', type: 'date' },
        { name: 'colors', label: 'Colors', type: 'list' },
        { name: 'story', label: 'Story', type: 'richText' },
        { name: 'care', label: 'Care', type: 'longText' },
        { name: 'discount', label: 'Discount', type: 'number', unit: '%' },
      ],
    });
    expect((await data())[0]).toMatchObject({ name: { en: 'Nut | M4' }, colors: ['red', 'white'], discount: 5 });
  });

  it('keeps identifiers as text, and reports one that a spreadsheet has shortened', async () => {
    const { load, data } = await setUp();
    await expect(load('sku,ean\n1,4.00638E+12\n')).rejects.toThrow(/Row 2, column "ean": .*4\.00638E\+12/);
    await expect(load('sku;article\n1;4,00638E+12\n')).rejects.toThrow(/Row 2, column "article"/);
    await load('sku,zip,bin,lot,country\n0017,10115,007,12345678901234567890,NO\n17,80331,12,1,NO\n');
    expect(await data()).toEqual([
      { sku: '0017', zip: '10115', bin: '007', lot: '12345678901234567890', country: 'NO' },
      { sku: '17', zip: '80331', bin: '12', lot: '1', country: 'NO' },
    ]);
  });

  it('says which cell made a column of numbers text', async () => {
    const { notes } = await (await setUp()).load('sku,price\n1,2\n2,3\n3,ask\n');
    expect(notes).toEqual(['Column "price" is text, because "ask" in row 4 is not a number.']);
  });

  it('keeps a column named like a system field under another name, unless it is mapped to that field', async () => {
    const { load, objects } = await setUp();
    const { notes } = await load('sku,ID,published,folder\nA,7,yes,x\n', { mapping: { published: 'published' } });
    expect(notes).toContain('Column "ID" is kept as source_id, since id is a system field.');
    const kept = { sku: 'A', source_id: '7', source_folder: 'x' };
    expect(await objects()).toMatchObject([{ path: '/Part/A', published: true, data: kept }]);
  });

  it('takes any header, and finds the same fields again the second time', async () => {
    const { load, data } = await setUp();
    const text =
      'sku,__proto__,constructor,价格,,2nd size,tags,Price (€),Price ($),note,note_de\nA,a,b,c,d,e,f,1,2,g,h\n';
    await load(text);
    expect(await data()).toEqual([
      {
        ...{ sku: 'A', proto: 'a', constructor: 'b', column_4: 'c', column_5: 'd', field_2nd_size: 'e' },
        ...{ source_tags: 'f', price_eur: 1, price_usd: 2, note: { en: 'g', de: 'h' } },
      },
    ]);
    expect(await load(text)).toMatchObject({ created: 0, updated: 0, unchanged: 1, proposalId: null });
  });

  it('refuses two columns for one field until one is mapped away', async () => {
    const { load, data } = await setUp();
    await expect(load('sku,size,Size\nA,1,2\n')).rejects.toMatchObject({
      message: expect.stringMatching(/would both fill size/),
      details: { option: 'mapping', choices: [{ value: 'Size' }] },
    });
    await load('sku,size,size\nA,1,2\n', { mapping: { 'Column 3': 'depth' } });
    expect(await data()).toEqual([{ sku: 'A', size: 1, depth: 2 }]);
  });

  it('is removed again by undo', async () => {
    const { load, proposals, catalog } = await setUp();
    await proposals.undo(LOCAL_USER, (await load('sku\nA\n')).proposalId);
    expect(await catalog.classes()).toEqual([]);
  });
});

describe('numbers and dates', () => {
  it('are read in the format that each column shows', async () => {
    const { load, data } = await setUp();
    await load('sku;a;b;c;d;e\n1;2,4;1,250;01/02/2024;01/02/2024;01.02.2024\n2;1.355;0.5;13/02/2024;02/13/2024;\n');
    expect(await data()).toEqual([
      { sku: '1', a: 2.4, b: 1250, c: '2024-02-01', d: '2024-01-02', e: '2024-02-01' },
      { sku: '2', a: 1355, b: 0.5, c: '2024-02-13', d: '2024-02-13' },
    ]);
  });

  it.each([
    ['sku,a\n1,5\n2,"1,234"\n', /Row 3, column "a": "1,234"/, { decimal: 'comma' }, 1.234],
    ['sku;a\n1;1.250\n', /Row 2, column "a": "1.250"/, { decimal: 'comma' }, 1250],
    ['sku,a,b\n1,1.250,"2,5"\n', /"1.250"/, { decimal: 'point' }, 1.25],
    ['sku,a\n1,01/02/2024\n', /Row 2, column "a": "01\/02\/2024"/, { dateOrder: 'mdy' }, '2024-01-02'],
  ])('stop the import where they are ambiguous, until an option settles it: %j', async (text, error, option, value) => {
    const { load, data } = await setUp();
    await expect(load(text)).rejects.toMatchObject({
      message: expect.stringMatching(error),
      details: { option: Object.keys(option)[0] },
    });
    await load(text, option);
    expect((await data()).at(-1).a).toBe(value);
  });

  it('take a point in a plain comma-separated file for a decimal point, and say so', async () => {
    const { load, data } = await setUp();
    expect((await load('sku,a\n1,1.250\n')).notes).toEqual(['In column "a", "1.250" is read as 1.25, not as 1250.']);
    expect(await data()).toEqual([{ sku: '1', a: 1.25 }]);
  });

  it('are refused where one cell goes against its column', async () => {
    await expect((await setUp()).load('sku;a\n1;2,4\n2;3,5\n3;1.5\n')).rejects.toThrow(/Row 4.*decimal comma.*"1.5"/);
  });
});

describe('an existing class', () => {
  const maker = { name: 'Maker', label: 'Maker', pluralLabel: 'Makers', fields: [] };
  const fields = [
    { name: 'sku', label: 'SKU', type: 'text' },
    { name: 'name', label: 'Name', type: 'text', localized: true },
    { name: 'price', label: 'List price', type: 'number', unit: '€', min: 0 },
    { name: 'length', label: 'Length', type: 'select', options: ['1,2 m', 'A|B'] },
    { name: 'colors', label: 'Colors', type: 'list', options: ['Red', 'Off, white'] },
    { name: 'serial', label: 'Serial', type: 'text', unique: true },
    { name: 'maker', label: 'Maker', type: 'relation', className: 'Maker' },
    { name: 'sellers', label: 'Sellers', type: 'relations', className: 'Maker' },
  ];
  const part = { name: 'Part', label: 'Part', pluralLabel: 'Parts', fields };

  it('is updated by key, and keeps what blank cells and missing columns do not name', async () => {
    const { load, data } = await setUp(part);
    await load('sku,name,price\nA,Nut,1\nB,Bolt,2\n');
    const result = await load('SKU,NAME (de),list  PRICE\nA,Mutter,\nB,,2 €\nC,,3\n');
    expect(result).toMatchObject({ created: 1, updated: 1, unchanged: 1 });
    expect((await data())[0]).toEqual({ sku: 'A', name: { en: 'Nut', de: 'Mutter' }, price: 1 });
  });

  it('splits only lists, and matches options in any case', async () => {
    const { load, data } = await setUp(part);
    await load('sku;length;colors\nA;1,2 M;red | OFF, white\nB;a|b;\n');
    expect(await data()).toEqual([
      { sku: 'A', length: '1,2 m', colors: ['Red', 'Off, white'] },
      { sku: 'B', length: 'A|B' },
    ]);
  });

  it('finds related objects by key or path, and asks for the path where folders share a key', async () => {
    const { load, data, objects, catalog } = await setUp(part, maker);
    const made = (key, folder) => ({ className: 'Maker', key, folder, published: false, data: {} });
    const [acme, north, south] = await catalog.apply((writer) =>
      writer.createElements([made('acme', '/'), made('twin', '/North'), made('twin', '/South')]),
    );
    await expect(load('sku,maker\nA,twin\nB,none\n')).rejects.toThrow(/Row 2.*several folders.*\n.*Row 3.*no Maker/);
    await load('sku,maker,sellers\nA,acme,/South/twin|acme\n');
    expect(await data()).toEqual([{ sku: 'A', maker: acme, sellers: [south, acme] }]);

    const mapping = { in: 'folder', live: 'published' };
    await load('sku,in,live\ntwin,North,x\n', { className: 'Maker', mapping });
    expect((await objects('Maker')).filter((one) => one.published).map((one) => one.id)).toEqual([north]);
  });

  it('refuses an unknown column with the nearest field, until it is left out', async () => {
    const { load } = await setUp(part);
    await expect(load('sku,colour\nA,Red\n')).rejects.toThrow(/"colour": Did you mean `colors`\?/);
    expect(await load('sku,colour\nA,Red\n', { mapping: { colour: '' } })).toMatchObject({ created: 1 });
  });

  it.each([false, true])('names each bad row by row and column, and writes nothing (dry run: %s)', async (dryRun) => {
    const { load, data } = await setUp(part);
    const text = 'sku,price,serial\nA,1,s\nB,cheap,\nA,2,\n,3,\nC,-1,\nD,$4,\nE,5,s\nF,6,t,7\nG,#N/A,\n';
    const { message } = await load(text, { dryRun }).catch((error) => error);
    expect(message.match(/Row \d+(, column "\w+")?(?=:)/g)).toEqual([
      ...['Row 3, column "price"', 'Row 4, column "sku"', 'Row 5, column "sku"', 'Row 6, column "price"'],
      ...['Row 7, column "price"', 'Row 8, column "serial"', 'Row 9', 'Row 10, column "price"'],
    ]);
    expect(await data()).toEqual([]);
  });
});

it.each([
  ['Total,,5', ['A', 'B'], ['Row 4 ("Total 5") is left out as a footer.']],
  ['\nPrices without tax', ['A', 'B'], ['Row 5 ("Prices without tax") is left out as a footer.']],
  ['Total,Oil,5', ['A', 'B', 'Total'], []],
])('tells a footer from a last row of data: %j', async (last, keys, notes) => {
  const { load, objects } = await setUp();
  expect((await load(`sku,name,price\nA,Nut,2\nB,Bolt,3\n${last}\n`)).notes).toEqual(notes);
  expect((await objects()).map(({ key }) => key)).toEqual(keys);
});

it('lists the first problems, counts the rest, and does not create the class', async () => {
  const { load, catalog } = await setUp();
  await expect(load(`sku\n${'A\n'.repeat(1201)}`)).rejects.toThrow(/1,200 problems[\s\S]*And 1,180 more problems/);
  expect(await catalog.classes()).toEqual([]);
});

it('counts in a dry run what the import then does, and stores nothing', async () => {
  const { load, catalog, proposals } = await setUp();
  expect(await load('sku,a\nA,1\nB,2\n', { dryRun: true })).toMatchObject({ created: 2, proposalId: null });
  expect([await catalog.classes(), (await proposals.list(LOCAL_USER, {}, PAGE)).total]).toEqual([[], 0]);
  await load('sku,a\nA,1\nB,2\n');
  for (const dryRun of [true, false]) {
    expect(await load('sku,a\nA,1\nB,3\nC,4\n', { dryRun })).toMatchObject({ created: 1, updated: 1, unchanged: 1 });
  }
});
