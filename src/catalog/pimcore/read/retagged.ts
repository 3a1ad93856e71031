import type { AnyElementType } from '../../../protocol/elements.ts';
import { keepLatest } from '../keep-latest.ts';

const SECONDS = 120;
const MOST = 5_000;

interface Entry {
  elementType: AnyElementType;
  id: number;
  until: number;
  /** As last read from Pimcore's database. */
  tagIds?: number[];
}

/** The elements whose tags Steward changed lately. Pimcore's index learns of that through a queue. */
export class Retagged {
  readonly #entries = new Map<string, Entry>();

  add(elementType: AnyElementType, id: number): void {
    keepLatest(this.#entries, `${elementType} ${id}`, { elementType, id, until: Date.now() + SECONDS * 1000 }, MOST);
  }

  /** All of this type, or those among `ids`. */
  among(type: AnyElementType, ids?: readonly number[]): Entry[] {
    const [wanted, now] = [ids && new Set(ids), Date.now()];
    return [...this.#entries.values()].filter(
      ({ elementType, id, until }) => elementType === type && until > now && (wanted?.has(id) ?? true),
    );
  }
}
