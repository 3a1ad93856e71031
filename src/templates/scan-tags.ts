export interface Token {
  kind: 'name' | 'string' | 'mark';
  /** A string's text is without its quotes and escapes. */
  text: string;
}

/** What stands between `{{` and `}}`, or for a statement between `{%` and `%}`. */
interface Tag {
  isStatement: boolean;
  tokens: Token[];
}

/** A string needs no closing quote, so that one that has none is read once, and not again from each later quote. */
const TOKEN = /\s+|([\w\x7f-\uffff]+)|'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?|(.)/sy;
const OPENING = /\{[{%#][-~]?/g;
const END_OF_VERBATIM = /\{%[-~]?\s*endverbatim\s*[-~]?%\}/g;

/** The tags of a Twig source, without its comments and verbatim blocks. Broken source gives the tags that can be made out. */
export function* scanTags(source: string): Generator<Tag> {
  let position = 0;
  const advance = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(source);
    position = match ? pattern.lastIndex : source.length;
    return match;
  };

  const readUntil = (closing: string): Token[] => {
    const tokens: Token[] = [];
    let openBraces = 0;
    while (position < source.length && (openBraces > 0 || !source.startsWith(closing, position))) {
      const [, name, single, double, mark] = advance(TOKEN) ?? [];
      const quoted = single ?? double;
      if (name) tokens.push({ kind: 'name', text: name });
      else if (quoted !== undefined) tokens.push({ kind: 'string', text: quoted.replace(/\\(.)/gs, '$1') });
      else if (mark) tokens.push({ kind: 'mark', text: mark });
      if (mark === '{') openBraces++;
      if (mark === '}') openBraces--;
    }
    position += closing.length;
    return tokens;
  };

  for (let opening = advance(OPENING); opening; opening = advance(OPENING)) {
    if (opening[0][1] === '#') {
      advance(/#\}/g);
      continue;
    }
    const isStatement = opening[0][1] === '%';
    const tokens = readUntil(isStatement ? '%}' : '}}');
    if (isStatement && tokens[0]?.text === 'verbatim') advance(END_OF_VERBATIM);
    else yield { isStatement, tokens };
  }
}
