import { z } from 'zod';
import { ElementType } from './elements.ts';

/** What not every catalogue can do. All else, every one can. */
export const Ability = z.enum([
  'edit-classes',
  'delete',
  'add-files',
  'create-documents',
  'editables',
  'variants',
  'edit-target-groups',
  'templates',
]);
export type Ability = z.infer<typeof Ability>;

export const Abilities = z
  .object({
    atomic: z.boolean().describe('A proposal applies whole or not at all. Otherwise it applies in the background.'),
    withheld: z.partialRecord(Ability, z.string()).describe('What it cannot do, each with why in whole sentences.'),
    source: z
      .object({
        name: z.string(),
        editor: z.string().describe("The name of the system's own interface."),
        home: z.string().describe('The address of that interface.'),
        links: z.record(ElementType, z.string()).describe('With its id appended, each opens an element there.'),
      })
      .optional()
      .describe('The system that holds the catalogue, if Steward does not.'),
  })
  .meta({ id: 'Abilities' });
export type Abilities = z.infer<typeof Abilities>;
