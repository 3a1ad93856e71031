import { z } from 'zod';

const ADDRESS = 'Expected an address such as https://pim.example.com';

// No message repeats a value, which can be or hold a password.
const Origin = z
  .url({ protocol: /^https?$/, abort: true, error: ADDRESS })
  .transform((text) => new URL(text))
  .refine(({ username, password }) => !username && !password, {
    error: 'Give the login as `username` and `password`, not in the address',
    abort: true,
  })
  .refine(({ href, origin }) => href === `${origin}/`, `${ADDRESS}, with no path. A path goes in \`apiPrefix\``)
  .transform(({ origin }) => origin);

const path = (usual: string) =>
  z
    .string()
    .regex(/^(\/[\w~-][\w.~-]*)+\/?$/, `Expected a path such as ${usual}`)
    .transform((text) => text.replace(/\/$/, ''))
    .default(usual);

const text = (what: string) =>
  z
    .string({ error: ({ input }) => (input === undefined ? `Give ${what}` : 'Expected text: put it in quotes') })
    .min(1, `Give ${what}`);

export const PimcoreSettings = z.strictObject({
  type: z.literal('pimcore', "Expected `pimcore`. For Steward's own catalogue, leave `catalog` out"),
  url: Origin,
  username: text('the name of a Pimcore user'),
  password: text('the password of that Pimcore user'),
  apiPrefix: path('/pimcore-studio/api'),
  studioPath: path('/pimcore-studio'),
  /** For one request. */
  timeoutSeconds: z.number().positive().max(300).default(60),
  /** The address at which this same Pimcore was before. */
  movedFrom: Origin.optional(),
});
export type PimcoreSettings = z.infer<typeof PimcoreSettings>;
