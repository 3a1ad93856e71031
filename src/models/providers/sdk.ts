import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Prompt,
  LanguageModelV3ProviderTool,
  LanguageModelV3StreamResult,
} from '@ai-sdk/provider';
import type { ModelRequest, ToolSpec } from '../chat-model.ts';
import type { Endpoint } from '../endpoint.ts';
import { plainSchema } from './tool-schema.ts';

const PLAIN = new WeakMap<ToolSpec['parameters'], ReturnType<typeof plainSchema>>();

/** Each is worked out once, though every request has it. */
function inputSchemaOf(parameters: ToolSpec['parameters']): ReturnType<typeof plainSchema> {
  const schema = PLAIN.get(parameters) ?? plainSchema(parameters);
  PLAIN.set(parameters, schema);
  return schema;
}

/** A provider's own web search, as its SDK names it. Azure's is OpenAI's. */
function search(id: LanguageModelV3ProviderTool['id'], args = {}): LanguageModelV3ProviderTool[] {
  return [{ type: 'provider', id, name: 'web_search', args }];
}

/** Loads the provider's package on first use. It is given its address and key, so it reads no environment variable. */
export async function startStream(
  endpoint: Endpoint,
  prompt: LanguageModelV3Prompt,
  { tools: specs, searchesWeb }: ModelRequest,
  fetch: typeof globalThis.fetch,
): Promise<LanguageModelV3StreamResult> {
  const { type, baseUrl, apiKey, model } = endpoint;
  const settings = { baseURL: baseUrl, apiKey, fetch };
  const tools = specs.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    name,
    description: description.toWellFormed(),
    inputSchema: inputSchemaOf(parameters),
  }));
  // Left to itself, the Responses API stores the conversation and makes every optional argument required.
  const responses: LanguageModelV3CallOptions = {
    prompt,
    tools: searchesWeb ? search('openai.web_search') : tools.map((tool) => ({ ...tool, strict: false })),
    toolChoice: searchesWeb && { type: 'tool', toolName: 'web_search' },
    providerOptions: { [type]: { store: false } },
  };

  switch (type) {
    case 'anthropic': {
      const { createAnthropic } = await import('@ai-sdk/anthropic');
      return createAnthropic(settings)(model).doStream({
        prompt,
        tools: searchesWeb ? search('anthropic.web_search_20250305', { maxUses: 2 }) : tools,
      });
    }
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return createOpenAI(settings).responses(model).doStream(responses);
    }
    case 'azure': {
      const { createAzure } = await import('@ai-sdk/azure');
      return createAzure(settings).responses(model).doStream(responses);
    }
    case 'google': {
      const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
      // The SDK would declare the tools in Gemini's OpenAPI subset, which has no objects with free keys.
      const functionDeclarations = tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        parametersJsonSchema: inputSchema,
      }));
      const withTools: typeof fetch = (url, init) =>
        fetch(url, {
          ...init,
          body: JSON.stringify({ ...JSON.parse(String(init?.body)), tools: [{ functionDeclarations }] }),
        });
      return createGoogleGenerativeAI({ ...settings, fetch: tools.length ? withTools : fetch })(model).doStream({
        prompt,
        tools: searchesWeb && search('google.google_search'),
      });
    }
    case 'openai-compatible': {
      const { streamCompatible } = await import('./compatible-model.ts');
      return streamCompatible(endpoint, { prompt, tools }, fetch);
    }
  }
}
