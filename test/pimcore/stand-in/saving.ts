import { apiError, taken } from './answers.ts';
import { demand, may } from './rights.ts';
import { now } from './tree.ts';

/** The draft that a user is shown: anyone's saved version, or their own auto-save. */
export const draftFor = (user, { draft }) => (draft && (!draft.isAutoSave || draft.userId === user.id) ? draft : null);

export function draftData(user, element) {
  const draft = draftFor(user, element);
  return draft && { id: draft.id, modificationDate: draft.modificationDate, isAutoSave: draft.isAutoSave };
}

export function keepDraft(pim, element, content, { userId, isAutoSave = false } = {}) {
  element.draft = { id: pim.nextId(), modificationDate: now(), isAutoSave, userId, ...content };
}

/** Refuses a key that is not allowed, or that a sibling has. */
export function checkPlace(tree, { id, parentId, key }) {
  const parent = tree.need(parentId);
  if (key === '' || key !== key.trim() || key.length > 255 || /[/<>\p{Cc}]|^\.\.?$/u.test(key)) {
    throw apiError(500, `The element could not be saved: the key [${key}] is not valid`);
  }
  if (tree.lineage(parent).some((one) => one.id === id)) {
    throw apiError(500, 'The element could not be saved: it cannot be below itself');
  }
  const sibling = tree.child(parentId, key);
  if (sibling && sibling.id !== id) throw taken(tree.fullPath(sibling));
}

/**
 * Saves an object or document as the `task` of the request says. `change` edits a copy, of which the properties named
 * in `content` make a draft. No request can say which version it was built on.
 */
export function save({ pim, user, element, sent, content, change, check }) {
  const task = sent.task ?? 'save';
  demand(pim, user, element, task === 'publish' || task === 'unpublish' ? task : 'save');
  const contentOf = (source) => Object.fromEntries(content.map((name) => [name, structuredClone(source[name])]));
  const base = (sent.useDraftData === true && draftFor(user, element)) || element;
  const copy = { ...element, ...contentOf(base), key: sent.key ?? element.key };
  copy.parentId = sent.parentId ?? element.parentId;
  if (element.type !== 'folder') change(copy);

  const isHeldBack = task === 'save' && element.published && !may(pim, user, element, 'publish');
  if (isHeldBack || task === 'version' || task === 'autoSave') {
    return keepDraft(pim, element, contentOf(copy), { userId: user.id, isAutoSave: task === 'autoSave' });
  }
  if (!['save', 'publish', 'unpublish'].includes(task)) return;

  if (element.type !== 'folder') {
    copy.published = task === 'save' ? (sent.published ?? element.published) : task === 'publish';
    if (copy.published !== element.published) demand(pim, user, element, copy.published ? 'publish' : 'unpublish');
    check?.(copy);
  }
  commit(pim, user, element, copy);
}

/** Makes changes live, which buries any draft. */
export function commit(pim, user, element, changes) {
  const { key = element.key, parentId = element.parentId } = changes;
  if (key !== element.key || parentId !== element.parentId) {
    demand(pim, user, element, 'rename');
    checkPlace(pim.tree(element.elementType), { id: element.id, key, parentId });
  }
  Object.assign(element, changes, { key, parentId, draft: null, modificationDate: now(), userModification: user.id });
}
