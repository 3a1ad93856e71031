import type { CatalogReader } from '../../catalog/catalog.ts';
import { whyLocked, whyNotOffered } from '../../catalog/withheld.ts';
import type { Ability } from '../../protocol/abilities.ts';
import { editableAt } from '../../protocol/editable-paths.ts';
import type { AnyElementType } from '../../protocol/elements.ts';
import type { Fault, Write } from '../kind.ts';
import type { ElementFields } from './fields.ts';

function neededAt(elementType: AnyElementType, path: string): Ability[] {
  if (path === 'deleted') return ['delete'];
  const editable = elementType === 'document' && editableAt(path);
  if (!editable) return [];
  return editable.targetGroupId === undefined ? ['editables'] : ['variants', 'editables'];
}

/** The values that the catalogue withholds or has locked. */
export function checkOffered(
  { elementType, abilities: { withheld } }: CatalogReader,
  fields: ElementFields,
  { className, values }: Write,
): Fault[] {
  const faults: Fault[] = [];
  for (const field of values.keys()) {
    const target = fields.target(className, field);
    const [reason = target && whyLocked(target)] = neededAt(elementType, field).flatMap((need) => withheld[need] ?? []);
    if (reason) faults.push({ field, reason });
  }
  return faults;
}

function checkKeys(catalog: CatalogReader, { values }: Write): Fault[] {
  if (!catalog.whyNotKey) return [];
  const steps = { key: [String(values.get('key') ?? '')], folder: String(values.get('folder') ?? '').split('/') };
  return Object.entries(steps).flatMap(([field, keys]) => {
    const reason = keys.map((key) => catalog.whyNotKey?.(key)).find(Boolean);
    return reason ? { field, reason } : [];
  });
}

/** A write holds only what changes, so a sheet that repeats the value of a locked field passes. */
export function checkWithheld(catalog: CatalogReader, fields: ElementFields, write: Write): Fault[] {
  const reason = whyNotOffered(catalog, write.element ? 'edit' : 'create');
  return reason ? [{ field: null, reason }] : [...checkOffered(catalog, fields, write), ...checkKeys(catalog, write)];
}
