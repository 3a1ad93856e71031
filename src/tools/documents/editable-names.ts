import type { CatalogReader } from '../../catalog/catalog.ts';
import { editableAt, spokenPath } from '../../protocol/editable-paths.ts';
import { StewardError } from '../../protocol/errors.ts';
import { SYSTEM_FIELDS } from '../../protocol/field-path.ts';
import { tokenize } from '../../protocol/tokens.ts';

const EXPLICIT = 'editables.';
const KEYWORD = /^(?:and|or|not|like|in|null|empty|true|false)$/i;

/**
 * A model names an editable as its template does, and the catalogue by a field path. Where a setting has the same
 * name it comes first, and `editables.NAME` is the editable.
 */
export class EditableNames {
  private constructor(private readonly fields: ReadonlySet<string>) {}

  /** Runs `work` with the names that there are now, and words its errors with them. */
  static async during<Result>(
    catalog: CatalogReader,
    work: (names: EditableNames) => Promise<Result>,
  ): Promise<Result> {
    const classes = await catalog.of('document').classes();
    const names = new EditableNames(new Set(classes.flatMap(({ fields }) => fields.map(({ name }) => name))));
    try {
      return await work(names);
    } catch (error) {
      if (!(error instanceof StewardError)) throw error;
      throw new StewardError(error.code, names.spoken(error.message), error.details);
    }
  }

  has(name: string): boolean {
    return this.fields.has(name) || SYSTEM_FIELDS.includes(name);
  }

  /** What names no editable stays as it is. */
  path(given: string, targetGroupId?: number): string {
    if (this.has(given)) return given;
    const name = given.startsWith(EXPLICIT) ? given.slice(EXPLICIT.length) : given;
    const [path, other] = [...this.fields].filter((field) => editableAt(field)?.name === name);
    if (other) {
      const reason = `Templates use \`${name}\` for editables of different types, so it cannot be used across documents. Name them by id.`;
      throw new StewardError('bad_request', reason);
    }
    if (!path) return given;
    return targetGroupId === undefined ? path : `${path}.${targetGroupId}`;
  }

  /** A filter, a formula or a sort, with field paths for the editables in it. */
  expression(source: string, code: 'bad_filter' | 'bad_formula' = 'bad_filter'): string {
    const tokens = tokenize(source, code);
    let written = '';
    for (const [index, { type, text, position }] of tokens.entries()) {
      const next = tokens[index + 1];
      const isField = type === 'word' && next?.text !== '(' && !KEYWORD.test(text);
      written += isField ? text.replace(/^[^:]+/, (name) => this.path(name)) : text;
      written += source.slice(position + text.length, next?.position);
    }
    return written;
  }

  spoken(text: string): string {
    return text.replace(/\b([a-z]+_\w+)(?:\.\d+)?/g, (path, field) =>
      this.fields.has(field) ? spokenPath('document', path) : path,
    );
  }
}
