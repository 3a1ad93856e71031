import type { Value } from '../../../protocol/elements.ts';
import { sameValue } from '../../../protocol/field-path.ts';
import { keepLatest } from '../keep-latest.ts';

/** More than the objects of one slice, which is as long as a write matters here. */
const KEPT = 100;

/** The values that were written last, since their heirs now show them, and that is no conflict. */
export class OwnWrites {
  readonly #values = new Map<number, Record<string, Value | null>>();

  add(id: number, values: Record<string, Value | null>): void {
    keepLatest(this.#values, id, values, KEPT);
  }

  has(id: number | undefined, path: string, value: Value | null): boolean {
    const written = this.#values.get(id ?? 0)?.[path];
    return written !== undefined && sameValue(written, value);
  }
}
