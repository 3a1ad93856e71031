import type { ReactNode } from 'react';
import type { AgentForm } from './agent-form.ts';
import { BehaviourSection } from './behaviour-section.tsx';
import { ChoicesSection } from './choices-section.tsx';
import { GroupsSection } from './groups-section.tsx';
import { ModelSection } from './model-section.tsx';
import { PermissionsSection } from './permissions-section.tsx';
import { ProfileSection } from './profile-section.tsx';
import { SectionLinks } from './section-links.tsx';

/** Every setting of an agent, the most needed first. */
export function AgentSections({ identifier, ...context }: AgentForm & { identifier?: ReactNode }): ReactNode {
  return (
    <>
      <SectionLinks />
      <ProfileSection {...context} identifier={identifier} />
      <GroupsSection {...context} />
      <ChoicesSection
        {...context}
        setting="richChatWidgets"
        lead="What it can show in a reply. A proposal always gets its card."
      />
      <ChoicesSection {...context} setting="includeSdkTools" />
      <ChoicesSection
        {...context}
        setting="skills"
        lead="Guides that it reads when a task calls for one."
        whenEmpty="There are none yet. Skills come in bundles."
      />
      <ChoicesSection
        {...context}
        setting="mcpServers"
        lead="Tools of other systems. One that changes something asks first, unless its server is trusted."
        whenEmpty="There are none yet. Add them under `mcpServers` in the configuration file."
      />
      <ModelSection {...context} />
      <PermissionsSection {...context} />
      <BehaviourSection {...context} />
    </>
  );
}
