import { Answer, apiError, empty, htmlPage, validate } from '../answers.ts';
import { startJob } from '../jobs.ts';
import { ELEMENT_PERMISSION } from '../rights.ts';
import { route } from '../router.ts';
import { pagingIn } from '../search/hits.ts';

/** `nests` says which tags are shown below their parent. */
function show(tags, { id, parentId, name }, nests = () => false) {
  const names = tags.lineage(id).map((one) => `/${tags.get(one).name}`);
  const all = tags.children(id);
  const children = all.filter(nests).map((child) => show(tags, child, nests));
  return {
    id,
    parentId,
    text: name,
    path: names.reverse().join(''),
    hasChildren: all.length > 0,
    iconName: 'tag',
    children,
  };
}

/** Asks for paging, and ignores it. */
function listTags({ pim: { tags }, query }) {
  pagingIn(query);
  let chosen = [...tags.values()].sort((a, b) => a.name.localeCompare(b.name));
  if (query.filter) {
    const hits = chosen.filter(({ name }) => name.toLowerCase().includes(query.filter.toLowerCase()));
    chosen = chosen.filter(({ id }) => hits.some((hit) => tags.lineage(hit.id).includes(id)));
  } else if (query.parentId) chosen = tags.children(Number(query.parentId));
  const ids = new Set(chosen.map(({ id }) => id));
  const tops = chosen.filter(({ parentId }) => !ids.has(parentId));
  return { items: tops.map((tag) => show(tags, tag, ({ id }) => ids.has(id))) };
}

/** A name that a sibling has breaks a database constraint, which nothing catches. */
function checkTag(tags, { id, name, parentId }) {
  validate({ name: typeof name === 'string' && name !== '', parentId: Number.isInteger(parentId) });
  if (parentId !== 0 && !tags.has(parentId)) throw apiError(400, `There is no parent tag ${parentId}`);
  const isTwin = (other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase();
  if (tags.children(parentId).some(isTwin) || tags.lineage(parentId).includes(id)) throw htmlPage(500);
}

function removeTag({ pim, id }) {
  pim.tags.need(id);
  const doomed = [...pim.tags.keys()].filter((other) => pim.tags.lineage(other).includes(id));
  for (const other of doomed) pim.tags.delete(other);
  for (const elementType of Object.keys(ELEMENT_PERMISSION)) {
    for (const element of pim.tree(elementType).values())
      element.tags = element.tags.filter((one) => pim.tags.has(one));
  }
  return { id };
}

const retag =
  (change) =>
  ({ pim, elementType, id, tagId }) => {
    const element = pim.tree(elementType).need(id);
    if (pim.tagsLag) pim.laggingTags.set(element, pim.indexedTags(element));
    element.tags = [...new Set(change(element.tags, pim.tags.need(tagId).id))];
    return empty();
  };

/** Hands an element's own tags down to all below it. The body is not read. */
function handDown({ pim, elementType, id, operation }) {
  validate({ operation: /^(assign|replace)$/.test(operation) });
  const tree = pim.tree(elementType);
  const { tags } = tree.need(id);
  const steps = tree.descendants(id).map((child) => () => {
    child.tags = [...new Set([...(operation === 'assign' ? child.tags : []), ...tags])];
  });
  return new Answer(201, { jobRunId: startJob(pim, steps) });
}

export const tagRoutes = [
  route('GET /tags', 'tags_search', listTags),
  route('GET /tags/{id}', 'tags_search', ({ pim: { tags }, id }) => show(tags, tags.need(id), () => true)),
  route('POST /tag', 'tags_configuration', ({ pim: { tags }, body: { name, parentId } }) => {
    checkTag(tags, { name, parentId });
    return show(tags, tags.get(tags.add({ name, parentId })));
  }),
  route('PUT /tags/{id}', 'tags_configuration', ({ pim: { tags }, id, body }) => {
    const tag = tags.need(id);
    const changed = { id, name: body.name ?? tag.name, parentId: body.parentId ?? tag.parentId };
    checkTag(tags, changed);
    return show(tags, Object.assign(tag, changed));
  }),
  route('DELETE /tags/{id}', 'tags_configuration', removeTag),
  route('GET /tags/{elementType}/{id}', 'tags_search', ({ pim, elementType, id }) => {
    const { tags } = pim.tree(elementType).need(id);
    const items = Object.fromEntries(tags.map((tagId) => [tagId, show(pim.tags, pim.tags.get(tagId))]));
    return { totalItems: tags.length, items };
  }),
  route(
    'POST /tags/assign/{elementType}/{id}/{tagId}',
    'tags_assignment',
    retag((tags, id) => [...tags, id]),
  ),
  route(
    'DELETE /tags/{elementType}/{id}/{tagId}',
    'tags_assignment',
    retag((tags, id) => tags.filter((one) => one !== id)),
  ),
  route('POST /tags/batch/{operation}/{elementType}/{id}', 'tags_assignment', handDown),
];
