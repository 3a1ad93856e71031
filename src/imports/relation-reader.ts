import type { CatalogReader } from '../catalog/catalog.ts';
import type { FieldDefinition } from '../protocol/classes.ts';
import type { AnyElementType } from '../protocol/elements.ts';
import { tidyPath } from '../protocol/field-path.ts';
import { holdsMany, targetTypeOf } from '../protocol/links.ts';
import { splitMembers } from '../sheets/list-cell.ts';
import type { CellReader } from './cell-reader.ts';
import { quoted } from './survey.ts';

export interface Finder extends Pick<CatalogReader, 'lookUp' | 'getElements' | 'findIds' | 'folders'> {
  of(elementType: AnyElementType): Finder;
}

/** A file's name has no slash, so a cell with one is a path, though it may lack the first or be written for Windows. */
function assetName(cell: string): string {
  const name = cell.normalize('NFC');
  return /[/\\]/.test(name) ? tidyPath(name.replaceAll('\\', '/')) : name;
}

/** A reader for these cells of a relation or image column, whose targets it has looked up together, by path or by key. */
export async function relationReader(
  catalog: Finder,
  field: FieldDefinition,
  cells: readonly string[],
): Promise<CellReader> {
  const className = 'className' in field ? field.className : null;
  const [noun, keyWord] = className ? [className, 'key'] : ['asset', 'file name'];
  const namesIn = (cell: string): string[] =>
    (holdsMany(field) ? splitMembers(cell) : [cell]).map((name) => (className ? name : assetName(name)));
  const names = [...new Set(cells.filter(Boolean).flatMap(namesIn))];
  const paths = names.filter((name) => name.startsWith('/'));
  const targets = catalog.of(targetTypeOf(field) ?? 'object');
  const byKey = await targets.lookUp(className, 'key', names);
  const byPath = await targets.lookUp(className, 'path', paths);

  return (cell) => {
    const ids: number[] = [];
    for (const name of namesIn(cell)) {
      const [id, another] = byPath.get(name) ?? byKey.get(name) ?? [];
      if (id === undefined) {
        return { problem: `names ${quoted(name)}, but no ${noun} has that ${keyWord} or path` };
      }
      if (another !== undefined) {
        return { problem: `names ${quoted(name)}, a ${keyWord} that several folders have. Write the path instead` };
      }
      ids.push(id);
    }
    return { value: holdsMany(field) ? ids : (ids[0] ?? null) };
  };
}
