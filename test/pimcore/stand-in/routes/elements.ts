import { Answer, apiError, empty, forbidden, list, notFound, validate } from '../answers.ts';
import { startJob } from '../jobs.ts';
import { demand } from '../rights.ts';
import { route } from '../router.ts';
import { checkPlace } from '../saving.ts';
import { ROOT } from '../tree.ts';

export const elementRoutes = [
  route('GET /elements/{elementType}/path', 'element', ({ pim, user, elementType, query: { elementPath } }) => {
    validate({ elementPath });
    const element = pim.tree(elementType).at(elementPath);
    if (!element) throw notFound(elementType, elementPath);
    return { id: demand(pim, user, element, 'view').id };
  }),
  route('POST /elements/{elementType}/folder/{parentId}', 'element', ({ pim, user, elementType, parentId, body }) => {
    const [tree, key] = [pim.tree(elementType), body.folderName];
    validate({ folderName: typeof key === 'string' });
    demand(pim, user, tree.need(parentId), 'create');
    if (tree.child(parentId, key)) throw apiError(409, `The folder ${key} exists`, 'error_folder_exists');
    checkPlace(tree, { parentId, key });
    tree.add({ parentId, key });
    return empty();
  }),
  route('GET /elements/{elementType}/delete-info/{id}', 'element', ({ pim, elementType, id }) => {
    pim.tree(elementType).need(id);
    return { hasDependencies: pim.tree(elementType).descendants(id).length > 0, canUseRecycleBin: false };
  }),
  route('DELETE /elements/{elementType}/delete/{id}', 'element', ({ pim, user, elementType, id }) => {
    const tree = pim.tree(elementType);
    if (id === ROOT) throw forbidden('delete');
    demand(pim, user, tree.need(id), 'delete');
    if (tree.descendants(id).length > 0) return new Answer(201, { id: startJob(pim, [() => tree.remove(id)]) });
    tree.remove(id);
    return empty();
  }),
  route('POST /execution-engine/running-jobs', null, ({ pim }) =>
    list(
      pim.jobs
        .filter(({ state }) => state === 'running')
        .map(({ id, state, totalSteps }) => ({ id, state, totalSteps })),
    ),
  ),
];
