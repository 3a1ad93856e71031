import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TestSteward } from './steward.ts';

let steward;
beforeAll(async () => {
  // With a search engine, the presets have every tool that they can have. It is never asked.
  const webSearch = { type: 'searxng', baseUrl: 'http://search.invalid' };
  steward = await TestSteward.start({ model: true, demo: false, config: { webSearch } });
});
afterAll(() => steward.stop());

test.each([
  ['general-assistant', 5_000],
  ['data-management', 8_000],
])('the system message and the tools of %s take at most %i tokens', async (agentName, budget) => {
  const { requests } = await (await steward.newChat(agentName)).say('Hello');
  const [{ system, body, toolNames }] = requests;
  expect(toolNames).toContain('web_search');
  expect(countTokens(system) + countTokens(JSON.stringify(body.tools))).toBeLessThanOrEqual(budget);
});
