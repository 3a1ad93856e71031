import { notFound } from './answers.ts';

export const ROOT = 1;
export const now = () => Math.floor(Date.now() / 1000);

/** The elements of one type, by id. */
export class Tree extends Map {
  #lastId = 0;
  #knownPaths = new Map();

  constructor(elementType) {
    super();
    this.elementType = elementType;
    this.add({ key: '', parentId: 0 });
  }

  add({ id = this.#lastId + 1, parentId = ROOT, type = 'folder', tags = [], ...rest }) {
    if (this.has(id)) throw new Error(`The ${this.elementType} id ${id} is taken.`);
    this.#lastId = Math.max(this.#lastId, id);
    const dates = { creationDate: now(), modificationDate: now() };
    const element = { id, elementType: this.elementType, parentId, type, tags: [...tags], ...dates, ...rest };
    this.set(id, element);
    return element;
  }

  need(id) {
    if (!this.has(id)) throw notFound(this.elementType, id);
    return this.get(id);
  }

  /** The element and its ancestors, nearest first. */
  lineage(element) {
    const line = [];
    for (let one = element; one; one = this.get(one.parentId)) line.push(one);
    return line;
  }

  path(element) {
    if (element.id === ROOT) return '/';
    const parent = this.get(element.parentId);
    return parent.id === ROOT ? '/' : `${this.fullPath(parent)}/`;
  }

  fullPath(element) {
    return this.path(element) + element.key;
  }

  /** The database compares keys without regard to case. */
  child(parentId, key) {
    const wanted = key.toLowerCase();
    for (const one of this.values()) if (one.parentId === parentId && one.key.toLowerCase() === wanted) return one;
  }

  at(path) {
    const keys = path.split('/').filter(Boolean);
    return keys.reduce((parent, key) => parent && this.child(parent.id, key), this.get(ROOT));
  }

  /** The element at a path, with folders made for whatever is missing. */
  folder(path) {
    const known = this.get(this.#knownPaths.get(path));
    if (known && this.fullPath(known) === path) return known;
    let parent = this.get(ROOT);
    for (const key of path.split('/').filter(Boolean)) {
      parent = this.child(parent.id, key) ?? this.add({ key, parentId: parent.id });
    }
    this.#knownPaths.set(path, parent.id);
    return parent;
  }

  isBelow(element, ancestorId) {
    for (let one = element; one; one = this.get(one.parentId)) if (one.parentId === ancestorId) return true;
    return false;
  }

  descendants(id) {
    return [...this.values()].filter((one) => this.isBelow(one, id));
  }

  remove(id) {
    for (const one of this.descendants(id)) this.delete(one.id);
    this.delete(id);
  }
}
