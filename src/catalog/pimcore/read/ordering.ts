import type { CatalogElement } from '../../../protocol/elements.ts';
import { fold } from '../../../protocol/text.ts';
import { fallbackPaths, firstValue, type Member, membersOf } from '../../elements.ts';
import { type FieldTarget, findFieldAcross, isRelation } from '../../fields.ts';
import type { ElementQuery } from '../../query.ts';
import { order } from '../pql/passing.ts';
import type { StoredClass } from '../schema/stored-class.ts';

const LONGEST_KEY = 200;

/** Puts matches in the order that a query asks for. It keeps only the id and the sort key of each. */
export class Ordering {
  readonly targets: ReadonlyMap<string, FieldTarget>;
  readonly #entries: { id: number; key: Member | undefined; isRelated: boolean }[] = [];

  constructor(
    private readonly query: ElementQuery,
    classes: readonly StoredClass[],
    private readonly languages: readonly string[],
  ) {
    const { sort, className } = query;
    const scope = classes.map(({ definition }) => definition).filter(({ name }) => !className || name === className);
    this.targets = sort && scope.length ? findFieldAcross(scope, sort.path, languages) : new Map();
  }

  get needsFields(): boolean {
    return [...this.targets.values()].some(({ isSystem }) => !isSystem);
  }

  /** The field paths that it reads. */
  pathsIn(className: string | undefined): string[] {
    const target = this.targets.get(className ?? '');
    return target ? fallbackPaths(target, this.languages) : [];
  }

  add(element: CatalogElement): void {
    const field = this.targets.get(element.className)?.field;
    const [value] = membersOf(firstValue(element, this.pathsIn(element.className)));
    const isRelated = field !== undefined && isRelation(field);
    this.#entries.push({ id: element.id, key: typeof value === 'string' ? keyOf(value) : value, isRelated });
  }

  /** Relations go by the titles of their targets. Numbers come before texts, and empty values last. */
  async ids(titlesOf: (ids: number[]) => Promise<Map<number, string>>): Promise<number[]> {
    const { sort, ids } = this.query;
    if (!sort && ids) {
      const found = new Set(this.#entries.map(({ id }) => id));
      return ids.filter((id) => found.delete(id));
    }
    const related = this.#entries.filter(({ isRelated, key }) => isRelated && key !== undefined);
    const titles = await titlesOf(related.map(({ key }) => Number(key)));
    for (const entry of related) {
      const title = titles.get(Number(entry.key));
      entry.key = title && keyOf(title);
    }
    const sign = sort?.descending ? -1 : 1;
    const byKey = (a: Member | undefined, b: Member | undefined): number => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (Number(typeof a === 'string') - Number(typeof b === 'string') || order(a, b));
    };
    return this.#entries.sort((a, b) => byKey(a.key, b.key) || a.id - b.id).map(({ id }) => id);
  }
}

/** A slice of a text would keep all of it alive, so this makes a copy. */
function keyOf(text: string): string {
  return [...fold(text.slice(0, LONGEST_KEY))].join('');
}
