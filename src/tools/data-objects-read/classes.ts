import { z } from 'zod';
import type { CatalogReader } from '../../catalog/catalog.ts';
import { defaultFields } from '../../catalog/default-fields.ts';
import type { Member } from '../../catalog/elements.ts';
import { findClass, isRelation } from '../../catalog/fields.ts';
import { type Tally, tallyClass } from '../../catalog/value-facts.ts';
import type { ClassDefinition, FieldDefinition } from '../../protocol/classes.ts';
import { targetTypeOf } from '../../protocol/links.ts';
import { count, cut } from '../../protocol/text.ts';
import type {
  ClassDefinitionResult,
  FieldDescription,
  ListClassesResult,
  ValueFacts,
} from '../../protocol/tool-results.ts';
import { pluralOf } from '../reading/class-names.ts';
import { defineTool } from '../tool.ts';

const MOST_LISTED = 100;
/** Titles name single objects, which a search finds. */
const MOST_TITLES_LISTED = 30;
const MOST_LISTED_BRIEFLY = 15;
const LONGEST_LISTED = 80;
const FEW = 5;
const MOST_CHARACTERS = 16_000;

export const listClasses = defineTool({
  name: 'list_classes',
  description: 'Lists the classes of data objects, with how many objects each has, and the languages of the catalogue.',
  input: z.object({}),
  activity: 'Looking at the catalogue',
  async run(_, { catalog }) {
    const counts = await catalog.countElements();
    const classes = (await catalog.classes()).map(({ name, label, pluralLabel }) => {
      return { name, label, pluralLabel, objects: counts.get(name) ?? 0 };
    });
    const model: ListClassesResult = { languages: [...catalog.languages], classes };
    return { model, activity: `Looked at the catalogue: ${count(classes.length, 'class', 'classes')}` };
  },
});

export const getClassDefinition = defineTool({
  name: 'get_class_definition',
  description:
    'Gives the fields of a class and what they hold: the count of empty values, the range, and the commonest and ' +
    'rarest values as [value, count]. Call it before filtering or changing a class, to learn its real names and values.',
  input: z.object({ className: z.string() }),
  activity: 'Reading the fields of a class',
  async run({ className }, { catalog, signal }) {
    const classes = await catalog.classes();
    const definition = findClass(classes, className);
    const { objects, tallies } = await tallyClass(catalog, definition, signal);
    const facts = new Map<string, ValueFacts>();
    for (const [path, tally] of tallies) facts.set(path, await factsOf(tally, definition, catalog));
    const { languages } = catalog;
    const held = ({ name, localized }: FieldDefinition): Partial<FieldDescription> | undefined =>
      localized
        ? { languages: Object.fromEntries(languages.map((code) => [code, facts.get(`${name}.${code}`) as ValueFacts])) }
        : facts.get(name);
    const describe = (): ClassDefinitionResult => ({
      ...definition,
      objects,
      defaultFields: defaultFields(definition, languages),
      fields: definition.fields.map((field) => ({ ...describeField(field, classes), ...held(field) })),
    });
    shortenLongest([...facts.values()], sizeOf(describe()) - MOST_CHARACTERS);
    return { model: describe(), activity: `Read the fields of ${pluralOf(definition)}` };
  },
});

function describeField(field: FieldDefinition, classes: readonly ClassDefinition[]): FieldDescription {
  const { name, label, type, mandatory, unique, locked } = field;
  const description: FieldDescription = {
    name,
    label,
    type,
    ...(mandatory && { mandatory }),
    ...(unique && { unique }),
    ...(locked && { locked }),
  };
  if ('options' in field && field.options) description.options = field.options;
  if ('maxLength' in field && field.maxLength !== undefined) description.bounds = { maxLength: field.maxLength };
  if (field.type === 'number') {
    const { unit, min, max, integer } = field;
    if (unit) description.unit = unit;
    if (integer || (min ?? max) !== undefined) description.bounds = { min, max, ...(integer && { integer }) };
  }
  if (isRelation(field)) {
    const { className } = field;
    const title = classes.find((other) => other.name === className)?.titleField ?? 'key';
    description.target = { className, filterPath: `${name}:${className}.${title}` };
  }
  return description;
}

async function factsOf(
  { field, empty, min, max, counts }: Tally,
  { titleField }: ClassDefinition,
  catalog: CatalogReader,
): Promise<ValueFacts> {
  const range = min === undefined ? { empty } : { empty, min, max };
  if (!counts?.size || targetTypeOf(field) === 'asset') return range;
  if (min !== undefined && counts.size > MOST_LISTED_BRIEFLY) return { ...range, distinct: counts.size };
  const values = [...(isRelation(field) ? await byTitle(counts, catalog) : counts)].sort(
    ([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1),
  );
  const facts = { ...range, distinct: values.length, commonest: values };
  const usually = field.name === titleField ? MOST_TITLES_LISTED : MOST_LISTED;
  const most = field.type === 'relations' ? MOST_LISTED_BRIEFLY : usually;
  if (values.length > most || values.some(([value]) => String(value).length > LONGEST_LISTED)) keepFew(facts);
  return facts;
}

async function byTitle(counts: Map<Member, number>, catalog: CatalogReader): Promise<Map<Member, number>> {
  const titles = await catalog.titles([...counts.keys()] as number[]);
  const titled = new Map<Member, number>();
  for (const [id, amount] of counts) {
    const title = titles[String(id)];
    if (title !== undefined) titled.set(title, (titled.get(title) ?? 0) + amount);
  }
  return titled;
}

function keepFew(facts: ValueFacts): void {
  const shown = (facts.commonest ?? []).map(([value, amount]): [Member, number] => [
    typeof value === 'string' ? cut(value, LONGEST_LISTED) : value,
    amount,
  ]);
  facts.commonest = shown.splice(0, FEW);
  if (shown.length) facts.rarest = shown.slice(-FEW).reverse();
}

function sizeOf(value: object): number {
  return JSON.stringify(value).length;
}

/** In a wide class, the longest lists of values give way first, so that no field has to. */
function shortenLongest(all: readonly ValueFacts[], excess: number): void {
  const dropValues = (facts: ValueFacts): void => {
    delete facts.commonest;
    delete facts.rarest;
  };
  let left = excess;
  for (const shorten of [(facts: ValueFacts) => facts.commonest && !facts.rarest && keepFew(facts), dropValues]) {
    for (const facts of all.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      if (left <= 0) return;
      const before = sizeOf(facts);
      shorten(facts);
      left -= before - sizeOf(facts);
    }
  }
}
