import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { convertToModelMessages, streamText, type UIMessage } from 'ai';

// The baseline: the route that `useChat` talks to. It has no system message and no tools, and stores nothing.
const provider = createOpenAICompatible({ name: 'scripted', baseURL: process.argv[2] as string, includeUsage: true });

const server = createServer(async (request, response) => {
  const { messages } = (await json(request)) as { messages: UIMessage[] };
  const result = streamText({ model: provider('scripted'), messages: await convertToModelMessages(messages) });
  await result.pipeUIMessageStreamToResponse(response);
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
