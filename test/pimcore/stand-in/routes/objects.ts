import { isMap, validate } from '../answers.ts';
import { classWhere } from '../classes.ts';
import { describe } from '../describe.ts';
import { patch } from '../jobs.ts';
import { checkObject } from '../object-checks.ts';
import { classOf, showData, takeData } from '../object-data.ts';
import { demand } from '../rights.ts';
import { route } from '../router.ts';
import { checkPlace, draftData, draftFor, save } from '../saving.ts';

/** Shows a draft in place of the live values, if there is one. */
function detail({ pim, user, id }) {
  const object = demand(pim, user, pim.objects.need(id), 'view');
  if (object.type === 'folder') return describe(pim, user, object);
  return {
    ...describe(pim, user, object),
    ...showData(pim, user, { ...object, data: (draftFor(user, object) ?? object).data }),
    allowInheritance: classOf(pim, object).allowInherit,
    draftData: draftData(user, object),
  };
}

function update({ pim, user }, id, sent) {
  save({
    pim,
    user,
    element: pim.objects.need(id),
    sent,
    content: ['data'],
    change: (copy) => takeData(pim, user, copy, sent.editableData ?? {}),
    check: (copy) => checkObject(pim, copy),
  });
}

export const objectRoutes = [
  route('GET /data-objects/{id}', 'objects', detail),
  route('PUT /data-objects/{id}', 'objects', (call) => {
    validate({ data: isMap(call.body.data) });
    update(call, call.id, call.body.data);
    return detail(call);
  }),
  route('PATCH /data-objects', 'objects', (call) => patch(call, (item) => update(call, item.id, item))),
  route('POST /data-objects/add/{parentId}', 'objects', ({ pim, user, parentId, body: { key, classId, type } }) => {
    validate({
      key: typeof key === 'string',
      classId: typeof classId === 'string',
      type: /^(object|variant)$/.test(type),
    });
    demand(pim, user, pim.objects.need(parentId), 'create');
    checkPlace(pim.objects, { parentId, key });
    const className = classWhere(pim, 'id', classId).name;
    const object = { key, parentId, type, classId, className, published: false, data: {}, draft: null };
    return { id: pim.objects.add({ ...object, userOwner: user.id }).id };
  }),
];
