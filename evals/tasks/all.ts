import { didYouMean } from '../../src/protocol/nearest.ts';
import type { Task } from '../task.ts';
import { CONVERSING } from './conversing.ts';
import { DOCUMENTS } from './documents.ts';
import { EDITING } from './editing.ts';
import { READING } from './reading.ts';
import { RESTRAINT } from './restraint.ts';
import { SHEETS } from './sheets.ts';
import { TAGGING } from './tagging.ts';

const TASKS = [...READING, ...EDITING, ...SHEETS, ...DOCUMENTS, ...TAGGING, ...CONVERSING, ...RESTRAINT];

/** A task's group is the first word of its name. */
const namesOf = ({ name }: Task): string[] => [name, name.replace(/-.*/, '')];

/** `list` names tasks and groups, with commas between them. Without it, all are chosen. */
export function chooseTasks(list: string | undefined): Task[] {
  if (list === undefined) return TASKS;
  const wanted = list.split(',').map((name) => name.trim());
  const known = [...new Set(TASKS.flatMap(namesOf))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no task \`${unknown}\`. ${didYouMean(unknown, known)}`);
  return TASKS.filter((task) => namesOf(task).some((name) => wanted.includes(name)));
}
