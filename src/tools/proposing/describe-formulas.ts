import { z } from 'zod';
import { FUNCTIONS } from '../../proposals/formulas/compile-term.ts';

const NAMES = [...FUNCTIONS.keys()].filter((name) => name !== 'CONCATENATE').join(' ');

/** For objects alone, to keep the prompt short. Other elements hold mostly text, and an unknown function gets the nearest. */
export const ALL_FUNCTIONS = `They have + - * / & = <> < > and ${NAMES}. ROUND(x, -2) gives hundreds. CEILING and FLOOR take a step, such as 0.05. APPEND adds nothing twice. Arithmetic on an empty value leaves that element out.`;

/** The `formulas` argument of a tool, with an example that suits it. */
export function describeFormulas(
  example: string,
  { keys = 'field path', functions = 'They have IF, TRIM, LEFT, PROPER and the like.' } = {},
): z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodString>> {
  return z
    .record(z.string(), z.string())
    .optional()
    .describe(`Spreadsheet formulas by ${keys}, with fields for cells: ${example}. ${functions}`);
}
