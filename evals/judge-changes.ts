import { isDeepStrictEqual } from 'node:util';
import type { Value } from '../src/protocol/elements.ts';
import { cut } from '../src/protocol/text.ts';
import type { Item, Snapshot } from './snapshot.ts';

/** A value, or a rule for a text that the model writes freely. */
type Wanted = Value | { described: string; holds(text: string): boolean };
type WantedValues = Record<string, Wanted>;

/** A new element may also have values that are not named. */
export type ExpectedChange = { item: Item; values: WantedValues } | { className: string; values: WantedValues };

export function changing(items: readonly Item[], values: (before: Item['values']) => WantedValues): ExpectedChange[] {
  return items.map((item) => ({ item, values: values(item.values) }));
}

/** A car with no price must stay without one. */
export function repricing(cars: readonly Item[], price: (before: number) => number): ExpectedChange[] {
  const priced = cars.filter(({ values }) => values.price !== undefined);
  return changing(priced, (car) => ({ price: price(Number(car.price)) }));
}

const isRule = (wanted: Wanted | undefined): wanted is Exclude<Wanted, Value> =>
  typeof wanted === 'object' && !Array.isArray(wanted);

const shown = (value: Wanted | undefined): string =>
  isRule(value) ? value.described : cut(JSON.stringify(value) ?? 'empty', 80);

/** Where a new member goes in a list is up to the model. */
function fits(value: Value | undefined, wanted: Wanted): boolean {
  if (isRule(wanted)) return typeof value === 'string' && wanted.holds(value);
  if (Array.isArray(value) && Array.isArray(wanted)) return isDeepStrictEqual(value.toSorted(), wanted.toSorted());
  return value === wanted;
}

function faultsOf(before: Item, after: Item | undefined, wanted: WantedValues = {}): string[] {
  if (!after) return [`${before.path} was deleted.`];
  return Object.keys({ ...before.values, ...after.values, ...wanted }).flatMap((field) => {
    const [was, is, should] = [before.values[field], after.values[field], wanted[field]];
    if (should === undefined ? isDeepStrictEqual(is, was) : fits(is, should)) return [];
    const duty = should === undefined ? `have stayed ${shown(was)}` : `be ${shown(should)}`;
    return `${before.path}: ${field} is ${shown(is)}, and should ${duty}.`;
  });
}

/** Every way in which the catalogue differs from what it was with exactly the expected changes. */
export function judgeChanges(before: Snapshot, after: Snapshot, expected: readonly ExpectedChange[]): string[] {
  const identity = ({ elementType, id }: Item): string => `${elementType} ${id}`;
  const edits = new Map(expected.flatMap((change) => ('item' in change ? [[change.item, change.values]] : [])));
  const unexplained = new Map(after.items.map((item) => [identity(item), item]));
  const faults: string[] = [];

  for (const item of before.items) {
    faults.push(...faultsOf(item, unexplained.get(identity(item)), edits.get(item)));
    unexplained.delete(identity(item));
  }
  for (const { className, values } of expected.filter((change) => 'className' in change)) {
    const wanted = Object.entries(values);
    const made = [...unexplained.values()].find(
      (item) => item.className === className && wanted.every(([field, value]) => fits(item.values[field], value)),
    );
    if (made) unexplained.delete(identity(made));
    else
      faults.push(`No new ${className} has ${wanted.map(([field, value]) => `${field} ${shown(value)}`).join(', ')}.`);
  }
  for (const { path } of unexplained.values()) faults.push(`${path} was created, and is not what was asked for.`);
  if (!isDeepStrictEqual(before.classes, after.classes)) faults.push('A class was added or changed.');
  return faults;
}
