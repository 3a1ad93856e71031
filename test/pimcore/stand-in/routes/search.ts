import { isMap, validate } from '../answers.ts';
import { classWhere } from '../classes.ts';
import { describe, parentsIn } from '../describe.ts';
import { ELEMENT_PERMISSION, holds, permissionsOn } from '../rights.ts';
import { route } from '../router.ts';
import { assetColumns, cellReader, objectColumns } from '../search/columns.ts';
import { wildcard } from '../search/comparison.ts';
import { columnTests } from '../search/filters.ts';
import { fullText } from '../search/full-text.ts';
import { matching, pageOf, pagingIn, sorted } from '../search/hits.ts';
import { indexOf } from '../search/index-fields.ts';
import { compilePql } from '../search/pql.ts';
import { ROOT } from '../tree.ts';

const isNoFolder = (element) => element.type !== 'folder';
const within = (tree, id, isDeep) => (element) => (isDeep ? tree.isBelow(element, id) : element.parentId === id);

function grid({ pim, user, body: { columns, filters = {} } }, elementType, folderId, classId) {
  const { page = 1, pageSize = 50, includeDescendants = true, columnFilters = [] } = filters;
  validate({
    folderId: Number.isInteger(folderId),
    columns: Array.isArray(columns),
    'filters.columnFilters': Array.isArray(columnFilters) && columnFilters.every(isMap),
  });
  const index = indexOf(pim, elementType, classId && classWhere(pim, 'id', classId));
  const place = within(index.tree, index.tree.need(folderId).id, includeDescendants);
  const found = matching(pim, user, index, [isNoFolder, ...columnTests(pim, index, columnFilters), place]);
  const sorts = [filters.sortFilter ?? {}, ...(filters.additionalSortFilters ?? [])];
  const cellsOf = cellReader(pim, user, elementType, columns);
  return pageOf(pim, sorted(index, found, sorts), { page, pageSize }, (element) => {
    const row = { id: element.id, columns: cellsOf(element), isLocked: false };
    return row.columns.length > 0 ? { ...row, permissions: permissionsOn(pim, user, element) } : {};
  });
}

function treePage({ pim, user, query }, elementType) {
  const index = indexOf(pim, elementType, query.className && classWhere(pim, 'name', query.className));
  const { tree } = index;
  const isOn = (name) => query[name] === 'true' || query[name] === '1';
  const tests = [];
  if (query.parentId) tests.push(within(tree, tree.need(Number(query.parentId)).id, false));
  if (query.idSearchTerm) tests.push((element) => wildcard(`${query.idSearchTerm}*`).test(element.key));
  if (query.pqlQuery) tests.push(compilePql(pim, index, query.pqlQuery));
  if (query.classIds) tests.push((element) => JSON.parse(query.classIds).includes(element.classId));
  if (isOn('excludeFolders')) tests.push(isNoFolder);
  if (query.path) {
    const id = tree.at(query.path)?.id;
    const isInside = within(tree, id, isOn('pathIncludeDescendants'));
    tests.push((element) => isInside(element) || (isOn('pathIncludeParent') && element.id === id));
  }
  const found = sorted(index, matching(pim, user, index, tests), [{ key: 'fullPath' }]);
  const parentIds = parentsIn(tree);
  return pageOf(pim, found, pagingIn(query), (element) => describe(pim, user, element, parentIds));
}

function searchEverything({ pim, user, query }) {
  const types = Object.keys(ELEMENT_PERMISSION).filter((type) => holds(user, ELEMENT_PERMISSION[type]));
  const found = types.flatMap((type) => {
    const index = indexOf(pim, type);
    return matching(pim, user, index, [fullText(pim, index, query.searchTerm ?? '')]);
  });
  return pageOf(pim, found, pagingIn(query), (element) => {
    const { id, elementType, type, fullPath, icon } = describe(pim, user, element, new Set());
    return { id, elementType, type, path: fullPath, icon };
  });
}

export const searchRoutes = [
  route('GET /data-object/grid/available-columns', 'objects', ({ pim, query }) => {
    validate({ classId: query.classId, folderId: query.folderId });
    return { columns: objectColumns(pim, classWhere(pim, 'id', query.classId)) };
  }),
  route('GET /assets/grid/available-columns', 'assets', ({ pim }) => ({ columns: assetColumns(pim) })),
  route('POST /data-objects/grid/{classId}', 'objects', (call) =>
    grid(call, 'data-object', call.body.folderId, call.classId),
  ),
  route('POST /assets/grid', 'assets', (call) => grid(call, 'asset', call.body.folderId)),
  route('POST /search/data-objects', 'objects', (call) => grid(call, 'data-object', ROOT, call.query.classId)),
  route('POST /search/assets', 'assets', (call) => grid(call, 'asset', ROOT)),
  route('POST /search/documents', 'documents', (call) => grid(call, 'document', ROOT)),
  route('GET /data-objects/tree', 'objects', (call) => treePage(call, 'data-object')),
  route('GET /assets/tree', 'assets', (call) => treePage(call, 'asset')),
  route('GET /documents/tree', 'documents', (call) => treePage(call, 'document')),
  route('GET /search', null, searchEverything),
];
