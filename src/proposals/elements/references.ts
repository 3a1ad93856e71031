import { type CatalogReader, inBatches } from '../../catalog/catalog.ts';
import { membersOf } from '../../catalog/elements.ts';
import type { FieldTarget } from '../../catalog/fields.ts';
import type { CatalogElement } from '../../protocol/elements.ts';
import { readPath } from '../../protocol/field-path.ts';
import { labelOf } from '../../protocol/labels.ts';
import { targetTypeOf } from '../../protocol/links.ts';
import { cut } from '../../protocol/text.ts';
import type { Fault, Write } from '../kind.ts';
import type { ElementFields } from './fields.ts';
import { pathClaim } from './uniqueness.ts';

type Writes = readonly Write<CatalogElement>[];

/** The members of a value that the element does not hold yet. Those that it does may have been deleted since. */
function addedMembers({ element, values }: Writes[number], path: string): (string | number | boolean)[] {
  const held = new Set(membersOf(element ? readPath(element, path) : null));
  return membersOf(values.get(path) ?? null).filter((member) => !held.has(member));
}

function misfit({ field }: FieldTarget, found: CatalogElement | undefined): string | undefined {
  if (!found) return 'which does not exist';
  if (!('className' in field))
    return String(found.data.mimeType).startsWith('image/') ? undefined : 'which is no image';
  return found.className === field.className
    ? undefined
    : `which is of the class ${found.className}, not ${field.className}`;
}

/** Checks that relations lead to objects of their class, and image fields to images. */
export async function checkReferences(
  catalog: CatalogReader,
  fields: ElementFields,
  writes: Writes,
  withDeleted = false,
): Promise<Fault[][]> {
  const faults = writes.map((): Fault[] => []);
  const references: { index: number; target: FieldTarget; type: string; id: number }[] = [];
  for (const [index, write] of writes.entries()) {
    for (const path of write.values.keys()) {
      const target = fields.target(write.className, path);
      const type = target && targetTypeOf(target.field);
      if (type) for (const id of addedMembers(write, path)) references.push({ index, target, type, id: id as number });
    }
  }
  for (const type of ['object', 'asset'] as const) {
    for (const batch of inBatches(references.filter((reference) => reference.type === type))) {
      const found = await catalog
        .of(type)
        .getElements([...new Set(batch.map(({ id }) => id))], { withDeleted, withoutTags: true });
      for (const { index, target, id } of batch) {
        const fault = misfit(target, found.get(id));
        if (fault)
          faults[index]?.push({
            field: target.path,
            reason: `${labelOf(target)} refers to the ${type} ${id}, ${fault}.`,
          });
      }
    }
  }
  return faults;
}

/** Checks that tags exist, or are created by the same proposal. */
export async function checkTags(catalog: CatalogReader, writes: Writes): Promise<Fault[][]> {
  const added = writes.map((write) => (write.values.has('tags') ? (addedMembers(write, 'tags') as string[]) : []));
  const known = await catalog.of('tag').lookUp(null, 'path', added.flat());
  return added.map((paths) =>
    paths
      .filter((path) => !known.has(path))
      .map((path) => ({ field: 'tags', reason: `There is no tag ${cut(path, 100)}.`, needs: pathClaim('tag', path) })),
  );
}
