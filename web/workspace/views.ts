import { type ComponentType, lazy } from 'react';
import type { Ability } from '../../src/protocol/abilities.ts';
import type { ElementDetail, ElementType } from '../../src/protocol/elements.ts';
import { AssetDetails } from '../assets/asset-details.tsx';
import { DetailsTab } from './details-tab.tsx';
import { HistoryTab } from './history-tab.tsx';

interface View {
  /** As it stands in the address. */
  name: string;
  label: string;
  needs?: Ability;
  View: ComponentType<{ object: ElementDetail }>;
}

const DETAILS: View = { name: 'details', label: 'Details', View: DetailsTab };
const HISTORY: View = { name: 'history', label: 'History', View: HistoryTab };

/** The workspace's tabs for each type. The first opens by default. */
export const VIEWS: Record<ElementType, View[]> = {
  object: [DETAILS, HISTORY],

  asset: [{ ...DETAILS, View: AssetDetails }, HISTORY],

  document: [
    {
      name: 'preview',
      label: 'Preview',
      needs: 'templates',
      View: lazy(async () => ({ default: (await import('../documents/document-preview.tsx')).DocumentPreview })),
    },
    {
      name: 'edit',
      label: 'Edit',
      View: lazy(async () => ({ default: (await import('../documents/document-editor.tsx')).DocumentEditor })),
    },
    HISTORY,
  ],
};
