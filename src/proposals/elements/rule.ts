import type { CatalogReader } from '../../catalog/catalog.ts';
import { findClass, findField, findWritableField } from '../../catalog/fields.ts';
import { readAhead } from '../../catalog/read-ahead.ts';
import { requireUnlocked } from '../../catalog/withheld.ts';
import type { ClassDefinition, FieldDefinition } from '../../protocol/classes.ts';
import type { CatalogElement, Value } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { readPath } from '../../protocol/field-path.ts';
import { nounOf } from '../../protocol/labels.ts';
import type { Rule } from '../../protocol/proposals.ts';
import type { Entry, Values } from '../draft.ts';
import type { Cell } from '../formulas/cells.ts';
import { compileFormulas, type Formulas } from '../formulas/compile-formulas.ts';
import { NoResult } from '../formulas/term.ts';
import { mapInSlices } from '../map-in-slices.ts';
import { Problems } from '../problems.ts';
import { classesAfter, type SchemaChange } from '../schema-changes.ts';
import { ElementFields } from './fields.ts';
import { LinkedTitles } from './linked-titles.ts';
import { checkReferences } from './references.ts';
import { checkOffered } from './withheld.ts';

interface Wanted {
  set?: Values | undefined;
  formulas?: Record<string, string> | undefined;
  /** The fields that the proposal is to add. */
  schema?: readonly SchemaChange[] | undefined;
}

interface BoundRule {
  constants: Record<string, Value | null>;
  formulas: Formulas<CatalogElement>;
  titles: LinkedTitles;
}

/**
 * Applies constants and formulas to elements of the reader's type. What is wrong with the rule itself throws, and what is wrong with one
 * object becomes an invalid entry. `className` is null where the objects are of several classes.
 */
export async function ruleOnElements(
  catalog: CatalogReader,
  wanted: Wanted,
  className: string | null,
  batches: AsyncIterable<number[]>,
): Promise<{ rule: Rule; entries: AsyncIterable<Entry[]> }> {
  const fields = new ElementFields(
    classesAfter(catalog.elementType, await catalog.classes(), wanted.schema),
    catalog.languages,
  );
  const noun = nounOf(catalog.elementType);
  const bound = new Map<string, BoundRule>();
  const rule: Rule = { className, ...(wanted.formulas && { formulas: wanted.formulas }) };

  async function bindTo(name: string): Promise<void> {
    const made = await bind(catalog, fields, findClass(fields.classes, name), wanted);
    bound.set(name, made);
    if (wanted.set) rule.set ??= made.constants;
  }

  async function prepare(objects: readonly CatalogElement[]): Promise<void> {
    for (const name of new Set(objects.map((object) => object.className))) {
      if (!bound.has(name)) await bindTo(name);
      await bound.get(name)?.titles.load(objects.filter((object) => object.className === name));
    }
  }

  async function* entries(): AsyncIterable<Entry[]> {
    for await (const ids of batches) {
      const objects = await catalog.getElements(ids);
      await prepare([...objects.values()]);
      yield await mapInSlices(ids, (id): Entry => {
        const object = objects.get(id);
        if (object) return entryFor(object, bound.get(object.className) as BoundRule);
        return { op: 'invalid', id, ref: `${noun} ${id}`, reason: `The ${noun} no longer exists.` };
      });
    }
  }

  if (className !== null) await bindTo(className);
  return { rule, entries: readAhead(entries()) };
}

function entryFor(object: CatalogElement, { constants, formulas }: BoundRule): Entry {
  const values: Values = { ...constants };
  for (const [field, compute] of formulas) {
    const value = compute(object);
    if (value instanceof NoResult)
      return { op: 'invalid', id: object.id, ref: object.path, field, reason: value.reason };
    values[field] = value;
  }
  return { op: 'set', id: object.id, values, current: object };
}

async function bind(
  catalog: CatalogReader,
  fields: ElementFields,
  definition: ClassDefinition,
  { set = {}, formulas = {} }: Wanted,
): Promise<BoundRule> {
  const className = definition.name;
  const { values, faults } = fields.parse(className, set, false);
  const [dangling = []] = await checkReferences(catalog, fields, [{ className, values }]);
  const problems = new Problems();
  problems.add('set', '', [...faults, ...checkOffered(catalog, fields, { className, values }), ...dangling]);
  problems.throwIfAny();

  const titles = new LinkedTitles(catalog);
  const findCell = (path: string): Cell<CatalogElement> => {
    const target = findField(definition, path, catalog.languages);
    if (target.field.localized) findWritableField(definition, path, catalog.languages);
    return { target, read: (row) => readPath(row, path), titles: () => titles.want(target) };
  };
  const findWritten = (path: string): FieldDefinition => {
    if (values.has(path)) throw new StewardError('bad_formula', 'This field is in `set` too. Name it only once.');
    return requireUnlocked(findWritableField(definition, path, catalog.languages)).field;
  };
  return {
    constants: Object.fromEntries(values),
    formulas: compileFormulas(formulas, { findCell, findWritten }),
    titles,
  };
}
