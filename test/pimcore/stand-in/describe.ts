import { permissionsOn } from './rights.ts';

/** What every answer about an element says of it. */
export function describe(pim, user, element, parentIds = parentsIn(pim.tree(element.elementType))) {
  const tree = pim.tree(element.elementType);
  const { id, parentId, elementType, type, key, creationDate, modificationDate } = element;
  const shared = {
    id,
    parentId,
    elementType,
    type,
    path: tree.path(element),
    fullPath: tree.fullPath(element),
    icon: { type: 'name', value: type },
    userOwner: element.userOwner ?? 0,
    userModification: element.userModification ?? 0,
    locked: element.locked ?? null,
    isLocked: Boolean(element.locked),
    creationDate,
    modificationDate,
    hasChildren: parentIds.has(id),
    permissions: permissionsOn(pim, user, element),
  };
  if (elementType === 'asset') {
    const { mimeType = null, width, height, metadata = [] } = element;
    const imageThumbnailPath = `${pim.prefix}/assets/${id}/image/stream/preview`;
    const picture = type === 'image' && { width, height, imageThumbnailPath };
    return { ...shared, filename: key, mimeType, hasMetadata: metadata.length > 0, ...picture };
  }
  const own = elementType === 'document' ? { isSite: false } : { className: element.className ?? 'folder' };
  return { ...shared, key, published: element.published ?? true, index: 0, ...own };
}

export function parentsIn(tree) {
  const ids = new Set();
  for (const { parentId } of tree.values()) ids.add(parentId);
  return ids;
}
