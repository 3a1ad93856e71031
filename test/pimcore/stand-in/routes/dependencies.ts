import { validate } from '../answers.ts';
import { demand, may } from '../rights.ts';
import { route } from '../router.ts';
import { pageOf, pagingIn } from '../search/hits.ts';

const holdsLink = (value, link) =>
  value instanceof Object &&
  ((value.id === link.id && value.type === link.type) || Object.values(value).some((part) => holdsLink(part, link)));

/** Who links to an element, from any field or editable. A child is no dependent. */
function requiredBy({ pim, user, elementType, id, query }) {
  validate({ dependencyMode: query.dependencyMode === 'required_by' });
  demand(pim, user, pim.tree(elementType).need(id), 'view');
  const link = { id, type: elementType.replace('data-', '') };
  const users = [...pim.objects.values(), ...pim.documents.values()].filter(
    (one) => holdsLink(one.data ?? one.editables, link) && may(pim, user, one, 'view'),
  );
  return pageOf(pim, users, pagingIn(query), (one) => ({
    id: one.id,
    path: pim.tree(one.elementType).fullPath(one),
    type: one.elementType.replace('data-', ''),
    subType: one.type,
    published: one.published,
  }));
}

export const dependencyRoutes = [route('GET /dependencies/{elementType}/{id}', 'element', requiredBy)];
