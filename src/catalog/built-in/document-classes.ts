import type { ClassDefinition, FieldDefinition } from '../../protocol/classes.ts';
import { DocumentType, type Editable } from '../../protocol/documents.ts';
import { editableField, editablePath } from '../../protocol/editable-paths.ts';
import { type DeclaredEditable, declaredEditables } from '../../templates/editables.ts';
import type { CatalogReader } from '../catalog.ts';
import { labelled } from '../documents/schemas.ts';
import { targetGroups } from '../documents/target-groups.ts';
import { allElements } from '../elements.ts';

const TYPES: Record<DocumentType, { label: string; settings: FieldDefinition[] }> = {
  page: {
    label: 'Page',
    settings: [
      { name: 'description', label: 'Description', type: 'longText' },
      { name: 'navigationName', label: 'Name in the navigation', type: 'text' },
    ],
  },
  snippet: { label: 'Snippet', settings: [] },
  email: {
    label: 'Email',
    settings: [
      { name: 'subject', label: 'Subject', type: 'text' },
      { name: 'from', label: 'From', type: 'text' },
      { name: 'replyTo', label: 'Reply to', type: 'text' },
    ],
  },
};

function settingsOf(type: DocumentType, languages: readonly string[]): FieldDefinition[] {
  return [
    { name: 'title', label: 'Title', type: 'text' },
    ...TYPES[type].settings,
    { name: 'language', label: 'Language', type: 'select', options: [...languages] },
    { name: 'template', label: 'Template', type: 'text', mandatory: true },
  ];
}

/** Of the labels that templates give one editable, the first counts. */
async function allEditables(catalog: CatalogReader): Promise<Editable[]> {
  const templates = await allElements(catalog.of('template'));
  const editables = new Map<string, DeclaredEditable>();
  for (const declared of templates.flatMap(({ data }) => declaredEditables(String(data.main)))) {
    editables.set(editablePath(declared), { ...declared, ...editables.get(editablePath(declared)) });
  }
  return [...editables.values()].map(labelled);
}

/** A document's class is its type. Its fields are its settings, and the editables of all templates. */
export async function documentClasses(catalog: CatalogReader): Promise<ClassDefinition[]> {
  const variants = Object.fromEntries((await targetGroups(catalog)).map(({ id, key }) => [id, key]));
  const editables = (await allEditables(catalog)).map((editable) => editableField(editable, variants));
  return DocumentType.options.map((name) => ({
    name,
    label: TYPES[name].label,
    pluralLabel: `${TYPES[name].label}s`,
    titleField: 'title',
    tableFields: ['title', 'path', 'template'],
    fields: [...settingsOf(name, catalog.languages), ...editables],
  }));
}
