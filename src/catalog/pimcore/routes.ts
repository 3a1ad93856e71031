/** The routes that the connector cannot do without, for `steward doctor` to look for. */
export const ROUTES = [
  'GET /class/collection',
  'GET /data-object/grid/available-columns',
  'POST /search/data-objects',
  'POST /search/documents',
  'POST /assets/grid',
  'GET /data-objects/tree',
  'POST /data-objects/grid/{classId}',
  'GET /data-objects/{id}',
  'PUT /data-objects/{id}',
  'POST /data-objects/add/{parentId}',
  'DELETE /elements/{elementType}/delete/{id}',
  'GET /assets/tree',
  'GET /documents/tree',
  'GET /assets/{id}',
  'PUT /assets/{id}',
  'GET /assets/{id}/custom-metadata',
  'GET /assets/{id}/download',
  'GET /documents/{id}',
  'PUT /documents/{id}',
  'GET /tags',
  'POST /tag',
  'GET /tags/{id}',
  'PUT /tags/{id}',
  'DELETE /tags/{id}',
  'GET /tags/{elementType}/{id}',
  'POST /tags/assign/{elementType}/{id}/{tagId}',
  'DELETE /tags/{elementType}/{id}/{tagId}',
];

/** The routes that it can do without, and what follows from lacking each. */
export const EXTRA_ROUTES = {
  'GET /settings': 'dates are read in UTC',
  'GET /dependencies/{elementType}/{id}':
    'undoing a creation sees only the relations and children of objects, and no link in a text or a document',
  'GET /elements/{elementType}/path': 'folders take more requests to find',
  'POST /elements/{elementType}/folder/{parentId}': 'folders must be created in Studio',
  'GET /assets/grid/available-columns': 'each asset is opened for its metadata',
  'GET /assets/{id}/image/stream/custom': "thumbnails are made from Studio's previews",
};
