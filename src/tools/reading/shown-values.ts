import { pathsOf } from '../../catalog/fields.ts';
import { plainText } from '../../catalog/plain-text.ts';
import type { ClassDefinition, FieldDefinition } from '../../protocol/classes.ts';
import { spokenPath } from '../../protocol/editable-paths.ts';
import type { CatalogElement, Titles, Value } from '../../protocol/elements.ts';
import { readPath, splitPath } from '../../protocol/field-path.ts';
import { targetTypeOf, titleKey } from '../../protocol/links.ts';
import { cut } from '../../protocol/text.ts';
import type { ObjectSample } from '../../protocol/tool-results.ts';

type Shown = ObjectSample['data'][string];

export interface Manner {
  languages: readonly string[];
  titles: Titles;
  longestText: number;
  mostMembers: number;
  /** Rich text loses its markup. */
  plain: boolean;
}

/** The values at these paths, for a model. A path that the class lacks, or that is empty, is left out. */
export function shownValues(
  object: CatalogElement,
  definition: ClassDefinition | undefined,
  paths: readonly string[],
  manner: Manner,
): ObjectSample['data'] {
  const shown = new Map<string, Shown>();
  for (const given of paths) {
    if (given === 'id' || given === 'key') continue;
    const { name, language } = splitPath(given);
    const field = definition?.fields.find((candidate) => candidate.name === name);
    for (const path of field && language === undefined ? pathsOf(field, manner.languages) : [given]) {
      const value = readPath(object, path);
      if (value !== null) shown.set(spokenPath(object.elementType, path), shownValue(value, field, manner));
    }
  }
  return Object.fromEntries(shown);
}

/** Which of the values at these paths are inherited, each with the id of the element that has it. */
export function inheritedIn(
  { inherited = {} }: CatalogElement,
  paths: readonly string[],
  languages: readonly string[],
): Pick<ObjectSample, 'inherited'> {
  const shown = Object.entries(inherited).filter(([path]) => {
    const { name, language } = splitPath(path);
    return paths.includes(path) || (paths.includes(name) && (!language || languages.includes(language)));
  });
  return shown.length ? { inherited: Object.fromEntries(shown) } : {};
}

export function shownValue(value: Value, field: FieldDefinition | undefined, manner: Manner): Shown {
  const { titles, longestText, mostMembers, plain } = manner;
  if (typeof value === 'string')
    return cut(plain && field?.type === 'richText' ? plainText(value) : value, longestText);
  const target = field && targetTypeOf(field);
  const related = (id: number) => ({
    id,
    title: cut(titles[titleKey(target ?? 'object', id)] ?? '(removed)', longestText),
  });
  if (!Array.isArray(value)) return target ? related(value as number) : value;
  const kept = value.slice(0, mostMembers);
  const more = value.length > mostMembers ? [`… ${value.length - mostMembers} more`] : [];
  if (target) return [...(kept as number[]).map(related), ...more] as Shown;
  return [...kept.map((member) => cut(String(member), longestText)), ...more];
}

/** The first items that fit in so many characters of JSON, and at least one. */
export function fitting<Item>(items: readonly Item[], characters: number): Item[] {
  let used = 0;
  return items.filter((item, index) => {
    used += JSON.stringify(item).length + 1;
    return index === 0 || used <= characters;
  });
}
