import { createHash } from 'node:crypto';
import { fallbackPaths, firstValue, type Member, membersOf } from '../catalog/elements.ts';
import { type FieldTarget, findFieldAcross, isRelation } from '../catalog/fields.ts';
import { plainText } from '../catalog/plain-text.ts';
import type { Schema } from '../catalog/pql/bind-comparison.ts';
import type { CatalogElement, Value } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import { count, cut } from '../protocol/text.ts';
import { checkMetric, Measure, type Metric } from './metrics.ts';

const MOST_GROUPS_OF_AN_OBJECT = 10_000;
const LONGEST_LABEL = 100;

/** One value that a group stands for. A relation is the id of its target. */
export type GroupValue = Member | { id: number } | null;

export interface Group {
  values: GroupValue[];
  count: number;
  measures: Measure[];
}

/** Sorts objects into groups, one at a time. An object is in one group for each member of a list. */
export class Grouping {
  readonly groups = new Map<string, Group>();
  readonly #targets: Map<string, Map<string, FieldTarget>>;

  /** `schema` has the classes of the objects to come. */
  constructor(
    private readonly schema: Schema,
    private readonly groupBy: readonly string[],
    private readonly metrics: readonly Metric[],
  ) {
    const paths = [...groupBy, ...metrics.map(({ path }) => path)];
    this.#targets = new Map(paths.map((path) => [path, findFieldAcross(schema.classes, path, schema.languages)]));
    for (const metric of metrics) {
      for (const target of this.#targets.get(metric.path)?.values() ?? []) checkMetric(metric, target);
    }
    if (!groupBy.length) this.#groupOf([]);
  }

  reads(path: string): boolean {
    return this.#targets.has(path);
  }

  add(object: CatalogElement): void {
    const measured = this.metrics.map(({ path }) => this.#read(object, path));
    for (const values of this.#combinations(object)) {
      const group = this.#groupOf(values);
      group.count += 1;
      for (const [index, value] of measured.entries()) {
        if (value !== null) group.measures[index]?.add(value as number | string);
      }
    }
  }

  /** The groups that an object was added to. */
  groupsOf(object: CatalogElement): Group[] {
    return this.#combinations(object).flatMap((values) => this.groups.get(keyOf(values)) ?? []);
  }

  #read(object: CatalogElement, path: string): Value | null {
    const target = this.#targets.get(path)?.get(object.className);
    return target ? firstValue(object, fallbackPaths(target, this.schema.languages)) : null;
  }

  #combinations(object: CatalogElement): GroupValue[][] {
    let combinations: GroupValue[][] = [[]];
    for (const path of this.groupBy) {
      const target = this.#targets.get(path)?.get(object.className);
      const members = target ? membersOf(this.#read(object, path)).map((member) => groupValue(member, target)) : [];
      if (combinations.length * members.length > MOST_GROUPS_OF_AN_OBJECT) {
        const most = count(MOST_GROUPS_OF_AN_OBJECT, 'group');
        throw new StewardError('too_large', `${object.path} would be in more than ${most}. Group by fewer lists.`);
      }
      combinations = combinations.flatMap((others) =>
        (members.length ? members : [null]).map((one) => [...others, one]),
      );
    }
    return combinations;
  }

  #groupOf(values: GroupValue[]): Group {
    const key = keyOf(values);
    let group = this.groups.get(key);
    if (!group) {
      const labels = values.map((value) => (typeof value === 'string' ? cut(value, LONGEST_LABEL) : value));
      group = { values: labels, count: 0, measures: this.metrics.map((metric) => new Measure(metric)) };
      this.groups.set(key, group);
    }
    return group;
  }
}

function groupValue(member: Member, { field, isSystem }: FieldTarget): GroupValue {
  if (isRelation(field)) return { id: member as number };
  if (isSystem && field.type === 'date') return String(member).slice(0, 'YYYY-MM-DD'.length);
  return field.type === 'richText' ? plainText(String(member)) : member;
}

/** Long texts are told apart by a hash, so that grouping by a description does not keep every description. */
function keyOf(values: readonly GroupValue[]): string {
  const key = JSON.stringify(values);
  return key.length > LONGEST_LABEL ? createHash('sha256').update(key).digest('base64') : key;
}
