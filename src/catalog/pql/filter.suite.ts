import fc from 'fast-check';
import { expect, it } from 'vitest';
import { settingOf } from '../../../test/suite-setting.ts';
import { parseFilter } from './parse-filter.ts';

const word = fc.string({ unit: fc.constantFrom(...'aAéÉ%_*?"\\[😀'), minLength: 1, maxLength: 2 });
const amount = fc.constantFrom(-1, 0, 0.1, 0.1 + 0.2, 2, 1e21);
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const quoted = (value) => (typeof value === 'string' ? `"${value.replace(/["\\]/g, '\\$&')}"` : String(value));

/** Each generated filter is its source and, written apart from the catalogue, a function that says what it means. */
function filters(Maker, makerOf, color) {
  const reach = {
    'name.en': (car) => [car.name?.en],
    name: (car) => Object.values(car.name ?? {}),
    colors: (car) => car.colors ?? [],
    [`maker:${Maker}.name`]: (car) => [makerOf(car.maker)?.name],
    [`rivals:${Maker}.name`]: (car) => (car.rivals ?? []).map((id) => makerOf(id).name),
    price: (car) => [car.price],
    sold: (car) => [car.sold],
  };
  const held = (path, car) => reach[path](car).filter((value) => value !== undefined);
  const equals = (path, car, value) => (value === null ? !held(path, car).length : held(path, car).includes(value));
  const textPath = fc.constantFrom(...Object.keys(reach).slice(0, 5));
  const negatable = (arbitrary) =>
    fc.tuple(arbitrary, fc.boolean()).map(([[yes, no, test], plain]) => ({
      source: plain ? yes : no,
      test: (car) => test(car) === plain,
    }));
  const equality = (paths, values) =>
    fc.tuple(paths, fc.array(fc.option(values), { minLength: 1, maxLength: 3 })).map(([path, list]) => {
      const [yes, no, right] =
        list.length > 1 ? ['in', 'NOT IN', `(${list.map(quoted)})`] : ['=', '!=', quoted(list[0])];
      return [
        `${path} ${yes} ${right}`,
        `${path} ${no} ${right}`,
        (car) => list.some((value) => equals(path, car, value)),
      ];
    });
  const literalPart = word.map((text) => [text.replace(/["\\*?]/g, '\\$&'), text.replace(/[\\*?[]/g, '\\$&')]);
  const parts = fc.array(fc.oneof(fc.constantFrom(['*', '.*'], ['?', '.']), literalPart), { maxLength: 3 });
  const like = fc.tuple(textPath, parts).map(([path, pattern]) => {
    const [written, meant] = [0, 1].map((side) => pattern.map((part) => part[side]).join(''));
    const test = (car) => held(path, car).some((text) => new RegExp(`^${meant}$`, 'iu').test(text));
    return [`${path} LIKE "${written}"`, `${path} not like "${written}"`, test];
  });
  const orders = { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b };
  const order = fc.tuple(fc.constantFrom(...Object.keys(orders)), amount).map(([sign, value]) => {
    const test = (car) => held('price', car).some((price) => orders[sign](price, value));
    return [`price ${sign} ${value}`, `NOT price${sign}${value}`, test];
  });
  const comparison = negatable(
    fc.oneof(
      equality(textPath, word),
      equality(fc.constant('colors'), color),
      equality(fc.constant('price'), amount),
      equality(fc.constant('sold'), fc.boolean()),
      like,
      order,
    ),
  );
  return fc.letrec((tie) => ({
    filter: fc
      .array(fc.array(tie('operand'), { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 2 })
      .map((any) => ({
        source: any.map((all) => all.map(({ source }) => source).join(' and ')).join(' OR '),
        test: (car) => any.some((all) => all.every(({ test }) => test(car))),
      })),
    operand: fc.oneof(
      { maxDepth: 2 },
      comparison,
      negatable(tie('filter').map(({ source, test }) => [`(${source})`, `NOT (${source})`, test])),
    ),
  })).filter;
}

export function filterSuite(fixture) {
  const { Car, Maker, newObject, write } = settingOf(fixture);
  const color = fixture.colors ? fc.constantFrom(...fixture.colors) : word;
  it('matches what an independent evaluation of any filter matches', async () => {
    const catalog = await fixture.open();
    const add = (className, all) =>
      write(catalog, (writer) =>
        writer.createElements(all.map((data, index) => newObject(className, `k${index}`, data))),
      );
    const makers = fc.sample(some({ name: word }), { seed: 1, numRuns: 12 });
    const makerIds = await add('Maker', makers);
    const members = (member) => fc.uniqueArray(member, { minLength: 1, maxLength: 3 });
    const maker = fc.constantFrom(...makerIds);
    const name = some({ en: word, de: word }).filter((names) => Object.keys(names).length);
    const car = some({
      name,
      colors: members(color),
      price: amount,
      sold: fc.boolean(),
      maker,
      rivals: members(maker),
    });
    const cars = fc.sample(car, { seed: 2, numRuns: 120 });
    const carIds = await add('Car', cars);

    const agrees = async ({ source, test }) => {
      const found = [];
      for await (const ids of catalog.findIds({ className: Car, filter: parseFilter(source) })) found.push(...ids);
      expect(found, source).toEqual(carIds.filter((_, index) => test(cars[index])));
    };
    const anyFilter = filters(Maker, (id) => makers[makerIds.indexOf(id)], color);
    await fc.assert(fc.asyncProperty(anyFilter, agrees), { seed: 3, numRuns: 400 });
  });
}
