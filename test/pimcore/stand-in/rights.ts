import { forbidden } from './answers.ts';

export const ELEMENT_PERMISSION = { 'data-object': 'objects', asset: 'assets', document: 'documents' };
export const USUAL_PERMISSIONS = [
  ...Object.values(ELEMENT_PERMISSION),
  'tags_search',
  'tags_assignment',
  'tags_configuration',
  'asset_metadata',
  'targeting',
];

const ASSET_RIGHTS = ['list', 'view', 'publish', 'delete', 'rename', 'create', 'settings', 'versions', 'properties'];

export const holds = (user, permission) => user.admin || user.permissions.includes(permission);

/** The nearest element up the tree that has `rights` on the matter decides, and else the user's own. */
export function may(pim, user, element, right) {
  if (user.admin) return true;
  const tree = pim.tree(element.elementType);
  for (let one = element; one; one = tree.get(one.parentId)) {
    if (one.rights?.[right] !== undefined) return one.rights[right];
  }
  return user.rights[right] ?? true;
}

export function demand(pim, user, element, right) {
  if (!may(pim, user, element, right)) throw forbidden(right);
  return element;
}

export const mayEditIn = (user, language) => user.admin || (user.editLanguages?.includes(language) ?? true);
export const mayViewIn = (user, language) => user.admin || (user.viewLanguages?.includes(language) ?? true);

export function permissionsOn(pim, user, element) {
  const names = element.elementType === 'asset' ? ASSET_RIGHTS : [...ASSET_RIGHTS, 'save', 'unpublish'];
  const rights = Object.fromEntries(names.map((right) => [right, may(pim, user, element, right)]));
  if (element.elementType !== 'data-object') return rights;
  const joined = (languages) => (user.admin ? null : (languages?.join(',') ?? null));
  return { ...rights, localizedEdit: joined(user.editLanguages), localizedView: joined(user.viewLanguages) };
}
