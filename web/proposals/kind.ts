import { type Icon, IconFilePencil, IconFileText, IconPhotoEdit, IconTags, IconTemplate } from '@tabler/icons-react';
import { type ComponentType, lazy } from 'react';
import type { Abilities } from '../../src/protocol/abilities.ts';
import type { BuiltInKind, Proposal, ProposalKind } from '../../src/protocol/proposals.ts';
import { TagChange } from '../tags/tag-change.tsx';
import { AssetStrip } from './asset-strip.tsx';
import type { ChangeProps } from './element-change.tsx';

type Part = ComponentType<{ proposal: Proposal }>;

/** All that is particular to one kind of proposal. The card, the decisions and the review serve every kind. */
interface Kind {
  Icon: Icon;
  /** The `ChangeRow`s of one change, in place of `ElementChange`. Any of these components can be lazy. */
  Change?: ComponentType<ChangeProps>;
  /** What the card shows above its changes. */
  Lead?: Part;
  /** The review's first tabs, before its lists of changes. */
  tabs?(proposal: Proposal, abilities: Abilities): { name: string; label: string; View: Part }[];
}

const TemplateSource = lazy(async () => ({ default: (await import('../templates/template-proposal.tsx')).SourceTab }));
const TemplatePreview = lazy(async () => ({
  default: (await import('../templates/template-proposal.tsx')).PreviewTab,
}));

const documentTab = (name: 'PreviewTab' | 'EditTab' | 'SettingsTab'): Part =>
  lazy(async () => ({ default: (await import('../documents/review/tabs.tsx'))[name] }));
const DOCUMENT_TABS = [
  { name: 'preview', label: 'Preview', View: documentTab('PreviewTab') },
  { name: 'edit', label: 'Edit', View: documentTab('EditTab') },
  { name: 'settings', label: 'Settings', View: documentTab('SettingsTab') },
];

const KINDS: Record<BuiltInKind, Kind> = {
  'data-object': { Icon: IconFilePencil },

  'asset-metadata': { Icon: IconPhotoEdit, Lead: AssetStrip },

  document: {
    Icon: IconFileText,
    Change: lazy(async () => ({ default: (await import('../documents/review/document-change.tsx')).DocumentChange })),
    tabs: ({ scope }, { withheld }) =>
      !withheld.templates && scope.some(({ elementType }) => elementType === 'document') ? DOCUMENT_TABS : [],
  },

  tags: { Icon: IconTags, Change: TagChange },

  'agent-template': {
    Icon: IconTemplate,
    Change: lazy(async () => ({ default: (await import('../templates/template-proposal.tsx')).TemplateChange })),
    Lead: lazy(async () => ({ default: (await import('../templates/template-proposal.tsx')).TemplateLead })),
    tabs: ({ counts }) => [
      { name: 'source', label: counts.deleted ? 'Used by' : 'Source', View: TemplateSource },
      { name: 'preview', label: 'Preview', View: TemplatePreview },
    ],
  },
};

const BUNDLE_KIND: Kind = {
  Icon: IconFilePencil,
  Lead: lazy(async () => ({ default: (await import('../bundles/bundle-lead.tsx')).BundleLead })),
};

export const isBuiltIn = (name: ProposalKind): name is BuiltInKind => Object.hasOwn(KINDS, name);

export function kindOf(name: ProposalKind): Kind {
  return isBuiltIn(name) ? KINDS[name] : BUNDLE_KIND;
}
