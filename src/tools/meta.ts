import { z } from 'zod';
import { plainSchema } from '../models/providers/tool-schema.ts';
import { StewardError } from '../protocol/errors.ts';
import { count, cut } from '../protocol/text.ts';
import { parametersOf } from './parameters.ts';
import { byName, defineTool, type Tool } from './tool.ts';
import type { Group } from './toolbox.ts';

export const EXECUTE = 'execute';

const DiscoverInput = z.object({});
const DescribeInput = z.object({ toolName: z.string() });
export const ExecuteInput = z.object({
  toolName: z.string(),
  arguments: z.record(z.string(), z.unknown()).optional().describe('As describe_tool gives them.'),
});

export function noSuchTool(toolName: string, allowed: Iterable<string>): StewardError {
  const names = [...allowed].join(', ');
  return new StewardError('forbidden', `You have no tool \`${cut(toolName, 100)}\`. You may use: ${names}.`);
}

function firstSentence(text: string): string {
  return cut(text.split(/(?<=\.)\s/, 1)[0] ?? '', 200);
}

/** The three tools through which a model reaches groups that are not in its prompt. */
export function metaTools(groups: readonly Group[]): Tool[] {
  const tools = byName(groups.flatMap((group) => group.tools));
  const abilities = groups.map(({ label }) => label).join('; ');
  return [
    defineTool({
      name: 'discover',
      description: `Lists your further tools. Look here before you say that you cannot do something. They can: ${abilities}.`,
      input: DiscoverInput,
      activity: 'Looking for a tool',
      async run() {
        const items = [...tools.values()].map(({ name, description }) => ({
          toolName: name,
          description: firstSentence(description),
        }));
        const note = 'Read a tool with describe_tool, and then call it with execute.';
        return { model: { tools: items, note }, activity: `Found ${count(tools.size, 'more tool')}` };
      },
    }),
    defineTool({
      name: 'describe_tool',
      description: 'Gives the full description and the arguments of a tool that discover lists.',
      input: DescribeInput,
      activity: 'Reading how a tool works',
      async run({ toolName }) {
        const tool = tools.get(toolName);
        if (!tool) throw noSuchTool(toolName, tools.keys());
        const parameters = plainSchema({ ...parametersOf(tool) });
        return { model: { toolName, description: tool.description, parameters }, activity: 'Read how a tool works' };
      },
    }),
    defineTool({
      name: EXECUTE,
      description: 'Calls a tool that discover lists, and gives its result.',
      input: ExecuteInput,
      activity: 'Using a tool',
      // The dispatcher turns a call of any tool that the agent has into that call, so only the others end here.
      run: ({ toolName }) => Promise.reject(noSuchTool(toolName, tools.keys())),
    }),
  ];
}
