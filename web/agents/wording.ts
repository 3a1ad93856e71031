import type {
  AgentParts,
  AgentSetting,
  AgentSettings,
  ManagedAgent,
  Origin,
} from '../../src/protocol/agent-settings.ts';
import { ROLE_LABELS } from '../../src/protocol/rights.ts';
import { count, listInWords, nameInWords } from '../../src/protocol/text.ts';

export const SETTING_LABELS: Record<AgentSetting, string> = {
  displayName: 'Name',
  description: 'Description',
  whenToUse: 'When to use it',
  icon: 'Icon',
  systemMessage: 'Instructions',
  provider: 'Provider',
  model: 'Model',
  skills: 'Skills',
  pimcoreMcpServers: 'Tools always offered',
  pimcoreMetaGroups: 'Tools on demand',
  mcpServers: 'MCP servers',
  richChatWidgets: 'Widgets',
  includeSdkTools: 'Questions and the web',
  pauseAfter: 'Pause',
  allowAgentSwitch: 'Knows the other agents',
  permissions: 'Who may use it',
  enabled: 'Enabled',
};

export const SOURCE_LABELS: Record<Origin['source'], string> = {
  preset: 'Preset',
  bundle: 'Bundle',
  file: 'Configuration file',
  interface: 'Made here',
};

interface Choice {
  name: string;
  label: string;
  description?: string;
}

/** A tool's own description is written for a model. */
const TOOL_WORDS = new Map([
  ['show_data_table', ['Tables', 'To sort, search and export.']],
  ['show_data_object_preview', ['Object cards', 'With an image and a few key fields.']],
  ['show_asset_preview', ['Asset galleries', 'Thumbnails that open the asset.']],
  ['pimcore_open_element', ['Element links', 'A button that opens an object, asset or document.']],
  ['pimcore_switch_agent', ['Agent suggestions', 'A button that switches to another agent.']],
  ['ask_user', ['Ask questions', 'It waits for the answer before it goes on.']],
  ['web_search', ['Search the web', 'People see each query.']],
  ['web_fetch', ['Read web pages', 'It asks first for an address that nobody gave it.']],
]);

/** `show_star_rating` is "Star rating". */
export function inWords(name: string): string {
  return name === 'pql' ? 'PQL' : nameInWords(name.replace(/^show_/, ''));
}

export type ListSetting = { [S in AgentSetting]: AgentSettings[S] extends string[] ? S : never }[AgentSetting];

export function choicesOf(setting: ListSetting, parts: AgentParts): Choice[] {
  if (setting === 'mcpServers') return parts.mcpServers.map((name) => ({ name, label: name }));
  if (setting === 'pimcoreMcpServers' || setting === 'pimcoreMetaGroups') return parts.groups;
  const described = { skills: parts.skills, richChatWidgets: parts.widgets, includeSdkTools: parts.sdkTools }[setting];
  return described.map(({ name, description: own }) => {
    const [label = inWords(name), description = own] = TOOL_WORDS.get(name) ?? [];
    return { name, label, description };
  });
}

export function audienceInWords({ role, user }: AgentSettings['permissions']): string {
  return listInWords([...role.map((each) => `${ROLE_LABELS[each].toLowerCase()}s`), ...user]) || 'everyone';
}

export function valueInWords(setting: AgentSetting, settings: AgentSettings, parts: AgentParts): string {
  const value = settings[setting];
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (value === null) return 'the default';
  if (typeof value === 'string') return value || 'empty';
  if ('role' in value) return audienceInWords(value);
  if (!Array.isArray(value))
    return `${count(value.toolCalls, 'tool call')} or ${count(value.timeoutMinutes, 'minute')}`;
  const choices = choicesOf(setting as ListSetting, parts);
  return listInWords(value.map((name) => choices.find((choice) => choice.name === name)?.label ?? name)) || 'none';
}

/** "Preset · changed in the configuration file · 2 settings overridden". */
export function sourceInWords({ origins: [first, ...later], overridden, state }: ManagedAgent): string {
  if (!first || state === 'orphaned') return 'Edits of an agent that has gone';
  const changedIn = new Set(
    later.flatMap(({ source }) => (source === 'interface' ? [] : SOURCE_LABELS[source].toLowerCase())),
  );
  return [
    SOURCE_LABELS[first.source],
    ...[...changedIn].map((label) => `changed in ${label === 'bundle' ? 'a' : 'the'} ${label}`),
    ...(overridden.length ? [`${count(overridden.length, 'setting')} overridden`] : []),
  ].join(' · ');
}
