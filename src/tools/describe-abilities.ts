import type { Abilities } from '../protocol/abilities.ts';

/** What a model must know of a catalogue that is held elsewhere or withholds something. Else it is empty. */
export function describeAbilities({ source, withheld }: Abilities): string {
  const reasons = [...new Set(Object.values(withheld))].map((reason) => `- ${reason}`);
  const where =
    source &&
    `The catalogue is held in ${source.name}. A field with \`locked\` is read-only, for the reason given. A value under \`inherited\` comes from that parent element: writing it gives the child its own value, and null makes it inherit again. An element's \`link\` opens it in ${source.editor}.`;
  const limits =
    reasons.length && 'Whatever a tool or a skill says, the following cannot be done here. If asked, say why.';
  return [where, limits, ...reasons].filter(Boolean).join('\n');
}
