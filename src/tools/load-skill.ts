import { z } from 'zod';
import { StewardError } from '../protocol/errors.ts';
import { didYouMean } from '../protocol/nearest.ts';
import { cut } from '../protocol/text.ts';
import { readPassage } from '../uploads/passage.ts';
import { defineTool, type Tool } from './tool.ts';
import type { Skill } from './toolbox.ts';

/** Short enough for a result to stay under the size cap once it is written as JSON. */
const PART = 14_000;
const FILES_LISTED = 50;

const Input = z.object({
  name: z.string(),
  file: z.string().optional().describe('A file that the instructions refer to.'),
  offset: z.int().min(0).optional(),
});

async function partOf(skill: Skill, file: string | undefined, offset: number): ReturnType<typeof readPassage> {
  if (!file || file === 'SKILL.md') {
    const rest = skill.text.slice(offset);
    return { text: cut(rest, PART, ''), goesOn: rest.length > PART };
  }
  const path = skill.files.get(file.replace(/^\.\//, ''));
  if (path) return readPassage({ path, name: file }, offset, PART);
  const hint = didYouMean(file, [...skill.files.keys()]);
  throw new StewardError('not_found', `The skill \`${skill.name}\` has no file \`${cut(file, 100)}\`. ${hint}`);
}

/** Reads these skills and no others. */
export function loadSkill(skills: readonly Skill[]): Tool {
  return defineTool({
    name: 'load_skill',
    description: 'Gives the instructions of one of your skills.',
    input: Input,
    activity: 'Reading a skill',
    async run({ name, file, offset = 0 }) {
      const skill = skills.find((each) => each.name === name);
      if (!skill) {
        const names = skills.map((each) => each.name).join(', ');
        throw new StewardError('forbidden', `You have no skill \`${cut(name, 100)}\`. You may load: ${names}.`);
      }
      const { text, goesOn } = await partOf(skill, file, offset);
      const model = {
        name,
        text,
        ...(!file && skill.files.size > 0 && { files: [...skill.files.keys()].slice(0, FILES_LISTED) }),
        ...(goesOn && { note: `For the rest, call again with offset ${offset + text.length}.` }),
      };
      return { model, activity: `Read the skill “${name}”` };
    },
  });
}
