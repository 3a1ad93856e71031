import { list, notFound, validate } from '../answers.ts';
import { classWhere, definitionOf, layoutOf } from '../classes.ts';
import { demand } from '../rights.ts';
import { route } from '../router.ts';

const summary = ({ id, name, title = name }) => ({
  id,
  name,
  title,
  icon: { type: 'name', value: 'class' },
  group: null,
});

function classOfObject({ pim, user, id }) {
  const object = demand(pim, user, pim.objects.need(id), 'view');
  return classWhere(pim, 'id', object.classId);
}

export const classRoutes = [
  route('GET /class/collection', 'objects', ({ pim }) => list([...pim.classes.values()].map(summary))),
  route('GET /class/definition/{dataObjectClass}', 'objects', ({ pim, dataObjectClass }) => {
    const definition = classWhere(pim, 'name', dataObjectClass);
    return { ...summary(definition), description: '', allowInherit: definition.allowInherit, allowVariants: false };
  }),
  route('GET /class/definition/configuration-view/detail/{classId}/layout', 'classes', ({ pim, classId }) =>
    layoutOf(classWhere(pim, 'id', classId)),
  ),
  route('GET /data-objects/{id}/layout', 'objects', (call) => layoutOf(classOfObject(call))),
  route('GET /class/object-brick/{id}/object/layout', 'objects', (call) =>
    list(classOfObject(call).bricks.map((brick) => ({ ...layoutOf(brick), key: brick.key }))),
  ),
  route('GET /class/field-collection/{id}/object/layout', 'objects', () => list([])),
  route('POST /data-objects/select-options', 'objects', ({ pim, user, body: { objectId, fieldName } }) => {
    validate({ objectId, fieldName });
    const field = classOfObject({ pim, user, id: objectId }).fields.find(({ name }) => name === fieldName);
    if (!field) throw notFound('field', fieldName);
    return list(definitionOf(field).options ?? []);
  }),
  route('GET /unit/quantity-value/unit-list', 'objects', ({ pim }) => ({
    items: pim.units.map((id) => ({ id, abbreviation: id, longName: id, group: null, baseUnit: null, factor: null })),
  })),
];
