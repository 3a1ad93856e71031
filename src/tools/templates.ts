import { z } from 'zod';
import type { CatalogReader } from '../catalog/catalog.ts';
import { allElements } from '../catalog/elements.ts';
import { plainText } from '../catalog/plain-text.ts';
import type { Draft, Entry } from '../proposals/draft.ts';
import type { CatalogElement } from '../protocol/elements.ts';
import { StewardError } from '../protocol/errors.ts';
import { didYouMean } from '../protocol/nearest.ts';
import type { PreviewRequest } from '../protocol/previews.ts';
import { count, cut } from '../protocol/text.ts';
import type { ProposeResult } from '../protocol/tool-results.ts';
import { blocksOf } from '../templates/blocks.ts';
import { declaredEditables, includedSlugs } from '../templates/editables.ts';
import { propose, WHOLE_INPUT } from './proposing/propose.ts';
import { defineTool, type Tool, type ToolContext } from './tool.ts';

const PAGE_SIZE = 40;
/** Short enough for a result to stay under the size cap once it is written as JSON. */
const SOURCE_PART = 12_000;
const RENDERED_CHARACTERS = 600;
const USERS_SHOWN = { offset: 0, limit: 20 };

async function findTemplate(catalog: CatalogReader, slug: string): Promise<CatalogElement> {
  const templates = await allElements(catalog.of('template'));
  const found = templates.find(({ key }) => key === slug);
  if (found) return found;
  const slugs = templates.map(({ key }) => key);
  throw new StewardError('not_found', `There is no template \`${cut(slug, 100)}\`. ${didYouMean(slug, slugs)}`);
}

function outlineOf({ key, title, data }: CatalogElement): object {
  const editables = Object.fromEntries(declaredEditables(String(data.main)).map(({ name, type }) => [name, type]));
  const blocks = blocksOf(String(data.main)).map(({ name }) => name);
  return {
    slug: key,
    label: title,
    type: data.type,
    editables,
    ...(blocks.length > 0 && { blocks }),
    uses: includedSlugs(String(data.main)),
  };
}

/** What the reviewer will see, so that the model notices a template that shows nothing. */
async function textOf(request: PreviewRequest, { proposals, user }: ToolContext): Promise<string> {
  try {
    const { html } = await proposals.preview(user, request);
    return cut(plainText(html ?? ''), RENDERED_CHARACTERS) || '(no text)';
  } catch (error) {
    if (error instanceof StewardError) return `It fails with sample content: ${error.message}`;
    throw error;
  }
}

const listAgentTemplates = defineTool({
  name: 'list_agent_templates',
  needs: 'templates',
  description: "List the Twig templates that lay out documents. With slug, read that one's source and what uses it.",
  activity: 'Reading templates',
  input: z.object({
    slug: z.string().optional(),
    offset: z.int().min(0).optional().describe('Where to go on, if a result says that there is more.'),
  }),
  async run({ slug, offset = 0 }, { catalog, proposals }) {
    const more = (next: number, total: number) => next < total && { note: `For more, call again with offset ${next}.` };
    if (!slug) {
      const { total, items } = await catalog.of('template').findElements({}, { offset, limit: PAGE_SIZE });
      const model = { total, items: items.map(outlineOf), ...more(offset + PAGE_SIZE, total) };
      return { model, activity: `Listed ${count(total, 'template')}` };
    }
    const template = await findTemplate(catalog, slug);
    const source = String(template.data.main);
    const main = cut(source.slice(offset), SOURCE_PART, '');
    const usedBy = await proposals.users(template, USERS_SHOWN);
    const model = { ...outlineOf(template), main, ...more(offset + main.length, source.length), usedBy };
    return { model, activity: `Read the template “${cut(template.title, 80)}”` };
  },
});

