import { type CatalogReader, inBatches } from '../catalog/catalog.ts';
import { elementList } from '../catalog/element-list.ts';
import { elementsInOrder } from '../catalog/elements.ts';
import { classesInScope } from '../catalog/fields.ts';
import type { ElementQuery } from '../catalog/query.ts';
import type { ClassDefinition } from '../protocol/classes.ts';
import type { CatalogElement } from '../protocol/elements.ts';
import type { ExportFormat } from '../protocol/exports.ts';
import { nounOf } from '../protocol/labels.ts';
import type { Cell } from '../sheets/table.ts';
import { writeJson } from '../sheets/write-json.ts';
import { writeSheet } from '../sheets/write-sheet.ts';
import { refuseTooManyRows } from '../sheets/xlsx/write-xlsx.ts';
import { type CellWriter, cellWriter } from './cells.ts';
import { type ExportColumn, exportColumns } from './columns.ts';

interface ExportRequest {
  query: ElementQuery;
  /** Field paths. By default, all. */
  fields?: readonly string[] | undefined;
  format: ExportFormat;
  /** For JSON: adds what the API adds to elements of this type. */
  present?(elements: CatalogElement[]): Promise<CatalogElement[]>;
}

async function classesAmong(
  catalog: CatalogReader,
  scope: readonly ClassDefinition[],
  ids: number[],
): Promise<readonly ClassDefinition[]> {
  if (scope.length < 2) return scope;
  const present: ClassDefinition[] = [];
  for (const definition of scope) {
    const { total } = await catalog.findElements({ ids, className: definition.name }, { offset: 0, limit: 0 });
    if (total) present.push(definition);
  }
  return present.length ? present : scope;
}

async function rowsOf(
  catalog: CatalogReader,
  columns: readonly ExportColumn[],
  elements: CatalogElement[],
): Promise<Cell[][]> {
  const writers = new Map<string, (CellWriter | undefined)[]>();
  for (const className of new Set(elements.map((element) => element.className))) {
    const own = elements.filter((element) => element.className === className);
    const targets = columns.map((column) => column.targets.get(className));
    writers.set(className, await Promise.all(targets.map((target) => target && cellWriter(catalog, target, own))));
  }
  return elements.map((element) => writers.get(element.className)?.map((write) => write?.(element) ?? null) ?? []);
}

/**
 * The elements of the reader's type that match now. What is wrong with the request throws here, before any byte. Only
 * the ids are held; the elements are read as the file is taken.
 */
export async function exportElements(
  catalog: CatalogReader,
  { query, fields = [], format, present }: ExportRequest,
): Promise<{ title: string; total: number; bytes: AsyncIterable<Buffer> }> {
  const ids: number[] = [];
  for await (const batch of catalog.findIds(query)) ids.push(...batch);
  const scope = classesInScope(await catalog.classes(), query.className);
  const classes = await classesAmong(catalog, scope, ids);
  const columns = classes.length ? exportColumns(catalog, fields.length ? scope : classes, fields) : [];
  const title = (classes.length === 1 && classes[0]?.pluralLabel) || `${nounOf(catalog.elementType)}s`;
  if (format === 'xlsx') refuseTooManyRows(ids.length);

  async function* batches<Item>(write: (elements: CatalogElement[]) => Promise<Item[]>): AsyncGenerator<Item[]> {
    for (const batch of inBatches(ids)) yield write(await elementsInOrder(catalog, batch));
  }

  async function asJson(elements: CatalogElement[]): Promise<CatalogElement[]> {
    const items = (await present?.(elements)) ?? elements;
    return fields.length ? (await elementList(catalog, { total: 0, items }, { fields })).items : items;
  }

  const headers = columns.map(({ header }) => header);
  const bytes =
    format === 'json'
      ? writeJson(batches(asJson))
      : writeSheet(format, { name: title, headers, rows: batches((elements) => rowsOf(catalog, columns, elements)) });
  return { title, total: ids.length, bytes };
}
