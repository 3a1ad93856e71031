import type { Abilities } from '../protocol/abilities.ts';
import { can, type Standing } from '../protocol/rights.ts';
import type { Tool } from './tool.ts';

export interface Group {
  /** For people: "Read objects". */
  label: string;
  /** The most that its tools do. With `write`, they change the catalogue with no review. */
  access: 'read' | 'propose' | 'write';
  tools: Tool[];
}

export interface Skill {
  name: string;
  description: string;
  /** The instructions, without their front matter. */
  text: string;
  /** The other files of its folder: where each is, by its path within the folder. */
  files: Map<string, string>;
}

/** All that the lists of an agent can name, by name. */
export interface Toolbox {
  groups: Map<string, Group>;
  widgets: Map<string, Tool>;
  sdkTools: Map<string, Tool>;
  skills: Map<string, Skill>;
}

/** Without the groups that do more than the user may. */
export function boundedBy(user: Standing, toolbox: Toolbox): Toolbox {
  return { ...toolbox, groups: new Map([...toolbox.groups].filter(([, { access }]) => can(user, access))) };
}

export function whyUseless({ needs }: Tool, { withheld }: Abilities): string | undefined {
  return needs && withheld[needs];
}

/** Without the tools that cannot work on the catalogue, and the groups that have no others. */
export function fittedTo(abilities: Abilities, toolbox: Toolbox): Toolbox {
  const groups = [...toolbox.groups].flatMap(([name, group]): [string, Group][] => {
    const tools = group.tools.filter((tool) => !whyUseless(tool, abilities));
    return tools.length || !group.tools.length ? [[name, { ...group, tools }]] : [];
  });
  return { ...toolbox, groups: new Map(groups) };
}
