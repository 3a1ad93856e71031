import type { CatalogReader } from '../catalog/catalog.ts';
import { headerOf } from '../exports/headers.ts';
import { messageOf } from '../protocol/errors.ts';
import type { ImportRequest, MappingPreview, SheetPreview } from '../protocol/imports.ts';
import { cut } from '../protocol/text.ts';
import { type OnRead, type SheetFile, wordsOf } from '../sheets/sheet.ts';
import { inferType } from './infer-field.ts';
import { mapColumns, schemaOf } from './map-columns.ts';
import { namesCodes, splitLanguage } from './names.ts';
import { planImport } from './plan.ts';
import { questionOf } from './questions.ts';
import type { Column, Survey } from './survey.ts';
import { surveyFile } from './survey-file.ts';

const LONGEST_CELL = 120;
const KEY_WORDS = new Set(['key', 'sku', 'id', 'artikelnummer', 'artnr']);

/** The first of the best: filled in each row, not repeated in the first ones, and named like an identifier. */
function guessKey({ columns, rowCount, firstRows }: Survey): Column | undefined {
  const worth = ({ header, index, profile }: Column): number => {
    if (header === headerOf('key')) return 100;
    const isDistinct = new Set(firstRows.map(({ cells }) => cells[index])).size === firstRows.length;
    const isNamed = KEY_WORDS.has(wordsOf(header).join(''));
    return (
      (4 * profile.filled) / rowCount +
      3 * Number(isDistinct) +
      2 * Number(namesCodes(header) || isNamed) +
      Number(isNamed)
    );
  };
  return columns.toSorted((a, b) => worth(b) - worth(a))[0];
}

/** What a file holds. Of a workbook with several tables it shows the first, unless `sheet` names another. */
export async function previewSheet(
  file: SheetFile,
  choice: Partial<Pick<ImportRequest, 'sheet' | 'encoding' | 'keyColumn'>> = {},
  languages: readonly string[] = [],
  onRead?: OnRead,
): Promise<SheetPreview> {
  const survey = await surveyFile(file, choice, onRead);
  const { sheet, columns, rowCount, firstRows } = survey;
  return {
    name: sheet.name,
    sheet: sheet.worksheet?.name ?? null,
    sheets: sheet.worksheet?.among ?? [],
    encoding: sheet.text?.encoding,
    rowCount,
    columns: columns.map((column) => ({
      name: column.name,
      header: column.header,
      type: inferType(splitLanguage(column.header, languages).base, [column]),
      filled: column.profile.filled,
    })),
    rows: firstRows.map(({ cells }) => columns.map(({ index }) => cut(cells[index] ?? '', LONGEST_CELL))),
    keyColumn: guessKey(survey)?.name ?? '',
  };
}

/** What `draftImport` will make of the columns, and what it would ask first. */
export async function previewMapping(
  catalog: CatalogReader,
  file: SheetFile,
  request: ImportRequest,
  onRead?: OnRead,
): Promise<MappingPreview> {
  const survey = await surveyFile(file, request, onRead);
  const schema = await schemaOf(catalog);
  const { definition, isNewClass, bindings, notes } = mapColumns(survey, request, schema);
  const columns = survey.columns.map((column) => {
    const target = bindings.find((binding) => binding.column === column)?.target;
    return { name: column.name, path: target?.path ?? null, field: target?.field ?? null };
  });
  const common = { className: definition.name, isNewClass, columns };
  try {
    return { ...common, notes: planImport(survey, request, schema, true).notes, question: null };
  } catch (error) {
    const question = questionOf(error);
    if (!question) throw error;
    return { ...common, notes, question: { ...question, message: messageOf(error) } };
  }
}
