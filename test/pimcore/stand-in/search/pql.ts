import { Answer } from '../answers.ts';
import { comparison } from './comparison.ts';
import { fieldIn, indexNamed, relationIn } from './index-fields.ts';

const NAME = String.raw`[a-z_]\w*(?:\.[a-z_]\w*)*`;
const KINDS = {
  string: `'(?:[^']|'')*'|"(?:[^"]|"")*"`,
  operator: String.raw`[<>!]=|[=<>]|(?:not )?like\b`,
  word: String.raw`(?:and|or|null|empty)(?![\w.:])`,
  field: `${NAME}(?::${NAME})?`,
  number: String.raw`\d+(?:\.\d+)?(?:e[+-]?\d+)?`,
  other: String.raw`\S`,
};
const TOKEN = new RegExp(
  Object.entries(KINDS)
    .map(([kind, pattern]) => `(?<${kind}>${pattern})`)
    .join('|'),
  'gi',
);

function tokensOf(query) {
  return [...query.matchAll(TOKEN)].map(({ 0: text, index, groups }) => {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    return { kind: kind === 'word' || kind === 'other' ? text.toLowerCase() : kind, text, position: index };
  });
}

/**
 * Turns a query into a test of an element. As in Pimcore, AND binds no tighter than OR, a number has no sign, and a
 * doubled quote of either kind stands for one.
 */
export function compilePql(pim, index, query) {
  const tokens = tokensOf(query);
  let at = 0;

  function refuse(expected, token = tokens[at]) {
    const found = token ? `\`${token.text}\`` : 'the end';
    const position = token?.position ?? query.length;
    const where = { position, expected, found, token: token?.text ?? null, query };
    throw new Answer(422, {
      message: `Expected ${expected}, found ${found}.`,
      errorKey: 'error_gdi_parsing_exception',
      ...where,
    });
  }
  const accept = (...kinds) => (kinds.includes(tokens[at]?.kind) ? tokens[at++] : undefined);
  const expect = (expected, ...kinds) => accept(...kinds) ?? refuse(expected);

  function chain() {
    const first = operand();
    const rest = [];
    for (let joint = accept('and', 'or'); joint; joint = accept('and', 'or')) rest.push([joint.kind, operand()]);
    return (element) =>
      rest.reduce(
        (held, [kind, test]) => (kind === 'and' ? held && test(element) : held || test(element)),
        first(element),
      );
  }

  function operand() {
    if (!accept('(')) return compare();
    const inner = chain();
    expect('a closing parenthesis', ')');
    return inner;
  }

  function compare() {
    const name = expect('a field name', 'field');
    const operator = expect('a comparison operator', 'operator').text.toLowerCase();
    const kinds = operator === '=' || operator === '!=' ? ['null', 'empty'] : [];
    const { kind, text } = expect('a string or a number', 'string', 'number', ...kinds);
    const value = kind === 'string' ? text.slice(1, -1).replaceAll("''", "'").replaceAll('""', '"') : text;
    const testIn = (scope, field) =>
      comparison(fieldIn(scope, field) ?? refuse('a field of the index', name), operator, { kind, value });

    const [own, related] = name.text.split(':');
    if (!related) return testIn(index, own);
    const [entity, ...path] = related.split('.');
    const targets = indexNamed(pim, entity) ?? refuse('a class name, Asset or Document', name);
    const relation = relationIn(index, own, targets) ?? refuse('a relation field', name);
    const found = targets.elements().filter(testIn(targets, path.join('.')));
    const ids = new Set(found.map(({ id }) => id));
    return (element) => relation.read(element).some((id) => ids.has(id));
  }

  const test = chain();
  if (at < tokens.length) refuse('the end of the query');
  return test;
}
