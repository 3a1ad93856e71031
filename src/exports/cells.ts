import type { CatalogReader } from '../catalog/catalog.ts';
import { membersOf } from '../catalog/elements.ts';
import type { FieldTarget } from '../catalog/fields.ts';
import type { AnyElementType, CatalogElement } from '../protocol/elements.ts';
import { readPath } from '../protocol/field-path.ts';
import { holdsMany, targetTypeOf } from '../protocol/links.ts';
import { joinMembers } from '../sheets/list-cell.ts';
import type { Cell } from '../sheets/table.ts';

interface ElementSource extends Pick<CatalogReader, 'getElements'> {
  of(elementType: AnyElementType): ElementSource;
}

export type CellWriter = (element: CatalogElement) => Cell;

/** Gives one field of any of these elements as a cell. A relation or an image is its target's path. */
export async function cellWriter(
  catalog: ElementSource,
  { path, field, isSystem }: FieldTarget,
  elements: readonly CatalogElement[],
): Promise<CellWriter> {
  const type = targetTypeOf(field);
  const ids = type ? elements.flatMap((element) => membersOf(readPath(element, path)) as number[]) : [];
  const targets =
    type && ids.length
      ? await catalog.of(type).getElements([...new Set(ids)], { withDeleted: true, withoutTags: true })
      : undefined;

  return (element) => {
    const value = readPath(element, path);
    if (value === null) return null;
    if (field.type === 'date' && !isSystem) return { date: String(value) };
    if (!type && !Array.isArray(value)) return value;
    const names = membersOf(value).flatMap((member) =>
      type ? (targets?.get(Number(member))?.path ?? []) : String(member),
    );
    return holdsMany(field) ? joinMembers(names) : (names[0] ?? null);
  };
}
