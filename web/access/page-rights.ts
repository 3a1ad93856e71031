import type { Ability } from '../../src/protocol/abilities.ts';
import type { Session } from '../../src/protocol/agents.ts';
import { can, RIGHTS, type Right, ROLE_LABELS } from '../../src/protocol/rights.ts';

/** By the first part of a page's address. The other pages are for everyone. */
const NEEDS = new Map<string, Right>([
  ['inbox', 'propose'],
  ['import', 'propose'],
  ['classes', 'admin'],
  ['agents', 'admin'],
  ['new-agent', 'admin'],
  ['house-rules', 'admin'],
  ['settings', 'admin'],
  ['users', 'admin'],
]);

const ABILITIES = new Map<string, Ability>([
  ['classes', 'edit-classes'],
  ['templates', 'templates'],
]);

const WITH_ACCOUNTS = ['users', 'account'];

const pageAt = (path: string): string => path.split('/')[1]?.toLowerCase() ?? '';

/** Why the catalogue has no use for the page. */
export function whyWithheld(path: string, session: Session | undefined): string | undefined {
  const ability = ABILITIES.get(pageAt(path));
  return ability && session?.abilities.withheld[ability];
}

/** Why the user cannot open the page, or undefined where they can. */
export function whyClosed(path: string, session: Session | undefined): string | undefined {
  const page = pageAt(path);
  if (WITH_ACCOUNTS.includes(page) && !session?.login) return 'Steward runs in local mode, which has no accounts.';
  const withheld = whyWithheld(path, session);
  if (withheld) return withheld;
  const right = NEEDS.get(page);
  if (!right || (session && can(session.user, right))) return undefined;
  return `It takes the role ${ROLE_LABELS[RIGHTS[right].role]}. An administrator can change yours.`;
}
