import type { PimcoreSettings } from '../../config/catalog-settings.ts';
import type { Abilities, Ability } from '../../protocol/abilities.ts';

export const WITHHELD: Record<Ability, string> = {
  'edit-classes':
    'Classes and asset metadata fields are defined in Pimcore, where a change also rebuilds tables and code. Edit them in Pimcore Studio.',
  delete:
    'Pimcore deletes an element for good, with all that is below it, so Steward could not undo it. Unpublish it, or delete it in Pimcore Studio.',
  'add-files':
    'Pimcore silently renames an upload whose name is taken, and Steward could not undo a replaced file. Upload files in Pimcore Studio.',
  'create-documents':
    "A new document needs a controller and a template from the Pimcore project's code, which Steward cannot see. Create it in Pimcore Studio.",
  editables:
    "Pimcore's API does not give the content of a page, so Steward could neither show a change to it nor undo one. Edit it in Pimcore Studio.",
  variants:
    "A variant for a target group is content of a page, which Pimcore's API does not give. Edit it in Pimcore Studio.",
  'edit-target-groups':
    "How Pimcore's API writes target groups is not published, so Steward only reads them. Edit them in Pimcore Studio.",
  templates:
    "Templates are files in the Pimcore project's code, which its API does not reach, so Steward cannot edit them or preview a page.",
};

export function pimcoreAbilities({ url, studioPath }: PimcoreSettings): Abilities {
  const studio = url + studioPath;
  const links = { object: `${studio}/data-object/`, asset: `${studio}/asset/`, document: `${studio}/document/` };
  return {
    atomic: false,
    withheld: WITHHELD,
    source: { name: 'Pimcore', editor: 'Pimcore Studio', home: studio, links },
  };
}
