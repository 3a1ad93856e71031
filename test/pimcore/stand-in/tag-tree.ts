import { notFound } from './answers.ts';

/** Tags by id. The parent of a top-level tag is 0. */
export class TagTree extends Map {
  #lastId = 0;

  add({ id = this.#lastId + 1, name, parentId = 0 }) {
    this.#lastId = Math.max(this.#lastId, id);
    this.set(id, { id, name, parentId });
    return id;
  }

  need(id) {
    if (!this.has(id)) throw notFound('tag', id);
    return this.get(id);
  }

  /** The ids of a tag and its ancestors, nearest first. */
  lineage(id) {
    return this.has(id) ? [id, ...this.lineage(this.get(id).parentId)] : [];
  }

  children(id) {
    return [...this.values()].filter(({ parentId }) => parentId === id).sort((a, b) => a.name.localeCompare(b.name));
  }
}
