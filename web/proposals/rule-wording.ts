import type { Value } from '../../src/protocol/elements.ts';
import type { Generate, Rule } from '../../src/protocol/proposals.ts';
import type { TagEdit } from '../../src/protocol/tags.ts';
import { cut, listInWords } from '../../src/protocol/text.ts';
import { describeFormula } from './rule-actions.ts';
import type { Vocabulary } from './rule-phrases.ts';

interface RuleLine {
  path: string;
  label: string;
  /** What happens to the field. */
  words: string;
}

function describeConstant(value: Value | null, path: string, { format }: Vocabulary): string {
  if (value === null) return 'clear';
  return `${path === 'folder' ? 'move' : 'set'} to ${format(path, value)}`;
}

function describeTagging(edit: TagEdit, { format }: Vocabulary): string {
  const verbs = (['add', 'remove'] as const).filter((verb) => edit[verb].length);
  return verbs.map((verb) => `${verb} ${format('tags', edit[verb])}`).join('; ');
}

function describeGenerating({ instruction, from, overwrite }: Generate, { label }: Vocabulary): string {
  const sources = listInWords(from.map((path) => label(path) ?? `the ${path}`));
  return `written by AI from ${sources}${overwrite ? '' : ', where empty'}: “${cut(instruction, 300)}”`;
}

/** One line for each field that the rule writes. */
export function describeRule(
  { set = {}, formulas = {}, generate = {}, tags, fromFile }: Rule,
  vocabulary: Vocabulary,
): RuleLine[] {
  const about = (path: string): Pick<RuleLine, 'path' | 'label'> => ({ path, label: vocabulary.label(path) ?? path });
  return [
    ...Object.entries(formulas).map(([path, source]) => ({
      ...about(path),
      words: describeFormula(source, path, { ...vocabulary, fromFile }),
    })),
    ...Object.entries(set).map(([path, value]) => ({
      ...about(path),
      words: describeConstant(value, path, vocabulary),
    })),
    ...Object.entries(generate).map(([path, wish]) => ({
      ...about(path),
      words: describeGenerating(wish, vocabulary),
    })),
    ...(tags ? [{ ...about('tags'), words: describeTagging(tags, vocabulary) }] : []),
  ];
}
