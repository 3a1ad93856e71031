import { Answer, bareString, htmlPage } from './answers.ts';

export const CUT = Symbol('cut');

/** Trouble that a test has ordered for chosen requests. */
export class Faults {
  #waiting = new Set();

  /**
   * Lets `skip` matching requests pass, and strikes the next `times`, before they take effect or `after`. `action` is
   * `hang` (until released), `cut`, `html`, `string`, an answer `{status, body, headers}`, or a function to run meanwhile.
   */
  add({ skip = 0, times = 1, after = false, ...order }) {
    const fault = { ...order, skip, times, after };
    const reached = new Promise((resolve) => Object.assign(fault, { reach: resolve }));
    fault.released = new Promise((resolve) => Object.assign(fault, { release: resolve }));
    this.#waiting.add(fault);
    return { reached, release: fault.release, remove: () => this.#waiting.delete(fault) };
  }

  /** Gives what the client gets instead of the answer, if anything. */
  async strike(request, after) {
    for (const fault of this.#waiting) {
      if (fault.after !== after || !matches(fault, request) || fault.skip-- > 0) continue;
      if (--fault.times === 0) this.#waiting.delete(fault);
      fault.reach(request);
      const outcome = await act(fault, request);
      if (outcome) return outcome;
    }
  }
}

function matches({ method, path, when }, request) {
  if (method && method !== request.method) return false;
  if (path && !(typeof path === 'string' ? path === request.path : path.test(request.path))) return false;
  return !when || when(request);
}

async function act({ action, released }, request) {
  if (action === 'cut') return CUT;
  if (action === 'html') return htmlPage(500);
  if (action === 'string') return bareString(500, 'Something broke');
  if (action === 'hang') await released;
  else if (typeof action === 'function') await action(request);
  else return new Answer(action.status, action.body ?? { message: '' }, action.headers);
}
