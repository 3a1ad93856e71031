import type { CatalogReader } from '../../catalog/catalog.ts';
import { membersOf, titleOf, titlePaths, titlesOfMembers } from '../../catalog/elements.ts';
import type { AnyElementRef, AnyElementType, CatalogElement } from '../../protocol/elements.ts';
import { flatten, joinPath, readPath, sameValue, withValues } from '../../protocol/field-path.ts';
import { nounOf } from '../../protocol/labels.ts';
import type { NewElement } from '../../protocol/proposals.ts';
import type { Circumstances, Fault, FieldValues, Kind, Rules, Write } from '../kind.ts';
import { classesAfter, convertsValues, whileConverting } from '../schema-changes.ts';
import { describeUse } from '../warnings.ts';
import { ElementFields, type SystemValues } from './fields.ts';
import { checkReferences, checkTags } from './references.ts';
import { summarizeElements } from './summary.ts';
import { checkFree, claimsOf } from './uniqueness.ts';
import { checkWithheld } from './withheld.ts';

type Users = Map<number, AnyElementRef[]>;

/** What sets one type of the catalogue's elements apart. Field types, references and uniqueness are checked for all. */
interface Particulars extends SystemValues {
  elementType: AnyElementType;
  isNamedByPath?: boolean;
  /** Further faults of each write, in order. The reader is set to this type. */
  verify?(
    catalog: CatalogReader,
    writes: readonly Write<CatalogElement>[],
    circumstances: Circumstances,
  ): Promise<Fault[][]>;
  /** The users that do not refer to an element by its id, as a document names its template. */
  users?(catalog: CatalogReader, elements: readonly CatalogElement[]): Promise<Users>;
}

async function rulesOf(
  particulars: Particulars,
  catalog: CatalogReader,
  circumstances: Circumstances,
): Promise<Rules<CatalogElement>> {
  const { elementType, languages } = catalog;
  const classes = classesAfter(elementType, await catalog.classes(), circumstances.schema).map((definition) =>
    whileConverting(catalog, definition, circumstances.schema),
  );
  const fields = new ElementFields(classes, languages, particulars);
  return {
    parse: (className, given, isNew) => fields.parse(className, given, isNew),
    claims: (write) => claimsOf(elementType, fields, write),
    isAmount: (className, path) => fields.target(className, path)?.field.type === 'number',
    summarize: (touched) => summarizeElements(fields, nounOf(elementType), touched),
    async verify(writes) {
      const refusals = circumstances.isUndo ? [] : writes.map((write) => checkWithheld(catalog, fields, write));
      if (refusals.length && refusals.every((faults) => faults.length)) return refusals;
      const checks = [
        refusals,
        await checkReferences(catalog, fields, writes, circumstances.isUndo || convertsValues(circumstances.schema)),
        await checkTags(catalog, writes),
        await checkFree(catalog, fields, writes),
        (await particulars.verify?.(catalog, writes, circumstances)) ?? [],
      ];
      const failed = checks.filter((check) => check.some((faults) => faults.length));
      return writes.map((_, index) => failed.flatMap((faults) => faults[index] ?? []));
    },
    titleOf({ className, key, data }) {
      const definition = classes.find(({ name }) => name === className);
      return titleOf(key, data, definition ? titlePaths(definition, languages) : []);
    },
    titlesIn(values) {
      const held = values.flatMap(({ className, field: path, value }) => {
        const field = fields.target(className, path)?.field;
        return field ? { field, members: membersOf(value) } : [];
      });
      return titlesOfMembers(catalog, held);
    },
  };
}

export function catalogKind(particulars: Particulars): Kind<CatalogElement> {
  const { elementType, isNamedByPath = false, unused = [] } = particulars;
  const refOf = ({ folder, key }: Pick<NewElement, 'folder' | 'key'>): string =>
    unused.includes('folder') ? key : joinPath(folder, key);

  function valuesOf({ key, folder, published, tags, data }: NewElement): FieldValues {
    const values: FieldValues = new Map(Object.entries({ key, folder, published, ...flatten(data) }));
    if (tags?.length) values.set('tags', tags);
    for (const name of unused) values.delete(name);
    return values;
  }

  function isUntouched(element: CatalogElement, created: NewElement): boolean {
    const [now, then] = [valuesOf(element), valuesOf(created)];
    return now.size === then.size && [...then].every(([path, value]) => sameValue(value, now.get(path) ?? null));
  }

  async function users(catalog: CatalogReader, elements: readonly CatalogElement[]): Promise<Users> {
    const reader = catalog.of(elementType);
    const found = await reader.referrers(elements.map(({ id }) => id));
    for (const [id, more] of (await particulars.users?.(reader, elements)) ?? []) {
      if (more.length) found.set(id, [...(found.get(id) ?? []), ...more]);
    }
    return found;
  }

  return {
    elementType,
    isNamedByPath,
    refOf,
    valuesOf,
    users,
    read: readPath,
    rules: (catalog, circumstances) => rulesOf(particulars, catalog.of(elementType), circumstances),
    load: (catalog, ids) => catalog.of(elementType).getElements(ids, { withDeleted: true }),
    create: (writer, created) => writer.of(elementType).createElements(created),
    update: (writer, writes) =>
      writer
        .of(elementType)
        .updateElements(writes.map(({ element, values }) => ({ object: element, values: Object.fromEntries(values) }))),

    build(className, values) {
      const { key, folder = '/', published = true, tags, ...own } = Object.fromEntries(values);
      const place = { className, key: String(key), folder: String(folder), published: published === true };
      const created = { ...place, ...(tags ? { tags: tags as string[] } : {}), data: withValues({}, own) };
      return { ref: refOf(created), created };
    },

    async remove(writer, made) {
      const kept = new Map<number, string>();
      for (const { element, created } of made) {
        if (element.deleted) kept.set(element.id, 'It was deleted after it was created.');
        else if (!isUntouched(element, created)) kept.set(element.id, 'It was edited after it was created.');
      }
      const going = new Set(made.flatMap(({ element: { id } }) => (kept.has(id) ? [] : id)));
      const used = await users(
        writer,
        made.flatMap(({ element }) => (going.has(element.id) ? element : [])),
      );
      // A user that goes too does not count, and one that turns out to stay keeps what it uses.
      for (let size = -1; size !== going.size; ) {
        size = going.size;
        for (const [id, all] of used) {
          const staying = all.filter((user) => user.elementType !== elementType || !going.has(user.id));
          if (staying.length && going.delete(id)) kept.set(id, describeUse(staying));
        }
      }
      await writer.of(elementType).removeElements([...going]);
      return kept;
    },
  };
}
