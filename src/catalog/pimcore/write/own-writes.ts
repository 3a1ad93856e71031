/** Far more than the objects of one slice, which is as long as a write matters here. */
const KEPT = 200;

/** The fields that were written last, since their heirs now show another value, and that is no conflict. */
export class OwnWrites {
  readonly #paths = new Map<number, string[]>();

  add(id: number, paths: string[]): void {
    this.#paths.delete(id);
    this.#paths.set(id, paths);
    const [oldest = id] = this.#paths.keys();
    if (this.#paths.size > KEPT) this.#paths.delete(oldest);
  }

  has(id: number | undefined, path: string): boolean {
    return this.#paths.get(id ?? 0)?.includes(path) ?? false;
  }
}
