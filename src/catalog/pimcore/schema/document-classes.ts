import type { FieldDefinition } from '../../../protocol/classes.ts';
import { DocumentType } from '../../../protocol/documents.ts';
import { TEXT } from './codecs.ts';
import { type ServerSettings, type StoredClass, storedClass } from './stored-class.ts';

const TEMPLATE: FieldDefinition = {
  name: 'template',
  label: 'Template',
  type: 'text',
  locked: "It names a file of the Pimcore project's code, which Steward cannot check.",
};

const TYPES: Record<DocumentType, { label: string; settings: FieldDefinition[] }> = {
  page: {
    label: 'Page',
    settings: [
      { name: 'title', label: 'Title', type: 'text', maxLength: 255 },
      { name: 'description', label: 'Description', type: 'longText', maxLength: 383 },
      { name: 'prettyUrl', label: 'Pretty URL', type: 'text', maxLength: 255 },
    ],
  },
  snippet: { label: 'Snippet', settings: [] },
  email: {
    label: 'Email',
    settings: [
      { name: 'subject', label: 'Subject', type: 'text', maxLength: 255 },
      { name: 'from', label: 'From', type: 'text', maxLength: 255 },
      { name: 'replyTo', label: 'Reply to', type: 'text', maxLength: 255 },
    ],
  },
};

/** A document's class is its type, and its fields are its settings, under their names in Pimcore. */
export function documentClasses(settings: ServerSettings): StoredClass[] {
  return DocumentType.options.map((name) => {
    const { label, settings: own } = TYPES[name];
    const titleField = own[0]?.name;
    const tableFields = [titleField ?? 'key', 'path', 'template'];
    const templates = [...own, TEMPLATE].map((field) => ({
      field,
      name: field.name,
      type: 'input',
      codec: TEXT,
      column: { key: field.name, type: 'system.string', locale: null, config: [] },
      sortable: false,
    }));
    return storedClass(name, { name, label, pluralLabel: `${label}s`, titleField, tableFields }, templates, settings);
  });
}
