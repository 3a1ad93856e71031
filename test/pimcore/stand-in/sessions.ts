import { randomUUID } from 'node:crypto';
import { Answer } from './answers.ts';

const ATTEMPTS = 3;
const THROTTLE_MS = 5 * 60_000;

/** Logins and their cookies. No other credential is looked at. */
export class Sessions {
  #open = new Map();
  #failures = [];

  logIn(users, { username, password }, lifetime) {
    const recent = this.#failures.filter(({ name, at }) => name === username && at > Date.now() - THROTTLE_MS);
    if (recent.length >= ATTEMPTS) throw new Answer(401, { error: 'Too many failed login attempts. Wait 5 minutes.' });
    const user = [...users.values()].find((one) => one.username === username && one.password === password);
    if (!user) {
      this.#failures.push({ name: username, at: Date.now() });
      throw new Answer(401, { error: 'Invalid credentials.' });
    }
    this.#failures = this.#failures.filter(({ name }) => name !== username);
    const id = randomUUID().replaceAll('-', '');
    this.#open.set(id, { id, user, requestsLeft: lifetime });
    return { user, cookie: `PHPSESSID=${id}; path=/; httponly; samesite=strict` };
  }

  find(headers) {
    const session = this.#open.get(/(?:^|;\s*)PHPSESSID=(\w+)/.exec(headers.cookie ?? '')?.[1]);
    return session?.requestsLeft > 0 ? session : undefined;
  }

  /** The user of a request, which uses up one of the session's. */
  authenticate(headers) {
    const session = this.find(headers);
    if (!session || session.user.twoFactor) throw new Answer(401, { message: 'Log in first' });
    session.requestsLeft--;
    return session.user;
  }

  logOut(headers) {
    this.#open.delete(this.find(headers)?.id);
  }

  expireAll() {
    this.#open.clear();
  }
}
