import { z } from 'zod';
import { refusePastChangeLimit } from '../../proposals/change-limit.ts';
import type { Draft, Entry } from '../../proposals/draft.ts';
import { ruleOnElements } from '../../proposals/elements/rule.ts';
import type { ElementType, ResultSet } from '../../protocol/elements.ts';
import { StewardError } from '../../protocol/errors.ts';
import { count } from '../../protocol/text.ts';
import type { ToolContext } from '../tool.ts';
import { ALL_FUNCTIONS, describeFormulas } from './describe-formulas.ts';
import { GENERATE_INPUT, generateTexts } from './generate.ts';
import type { Wanted } from './propose.ts';

const SEARCH_TOOL: Record<ElementType, string> = {
  object: 'search_data_objects',
  asset: 'search_assets',
  document: 'search_documents',
};

export const Values = z.record(z.string(), z.unknown());

/** The arguments for one change that fits many elements. */
export const RULE_INPUT = z.object({
  resultId: z
    .string()
    .optional()
    .describe('From a search. `set`, `formulas` and `generate` apply to all of its matches.'),
  set: Values.optional().describe('One value for all, by field path: {"condition": "used"}.'),
  formulas: describeFormulas(`{"price": "ROUND(price * 1.05, 2)", "colors": "APPEND(colors, 'red')"}`, {
    functions: ALL_FUNCTIONS,
  }),
  generate: GENERATE_INPUT.optional().describe(
    'Has a text written for each element, as for translations and descriptions, by field path: {"description.de": {"instruction": "Translate into German.", "from": ["description.en"]}}. It asks the user itself before a large job.',
  ),
});

/** Models often fill the arguments that they do not use with something empty. */
function filled<Given extends object>(given: Given | undefined): Given | undefined {
  return given && Object.keys(given).length ? given : undefined;
}

function misuse(message: string): StewardError {
  return new StewardError('bad_request', message);
}

/** Tagging has its own tool group, which an agent may not have been given. */
export function refuseTags(...all: (object | undefined)[]): void {
  if (!all.some((values) => values && Object.hasOwn(values, 'tags'))) return;
  throw new StewardError('bad_request', 'This tool does not change `tags`. That is done by propose_tag_assignment.');
}

/** Before any element is read, since finding out how many would really change takes as long as proposing. */
function refuseTooMany({ total, elementType }: ResultSet, fields: number): void {
  const wanted = `${count(fields, 'field')} of ${count(total, elementType)}`;
  refusePastChangeLimit(total * fields, `This names ${wanted}. Narrow the search, or make several proposals.`);
}

/** The ids of a result set in batches, until the turn is stopped. */
export async function* batchesOf(resultSet: ResultSet, { results, signal }: ToolContext): AsyncIterable<number[]> {
  for await (const ids of results.batches(resultSet)) {
    signal.throwIfAborted();
    yield ids;
  }
}

/** The changes that a call wants: those of its `proposals`, given here as `listed`, or a rule on a result set. */
export async function wantedChanges(
  elementType: ElementType,
  input: z.output<typeof RULE_INPUT> & Pick<Draft, 'schema'> & { listed: Entry[] | undefined },
  context: ToolContext,
): Promise<Wanted> {
  const { resultId, schema } = input;
  const [listed, set, formulas] = [filled(input.listed), filled(input.set), filled(input.formulas)];
  const generate = filled(input.generate);
  if (listed) {
    if (resultId || set || formulas || generate) {
      throw misuse(
        'Give either `proposals`, or `resultId` with `set`, `formulas` or `generate`, but not both in one call.',
      );
    }
    const entries = listed.map((entry, index) => ({ place: `proposals[${index}]`, ...entry }));
    return { entries: [entries], onInvalid: 'fail', schema };
  }
  if (!set && !formulas && !generate) {
    throw misuse('Say what to change: give `resultId` with `set`, `formulas` or `generate`, or give `proposals`.');
  }
  if (!resultId)
    throw misuse(
      `\`set\`, \`formulas\` and \`generate\` need a \`resultId\`. Get one from ${SEARCH_TOOL[elementType]}.`,
    );

  const resultSet = await context.results.get(context.user, resultId, elementType);
  refuseTooMany(resultSet, Object.keys({ ...set, ...formulas }).length);
  const catalog = context.catalog.of(elementType);
  const ruled = await ruleOnElements(
    catalog,
    { set, formulas, schema },
    resultSet.className,
    batchesOf(resultSet, context),
  );
  if (!generate) return { ...ruled, size: resultSet.total, onInvalid: 'leave-out', schema };

  const twice = Object.keys(generate).find((path) => Object.hasOwn({ ...ruled.rule.set, ...set, ...formulas }, path));
  if (twice) throw misuse(`\`${twice}\` is in \`generate\` and in \`set\` or \`formulas\`. Name it only once.`);
  ruled.rule.generate = generate;
  const ids = (): AsyncIterable<number[]> => batchesOf(resultSet, context);
  const { complete, finish } = await generateTexts({ wishes: generate, schema, resultSet }, ids, context);
  return { rule: ruled.rule, entries: complete(ruled.entries), onInvalid: 'leave-out', schema, onStored: finish };
}
