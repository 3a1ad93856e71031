import { pathsOf } from '../../catalog/fields.ts';
import { plainText } from '../../catalog/plain-text.ts';
import type { ClassDefinition } from '../../protocol/classes.ts';
import { spokenPath } from '../../protocol/editable-paths.ts';
import type { CatalogElement } from '../../protocol/elements.ts';
import { readPath } from '../../protocol/field-path.ts';
import { cut, fold } from '../../protocol/text.ts';
import type { ObjectSample } from '../../protocol/tool-results.ts';

const WORDS_AROUND = 6;
const LONGEST = 160;
const PROSE = ['text', 'longText', 'richText'];

/** Where the sample does not show a word of the query, the passage that has it: "sold" may be only in a description. */
export function foundIn(
  element: CatalogElement,
  definition: ClassDefinition | undefined,
  { query, shown, languages }: { query: string; shown: ObjectSample['data']; languages: readonly string[] },
): Pick<ObjectSample, 'foundIn'> {
  const seen = fold(JSON.stringify([element.key, Object.values(shown)]));
  const unseen = fold(query)
    .match(/[\p{L}\p{N}]+/gu)
    ?.find((word) => !seen.includes(word));
  if (!unseen) return {};
  for (const field of definition?.fields.filter(({ type }) => PROSE.includes(type)) ?? []) {
    for (const path of pathsOf(field, languages)) {
      const text = String(readPath(element, path) ?? '');
      const words = (field.type === 'richText' ? plainText(text) : text).split(/\s+/);
      const at = words.findIndex((word) => fold(word).includes(unseen));
      if (at < 0) continue;
      const [from, to] = [Math.max(0, at - WORDS_AROUND), at + WORDS_AROUND + 1];
      const passage = `${from ? '…' : ''}${words.slice(from, to).join(' ')}${to < words.length ? '…' : ''}`;
      return { foundIn: { [spokenPath(element.elementType, path)]: cut(passage, LONGEST) } };
    }
  }
  return {};
}
