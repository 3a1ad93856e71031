import { indexOf } from './index-fields.ts';

const SHORTEST_PART = 3;

/**
 * Every word must be a whole word of a text, three or more characters of one, or all of a keyword. Quotes make a phrase;
 * no other character is an operator.
 */
export function fullText(pim, index, search) {
  const terms = [...search.matchAll(/"([^"]*)"|\S+/g)].map(([word, phrase]) => phrase ?? word);
  const textsOf = textReader(pim, index);
  return (element) => {
    const texts = textsOf(element);
    return terms.every((term) => texts.some(({ type, text }) => text === term || (type === 'text' && has(text, term))));
  };
}

function has(text, term) {
  const wanted = term.toLowerCase();
  if (!text.toLowerCase().includes(wanted.split(' ')[0])) return false;
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (wanted.includes(' ')) return ` ${words.join(' ')} `.includes(` ${wanted} `);
  return words.some((word) => (wanted.length >= SHORTEST_PART ? word.includes(wanted) : word === wanted));
}

/** A search over all classes still looks into each object's own fields. */
function textReader(pim, index) {
  const textual = ({ fields }) => [...fields.values()].filter(({ type }) => type === 'text' || type === 'keyword');
  const classes = index.tree === pim.objects ? [...pim.classes.values()] : [];
  const byClass = new Map(classes.map((one) => [one.id, textual(indexOf(pim, 'data-object', one))]));
  const shared = textual(index);
  return (element) =>
    (byClass.get(element.classId) ?? shared).flatMap(({ type, read }) =>
      read(element).map((value) => ({ type, text: `${value}` })),
    );
}
