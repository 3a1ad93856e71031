import type { User } from '../access/user.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { parseFilter } from '../catalog/pql/parse-filter.ts';
import { parseFind } from '../models/basic/parse-find.ts';
import { bareFields } from '../models/basic/values.ts';
import { type Field, timeFields, type Vocabulary, vocabularyOf } from '../models/basic/vocabulary.ts';
import { inSentence, Refusal, Sentence } from '../models/basic/words.ts';
import type { Suggestion } from '../protocol/agents.ts';
import type { ClassDefinitionResult } from '../protocol/tool-results.ts';
import { getClassDefinition } from '../tools/data-objects-read/classes.ts';
import type { ToolServices } from '../tools/tool.ts';

const SAMPLE = 1_000;
const MOST_SUGGESTIONS = 6;
const MOST_TRIES = 6;

/** `subject` is the part of `text` that finds objects, where that is not all of it. */
type Candidate = Suggestion & { subject?: string };

/** The catalogue as `get_class_definition` reads it, with a class cut down to these objects. */
function narrowed(catalog: Catalog, ids: number[]): Catalog {
  return Object.assign(Object.create(catalog), {
    classes: () => catalog.classes(),
    getElements: (wanted: number[]) => catalog.getElements(wanted),
    titles: (wanted: number[]) => catalog.titles(wanted),
    findIds: () => [ids],
  });
}

/** Lists of alternatives, the most natural first. `isWhole` says that the facts cover every object of the class. */
function candidatesOf(vocabulary: Vocabulary, isWhole: boolean, canPropose: boolean): Candidate[][] {
  const { definition, fields } = vocabulary;
  const things = inSentence(definition.pluralLabel);
  const isColor = ({ names }: Field): number => Number(names.has('color'));
  const kinds = bareFields(vocabulary)
    .filter(({ values, facts }) => values.size > 1 && Number(facts.commonest?.[0]?.[1]) > 1)
    .filter(({ description }) => description.name !== definition.titleField);
  // A value may stand alone only if it is certain that no other field holds it too.
  const subjectsOf = (field: Field): string[] => {
    const value = String(field.facts.commonest?.[0]?.[0]);
    const named = `${things} with ${field.label} ${isWhole ? value : JSON.stringify(value)}`;
    return isWhole && (isColor(field) || /^\p{Ll}+$/u.test(value)) ? [`${value} ${things}`, named] : [named];
  };
  const subjects = kinds.toSorted((a, b) => isColor(b) - isColor(a)).flatMap(subjectsOf);
  const others = [
    ...kinds
      .filter((field) => !isColor(field))
      .flatMap(subjectsOf)
      .sort((a, b) => a.length - b.length),
    things,
  ];
  const [{ min, max } = {}] = timeFields(fields).map(({ facts }) => facts);
  const year = typeof min === 'number' && typeof max === 'number' && Math.ceil((min + (max - min) / 3) / 5) * 5;
  const numbers = fields.filter(({ type, facts }) => type === 'number' && facts.min !== facts.max);
  const price = numbers.find(({ names }) => names.has('price'));
  const gaps = fields
    .filter(({ facts: { empty = 0 }, type }) => empty > 0 && empty < definition.objects && type !== 'checkbox')
    .sort((a, b) => gapWorth(b) - gapWorth(a));
  const byCountry = kinds.toSorted((a, b) => Number(b.names.has('country')) - Number(a.names.has('country')));
  const all = (kind: Suggestion['kind'], texts: string[]): Candidate[] => texts.map((text) => ({ kind, text }));

  const dated = year ? subjects.slice(0, 2).map((subject) => `${subject} before ${year}`) : [];
  return [
    all(
      'find',
      [...dated, ...subjects.slice(0, 3), `all ${things}`].map((subject) => `Show ${subject}`),
    ),
    all('sort', [
      ...(price ? [`Show the 10 most expensive ${things}`] : []),
      ...numbers.slice(0, 3).map(({ label }) => `Show ${things} sorted by ${label} descending`),
      `Show the first 10 ${things}`,
    ]),
    all('count', [
      ...byCountry.slice(0, 3).map(({ label }) => `Count ${things} by ${label}`),
      `How many ${things} are there?`,
    ]),
    all(
      'gaps',
      gaps.map(({ label }) => `Find ${things} with no ${label}`),
    ),
    (canPropose && price && !price.description.locked ? others : []).map((subject) => {
      return {
        kind: 'change',
        text: `Raise the ${price?.label} of ${subject} by 5%`,
        subject: `${subject} with a ${price?.label}`,
      };
    }),
    all('preview', [`Preview the 3 oldest ${things}`, `Preview the first 3 ${things}`]),
  ];
}

function gapWorth({ names, type, isMainLanguage }: Field): number {
  return (/Text$/.test(type) && !isMainLanguage ? 2 : 0) + Number(names.has('price'));
}

/** Basic mode understands every word of it, and it finds one of these objects. */
async function works(catalog: Catalog, vocabulary: Vocabulary, ids: number[], text: string): Promise<boolean> {
  try {
    const { unknown, conditions } = parseFind(new Sentence(text), vocabulary);
    if (unknown.length || !conditions.length) return !unknown.length;
    const filter = parseFilter(conditions.map(({ pql }) => pql).join(' AND '));
    const found = await catalog.findElements(
      { className: vocabulary.definition.name, ids, filter },
      { offset: 0, limit: 0 },
    );
    return found.total > 0;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Requests about the largest class. They are made from its first objects, so the cost does not grow with it. */
export async function suggestRequests(
  services: ToolServices,
  user: User,
  { canPropose }: { canPropose: boolean },
): Promise<Suggestion[]> {
  const { catalog } = services;
  const [className, size = 0] = [...(await catalog.countElements())].sort(([, a], [, b]) => b - a)[0] ?? [];
  if (!className || !size) return [];
  const ids = (await catalog.findElements({ className }, { offset: 0, limit: SAMPLE })).items.map(({ id }) => id);
  const context = { ...services, catalog: narrowed(catalog, ids), user, signal: new AbortController().signal };
  const { model } = await getClassDefinition.run({ className }, context);
  const vocabulary = vocabularyOf(model as ClassDefinitionResult);

  const suggestions: Suggestion[] = [];
  for (const candidates of candidatesOf(vocabulary, size <= SAMPLE, canPropose)) {
    for (const { kind, text, subject = text } of candidates.slice(0, MOST_TRIES)) {
      if (!(await works(catalog, vocabulary, ids, subject))) continue;
      suggestions.push({ kind, text });
      break;
    }
  }
  return suggestions.slice(0, MOST_SUGGESTIONS);
}