const proposeAgentTemplate = defineTool({
  name: 'propose_agent_template',
  needs: 'templates',
  description:
    'Propose a new Twig template, or replace the source of one, for the user to review. It is test-rendered first. ' +
    "Editables are declared by use: {{ pimcore_input('headline', {label: 'Headline'}) }}, and likewise pimcore_textarea, " +
    "_wysiwyg, _numeric, _checkbox, _date, _image, and _relation or _relations with {class: 'NAME'}. Published objects: " +
    "{% for o in find_objects({class: 'NAME', filter: 'PQL', sort: '-FIELD', limit: 6}) %}{{ o.FIELD }}{% endfor %}. An " +
    'image prints as <img>, and asset_url(image) is its address. There is document.title. Use others by slug: ' +
    "{% extends 'SLUG' %}, {% include 'SLUG' %}; read them first. Editables belong to the document, so a piece " +
    'that repeats in a list is a partial that takes a variable. ' +
    'Style with <style>; scripts and files from other sites never load.',
  activity: 'Preparing a template',
  input: z.object({
    ...WHOLE_INPUT.shape,
    action: z.enum(['create', 'update']),
    type: z.enum(['page', 'snippet', 'partial']).describe('A partial is only used by other templates.'),
    slug: z.string().describe('Such as "car-teaser".'),
    label: z.string(),
    main: z.string().describe('The whole Twig source.'),
    contextDocumentId: z.int().optional().describe('A document whose content fills the preview.'),
    reassignDocument: z.boolean().optional().describe('Also give that document this template.'),
  }),
  async run({ action, slug, type, label, main, contextDocumentId: id, reassignDocument, ...input }, context) {
    const { catalog } = context;
    if (id && !(await catalog.of('document').getElements([id])).size) {
      throw new StewardError('not_found', `There is no document with the id ${id}. Find one with search_documents.`);
    }
    if (reassignDocument && (!id || type === 'partial')) {
      throw new StewardError('bad_request', '`reassignDocument` needs a `contextDocumentId`, and a page or snippet.');
    }
    if (action === 'create' && (await catalog.of('template').lookUp(null, 'key', [slug])).size) {
      throw new StewardError('bad_request', `The template \`${slug}\` exists. Update it, or choose another slug.`);
    }
    const values = { label, type, main };
    const entries: Entry[] = [
      action === 'create'
        ? { op: 'create', className: 'Template', values: { key: slug, ...values } }
        : { op: 'set', id: (await findTemplate(catalog, slug)).id, values },
    ];
    if (id && reassignDocument) entries.push({ op: 'set', elementType: 'document', id, values: { template: slug } });
    const shownWith = id ? ({ elementType: 'document', id } as const) : undefined;
    const draft = {
      kind: 'agent-template',
      entries: [entries],
      context: shownWith,
      onInvalid: 'fail',
    } satisfies Partial<Draft>;
    const output = await propose(draft, input, context);
    const { proposalId } = output.model as ProposeResult;
    if (!proposalId) return output;
    const renderedText = await textOf({ proposalId, template: slug, documentId: id }, context);
    return { ...output, model: { ...(output.model as object), renderedText } };
  },
});

const proposeAgentTemplateDeletion = defineTool({
  name: 'propose_agent_template_deletion',
  needs: 'templates',
  description:
    'Propose deleting a template, for the user to review. What is in `usedBy` will no longer render: say so.',
  activity: 'Preparing a proposal',
  input: z.object({ ...WHOLE_INPUT.shape, slug: z.string() }),
  async run({ slug, ...input }, context) {
    const template = await findTemplate(context.catalog, slug);
    const entry = { op: 'set', id: template.id, values: { deleted: true } } as const;
    const output = await propose({ kind: 'agent-template', entries: [[entry]], onInvalid: 'fail' }, input, context);
    const usedBy = await context.proposals.users(template, USERS_SHOWN);
    return { ...output, model: { ...(output.model as object), usedBy } };
  },
});

export const TEMPLATES_READ: Tool[] = [listAgentTemplates];
export const TEMPLATES_WRITE: Tool[] = [proposeAgentTemplate, proposeAgentTemplateDeletion];
