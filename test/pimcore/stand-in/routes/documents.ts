import { isMap, list, notFound, validate } from '../answers.ts';
import { describe } from '../describe.ts';
import { demand } from '../rights.ts';
import { route } from '../router.ts';
import { checkPlace, draftData, draftFor, save } from '../saving.ts';

const SETTINGS = ['title', 'description', 'prettyUrl', 'controller', 'template', 'staticGeneratorEnabled'];

/** A page's editables are never shown. */
function detail({ pim, user, id }) {
  const document = demand(pim, user, pim.documents.need(id), 'view');
  const { settings = {}, missingRequiredEditable = false } = draftFor(user, document) ?? document;
  return {
    ...describe(pim, user, document),
    editableData: {},
    settingsData: settings,
    missingRequiredEditable,
    draftData: draftData(user, document),
  };
}

function update({ pim, user, id, body: { data: sent } }) {
  validate({ data: isMap(sent) });
  const element = pim.documents.need(id);
  const change = (copy) => {
    copy.missingRequiredEditable = sent.missingRequiredEditable ?? false;
    if (sent.editableData)
      copy.editables = { ...(sent.appendEditables === true && copy.editables), ...sent.editableData };
    if (sent.settingsData) demand(pim, user, element, 'settings');
    for (const [name, value] of Object.entries(sent.settingsData ?? {})) {
      if (SETTINGS.includes(name)) copy.settings[name] = value;
    }
  };
  save({ pim, user, element, sent, content: ['settings', 'editables', 'missingRequiredEditable'], change });
}

export const documentRoutes = [
  route('GET /documents/{id}', 'documents', detail),
  route('PUT /documents/{id}', 'documents', (call) => {
    update(call);
    return detail(call);
  }),
  route(
    'POST /documents/add/{parentId}',
    'documents',
    ({ pim, user, parentId, body: { key, type, title, language } }) => {
      validate({ key: typeof key === 'string', type: /^(page|snippet|email|link|hardlink)$/.test(type) });
      demand(pim, user, pim.documents.need(parentId), 'create');
      checkPlace(pim.documents, { parentId, key });
      return {
        id: pim.addDocument({ key, type, parentId, language, published: false, settings: { title: title ?? '' } }),
      };
    },
  ),
  route('GET /documents/translations/{id}', 'documents', ({ pim, id }) => {
    const line = pim.documents.lineage(pim.documents.need(id));
    return { language: line.find((one) => one.language)?.language ?? '', translationLinks: [] };
  }),
];

export const targetGroupRoutes = [
  route('GET /bundle/personalization/target-groups', 'targeting', ({ pim }) => list([...pim.targetGroups.values()])),
  route('GET /bundle/personalization/target-groups/{id}', 'targeting', ({ pim, id }) => {
    if (!pim.targetGroups.has(id)) throw notFound('target group', id);
    return pim.targetGroups.get(id);
  }),
];
