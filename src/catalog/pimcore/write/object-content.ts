import { z } from 'zod';
import type { Slot, StoredClass } from '../schema/stored-class.ts';
import type { Content } from './content.ts';
import { type Detail, partAt, refuse } from './detail.ts';

const LOCALIZED = 'localizedfields';
const Origin = z.object({ objectId: z.int(), inherited: z.boolean() });

/** The types that Steward only shows, but that Pimcore takes back in the form in which it gives them. */
const ECHOED = new Set([
  'quantityValue',
  'inputQuantityValue',
  'geopoint',
  'multiselect',
  'manyToOneRelation',
  'manyToManyRelation',
  'manyToManyObjectRelation',
]);

function stepsTo({ brick, name, language }: Slot): string[] {
  return [...(brick ? [brick.container, brick.key] : []), ...(language ? [LOCALIZED, name, language] : [name])];
}

function setAt(whole: Record<string, unknown>, [step = '', ...rest]: readonly string[], value: unknown): void {
  whole[step] = rest.length ? (whole[step] ?? {}) : value;
  if (rest.length) setAt(whole[step] as Record<string, unknown>, rest, value);
}

const namesIn = (part: unknown): string[] => (part instanceof Object ? Object.keys(part) : []);

export function objectContent(detail: Detail, { slots }: StoredClass): Content {
  const held = (steps: string[]): unknown => partAt(detail.objectData, steps);
  const originOf = (steps: string[]) => Origin.safeParse(partAt(detail.inheritanceData, ['metaData', ...steps])).data;

  /** What leaves one value of a brick as it is, though the whole brick is written. */
  function unchanged(steps: string[]): unknown {
    const [container, key, name = '', translated = name] = steps;
    const value = held(steps);
    const origin = originOf(steps);
    if (origin?.inherited || value === null || (value instanceof Object && !namesIn(value).length)) return null;
    const slot = [...slots.values()].find(
      (one) => one.name === translated && one.brick?.container === container && one.brick?.key === key,
    );
    if (slot?.type === 'calculatedValue') return null;
    const cannot = (why: string): never =>
      refuse(`Pimcore writes the brick ${key} only as a whole, and ${why}. Change it in Studio.`);
    if (detail.allowInheritance && !origin) cannot(`does not say whether its ${translated} is inherited`);
    const isSafe = !(value instanceof Object) || slot?.codec.encode || ECHOED.has(slot?.type ?? '');
    return isSafe ? value : cannot(`Steward cannot write its ${translated} back safely`);
  }

  function placesIn(brick: string[]): string[][] {
    const localized = [...brick, LOCALIZED];
    const plain = namesIn(held(brick)).flatMap((name) => (name === LOCALIZED ? [] : [[...brick, name]]));
    const translated = namesIn(held(localized)).flatMap((name) =>
      namesIn(held([...localized, name])).map((language) => [...localized, name, language]),
    );
    return [...plain, ...translated];
  }

  return {
    held: (slot) => held(stepsTo(slot)),
    ancestor(slot) {
      const origin = originOf(stepsTo(slot));
      return origin?.inherited ? origin.objectId : undefined;
    },
    request(changes) {
      if (!changes.size) return {};
      const editableData = {};
      for (const [slot, value] of changes) setAt(editableData, stepsTo(slot), value);
      const bricks = [...changes.keys()].flatMap(({ brick }) => (brick ? [[brick.container, brick.key]] : []));
      for (const steps of bricks.flatMap(placesIn)) {
        if (partAt(editableData, steps) === undefined) setAt(editableData, steps, unchanged(steps));
      }
      return { editableData };
    },
  };
}
