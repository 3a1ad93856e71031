import type { CatalogReader } from '../catalog/catalog.ts';
import { findField } from '../catalog/fields.ts';
import { systemFieldOf } from '../exports/headers.ts';
import type { ClassDefinition } from '../protocol/classes.ts';
import type { ImportGuess, SheetPreview } from '../protocol/imports.ts';
import { squash, wordsOf } from '../sheets/sheet.ts';
import { pathFinder } from './match-class.ts';
import { isIdentifier } from './names.ts';

const FALLBACK_CLASS = 'Product';
const FILE_WORDS = /^(?:\d.*|v\d+|export|import|list|data|final|new|copy|of|my|sheet\d*|book\d*|file|table)$/;

/** `spare-parts (2).csv` is `SparePart`. */
function classNameOf(fileName: string): string {
  const words = wordsOf(fileName.replace(/\.\w+$/, '')).filter((word) => !FILE_WORDS.test(word));
  const name = words
    .map((word) => word.replace(/^./, (first) => first.toUpperCase()))
    .join('')
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=ss|x|ch|sh)es$|(?<=.[^sui])s$/, '');
  return isIdentifier(name) ? name : FALLBACK_CLASS;
}

/** The key column, by the key or else by the field that it fills, if that finds any of the first rows. */
async function findMatch(
  catalog: CatalogReader,
  definition: ClassDefinition,
  { columns, rows, keyColumn }: SheetPreview,
): Promise<{ found: number; matchField?: string }> {
  const at = columns.findIndex(({ name }) => name === keyColumn);
  const cells = rows.flatMap((row) => row[at] || []);
  const { size } = await catalog.lookUp(definition.name, 'key', cells);
  const path = pathFinder(definition, catalog.languages)(columns[at]?.header ?? '');
  if (size || !path || findField(definition, path, catalog.languages).field.type !== 'text') return { found: size };
  const found = (await catalog.lookUp(definition.name, path, cells)).size;
  return { found, ...(found && { matchField: path }) };
}

/** Those that would fill a field of the class: neither the key column nor one for a system field. */
export function fieldColumns({ columns, keyColumn }: SheetPreview): SheetPreview['columns'] {
  return columns.filter(({ name, header }) => name !== keyColumn && !systemFieldOf(header));
}

/** Most of the columns must be fields of it, or its objects be named by the rows. */
async function likeliestClass(
  catalog: CatalogReader,
  classes: readonly ClassDefinition[],
  preview: SheetPreview,
): Promise<ClassDefinition | undefined> {
  const others = fieldColumns(preview);
  // Where no class can be added, any is a better guess than a new one.
  const least = catalog.abilities.withheld['edit-classes'] ? -1 : 0.5;
  let best: { definition: ClassDefinition; worth: number } | undefined;
  for (const definition of classes) {
    const pathFor = pathFinder(definition, catalog.languages);
    const fitting = others.filter(({ header }) => pathFor(header)).length / (others.length || 1);
    const known = (await findMatch(catalog, definition, preview)).found / preview.rows.length;
    // Keys such as 1, 2 and 3 are in many a file, so they count for less than the headers.
    const worth = fitting + known * 0.6;
    if (worth > (best?.worth ?? least)) best = { definition, worth };
  }
  return best?.definition;
}

/** A first request for a sheet, for a person or a model to check. With `wanted`, it is for that class. */
export async function guessRequest(
  catalog: CatalogReader,
  preview: SheetPreview,
  wanted?: string,
): Promise<ImportGuess> {
  const classes = await catalog.classes();
  const className = wanted ?? classNameOf(preview.name);
  const named =
    classes.find(({ name }) => name === className) ??
    classes.find(({ name, label, pluralLabel }) => [name, label, pluralLabel].map(squash).includes(squash(className)));
  const definition = named ?? (wanted ? undefined : await likeliestClass(catalog, classes, preview));
  const { keyColumn } = preview;
  if (!definition) return { className, isNewClass: true, keyColumn };
  const { matchField } = await findMatch(catalog, definition, preview);
  return { className: definition.name, isNewClass: false, keyColumn, ...(matchField && { matchField }) };
}
