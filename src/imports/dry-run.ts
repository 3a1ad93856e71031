import type { Catalog } from '../catalog/catalog.ts';
import type { Draft } from '../proposals/draft.ts';
import { createProposals } from '../proposals/engine.ts';
import type { Proposed } from '../proposals/proposals.ts';

class RollBack extends Error {
  constructor(readonly proposed: Proposed) {
    super('A dry run takes back its transaction.');
  }
}

function withApply(catalog: Catalog, apply: Catalog['apply']): Catalog {
  return new Proxy(catalog, {
    get(target, name: keyof Catalog) {
      const member = target[name];
      if (name === 'apply') return apply;
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}

/**
 * Has the engine check and count a draft inside a transaction that is then taken back. Nothing is written to the
 * catalogue even there, and the proposal in the answer no longer exists.
 */
export async function tryDraft(catalog: Catalog, draft: Draft): Promise<Proposed> {
  try {
    return await catalog.apply(async (writer, records) => {
      const inTransaction = withApply(catalog, (work) => work(writer, records));
      throw new RollBack(await createProposals(inTransaction, { reader: records }).propose(draft));
    });
  } catch (error) {
    if (error instanceof RollBack) return error.proposed;
    throw error;
  }
}
