import { z } from 'zod';
import { fieldColumns, guessRequest } from '../imports/guess-request.ts';
import { pathFinder } from '../imports/match-class.ts';
import { previewSheet } from '../imports/preview.ts';
import { cut } from '../protocol/text.ts';
import type { AttachmentResult } from '../protocol/tool-results.ts';
import { fileNotice } from './file-notice.ts';
import { defineTool } from './tool.ts';

const ROOM = 16_000;
const MOST_NAMED = 30;

export const readAttachment = defineTool({
  name: 'read_attachment',
  description:
    "Read a file that the user attached: more of a text, or a worksheet's headers and first rows with a guess at how to import it.",
  input: z.object({
    fileId: z.string(),
    offset: z.int().min(0).optional().describe('For a text: its nextOffset.'),
    sheet: z.string().optional(),
    className: z.string().optional().describe('The class to guess for.'),
  }),
  activity: 'Reading a file',
  async run({ fileId, offset, sheet, className }, { uploads, catalog, user, chat }) {
    const file = await uploads.get({ user, chatId: chat?.id }, fileId);
    const activity = `Read ${cut(file.name, 80)}`;
    if (file.contents.kind !== 'sheet') return { model: await fileNotice(file, ROOM, offset), activity };
    const preview = sheet ? await previewSheet(file, { sheet }, catalog.languages) : file.contents.preview;
    const notice = await fileNotice({ ...file, contents: { kind: 'sheet', preview } }, ROOM);
    const guess = await guessRequest(catalog, preview, className);
    const definition = (await catalog.classes()).find(({ name }) => name === guess.className);
    const pathFor = definition && pathFinder(definition, catalog.languages);
    const unmapped = fieldColumns(preview)
      .filter(({ header }) => pathFor && !pathFor(header))
      .map(({ name }) => name);
    const facts = { guess, ...(unmapped.length && { needMapping: unmapped.slice(0, MOST_NAMED) }) };
    return { model: { ...notice, ...facts } satisfies AttachmentResult, activity };
  },
});
