import type { Content } from './content.ts';
import { type Detail, needRight, partAt } from './detail.ts';

/** Settings alone. A save that has no `editableData` leaves every editable alone. */
export function documentContent(detail: Detail): Content {
  return {
    held: ({ name }) => partAt(detail.settingsData, [name]),
    request(changes) {
      // Any save that leaves it out resets it.
      const kept = { missingRequiredEditable: detail.missingRequiredEditable ?? false };
      if (!changes.size) return kept;
      needRight(detail, 'settings', 'so it cannot change its settings');
      // Pimcore's setters for these take only text.
      return {
        ...kept,
        settingsData: Object.fromEntries([...changes].map(([{ name }, value]) => [name, value ?? ''])),
      };
    },
  };
}
