import { newObject } from './small-catalog.ts';

/**
 * How the catalogue suites address one catalogue. Its `fixture` has:
 *
 * - `open()`, which gives the catalogue in English and German, with the classes `CAR` and `MAKER` and no object of them;
 * - `root`, the folder that holds all that the suites make, and `prefix`, which stands before both class names;
 * - `many`, how many objects are paged through, and `colors`, if that list has options;
 * - `differences`: by name, why a case cannot hold there. `own-full-text` is for a search that is not Steward's, and
 *   `narrow-values` for a store that does not take every key, text and number.
 */
export function settingOf({ root = '', prefix = '', differences = {} }) {
  return {
    Car: `${prefix}Car`,
    Maker: `${prefix}Maker`,
    root,
    newObject(...given) {
      const { className, folder, ...rest } = newObject(...given);
      return { ...rest, className: prefix + className, folder: root + folder };
    },
    write: (catalog, work) => (catalog.directWriter ? work(catalog.directWriter) : catalog.apply(work)),
    skipFor: (skip, difference) => skip(difference in differences, differences[difference]),
  };
}
