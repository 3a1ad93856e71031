import { type FieldTarget, findClass, findWritableField } from '../../catalog/fields.ts';
import { checkValue } from '../../catalog/values.ts';
import { whyLocked } from '../../catalog/withheld.ts';
import type { ClassDefinition } from '../../protocol/classes.ts';
import { StewardError } from '../../protocol/errors.ts';
import { sameValue } from '../../protocol/field-path.ts';
import { labelOf } from '../../protocol/labels.ts';
import { cut } from '../../protocol/text.ts';
import type { Values } from '../draft.ts';
import type { Fault, FieldValues } from '../kind.ts';

function orReason<Found>(find: () => Found): Found | string {
  try {
    return find();
  } catch (error) {
    if (error instanceof StewardError) return error.message;
    throw error;
  }
}

/** How one type treats the system fields. */
export interface SystemValues {
  /** What a new element holds where nothing else is given. */
  starting(className: string): Values;
  /** Those that mean nothing for this type, and cannot be written. */
  unused?: readonly string[];
}

export const OBJECT_SYSTEM: SystemValues = { starting: (className) => ({ folder: `/${className}`, published: false }) };

/** The writable fields of the classes. Each path is looked up once, however many objects name it. */
export class ElementFields {
  readonly #found = new Map<string, Map<string, FieldTarget | string>>();

  constructor(
    readonly classes: readonly ClassDefinition[],
    readonly languages: readonly string[],
    private readonly system: SystemValues = OBJECT_SYSTEM,
  ) {}

  /** Undefined where the class has no such field. */
  target(className: string, path: string): FieldTarget | undefined {
    const found = this.#find(className, path);
    return typeof found === 'string' ? undefined : found;
  }

  parse(className: string, given: Values, isNew: boolean): { values: FieldValues; faults: Fault[] } {
    const values: FieldValues = new Map();
    const definition = orReason(() => findClass(this.classes, className));
    if (typeof definition === 'string') return { values, faults: [{ field: null, reason: definition }] };
    const faults: Fault[] = [];

    const take = (path: string, value: unknown): void => {
      const reason = this.#add(values, className, path, value, isNew);
      if (reason) faults.push({ field: cut(path, 100), reason });
    };

    for (const [path, value] of Object.entries(given)) {
      if (value === undefined) continue;
      const isWhole = typeof value === 'object' && !Array.isArray(value);
      const field = isWhole && definition.fields.find(({ name }) => name === path);
      if (!field || !(field.localized || (field.variants && value))) take(path, value);
      else if (value === null) for (const language of this.languages) take(`${path}.${language}`, null);
      else for (const [key, inner] of Object.entries(value)) take(key ? `${path}.${key}` : path, inner);
    }
    if (isNew) {
      for (const [path, fallback] of this.#startingValues(definition)) {
        if (!values.has(path) && !faults.some(({ field }) => field === path)) take(path, fallback);
      }
    }
    return { values, faults };
  }

  /** Adds a checked value to `values`, or says why it cannot. */
  #add(values: FieldValues, className: string, path: string, given: unknown, isNew: boolean): string | undefined {
    const target = this.#find(className, path);
    if (typeof target === 'string') return target;
    if (target.field.readOnly && !isNew) return `\`${path}\` is kept by Steward and cannot be written.`;
    if (this.system.unused?.includes(path)) return `${className} has no field \`${path}\`.`;
    if (path === 'deleted' && isNew) return 'A new element cannot be deleted.';
    const checked = checkValue(target, given);
    if ('problem' in checked) return whyLocked(target) ?? `${labelOf(target)} ${checked.problem}.`;
    const earlier = values.get(path);
    if (earlier !== undefined && !sameValue(earlier, checked.value)) {
      return `${labelOf(target)} is given two different values.`;
    }
    values.set(path, checked.value);
    return undefined;
  }

  /** What a new object cannot do without. Where that is null, leaving it out is a fault. */
  #startingValues({ name, fields }: ClassDefinition): [path: string, fallback: unknown][] {
    const mandatory = fields
      .filter((field) => field.mandatory)
      .map((field): [string, null] => [field.localized ? `${field.name}.${this.languages[0]}` : field.name, null]);
    return [['key', null], ...Object.entries(this.system.starting(name)), ...mandatory];
  }

  #find(className: string, path: string): FieldTarget | string {
    let paths = this.#found.get(className);
    if (!paths) {
      paths = new Map();
      this.#found.set(className, paths);
    }
    let found = paths.get(path);
    if (found === undefined) {
      found = orReason(() => findWritableField(findClass(this.classes, className), path, this.languages, true));
      paths.set(path, found);
    }
    return found;
  }
}
