import { keepLatest } from '../keep-latest.ts';

/** Keeps the latest few answers for a while. Those who ask at once share one, and a failure is not kept. */
export class Memo<Answer> {
  readonly #kept = new Map<string, { until: number; answer: Promise<Answer> }>();

  constructor(
    private readonly seconds: number,
    private readonly most: number,
  ) {}

  get(key: string, load: () => Promise<Answer>): Promise<Answer> {
    const known = this.#kept.get(key);
    return known && known.until > Date.now() ? known.answer : this.renew(key, load);
  }

  renew(key: string, load: () => Promise<Answer>): Promise<Answer> {
    const answer = load();
    keepLatest(this.#kept, key, { until: Date.now() + this.seconds * 1000, answer }, this.most);
    answer.catch(() => this.#kept.get(key)?.answer === answer && this.#kept.delete(key));
    return answer;
  }

  clear(): void {
    this.#kept.clear();
  }
}
