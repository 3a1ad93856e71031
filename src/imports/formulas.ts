import { findField, findWritableField } from '../catalog/fields.ts';
import { requireUnlocked } from '../catalog/withheld.ts';
import type { Cell } from '../proposals/formulas/cells.ts';
import { compileFormulas, type Formulas } from '../proposals/formulas/compile-formulas.ts';
import type { CatalogElement, Value } from '../protocol/elements.ts';
import { readPath, splitPath } from '../protocol/field-path.ts';
import { squash } from '../sheets/sheet.ts';
import { inferType } from './infer-field.ts';
import type { Binding, Mapping } from './mapping.ts';
import type { Column } from './survey.ts';

/** A row's filled cells by the path of their binding, and the object that it matches. */
export interface FormulaRow {
  values: ReadonlyMap<string, Value>;
  stored: CatalogElement | undefined;
}

export interface RowFormulas {
  formulas: Formulas<FormulaRow>;
  /** The columns that only formulas read. */
  inputs: Binding[];
}

/** A few words among numbers, such as "on request", cost their own rows and not the formula. */
function inputFor(column: Column): Binding {
  const { numbers, filled, hasCodes } = column.profile;
  const type = numbers.readable > filled / 2 && !hasCodes ? 'number' : inferType(column.header, [column]);
  const path = `:${column.index}`;
  const field = { name: path, label: column.header, type, unit: column.profile.unit };
  return { column, target: { path, field, language: undefined, isSystem: false, required: false } };
}

/**
 * A name is a field or else a column. A field that the file has is read from the row alone: were a blank cell to fall
 * back on the stored value, a markup would be added to that again.
 */
export function rowFormulas(
  sources: Record<string, string>,
  { definition, bindings }: Mapping,
  columns: readonly Column[],
  languages: readonly string[],
): RowFormulas {
  const inputs: Binding[] = [];

  function bindingFor(path: string): Binding | undefined {
    const isField = definition.fields.some(({ name }) => name === splitPath(path).name);
    const column = isField ? undefined : columns.find(({ name }) => squash(name) === squash(path));
    const known = [...bindings, ...inputs].find((one) => one.target.path === path || one.column === column);
    if (known || !column) return known;
    inputs.push(inputFor(column));
    return inputs.at(-1);
  }

  function findCell(path: string): Cell<FormulaRow> {
    const binding = bindingFor(path);
    const target = binding?.target ?? findField(definition, path, languages);
    if (target.field.localized) findWritableField(definition, target.path, languages);
    const read = ({ values, stored }: FormulaRow): Value | null =>
      (binding ? values.get(target.path) : stored && readPath(stored, path)) ?? null;
    return { target, read };
  }

  const formulas = compileFormulas(sources, {
    findCell,
    findWritten: (path) => requireUnlocked(findWritableField(definition, path, languages)).field,
  });
  return { formulas, inputs };
}
