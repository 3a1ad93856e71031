import { isMap } from './answers.ts';
import { classWhere, containersOf, setAt, slotsOf, valueAt } from './classes.ts';
import { mayEditIn, mayViewIn } from './rights.ts';
import { isEmpty, pruneValue, seedValue, showValue, takeValue } from './values.ts';

const NEVER_INHERITED = ['fieldcollections', 'calculatedValue'];

export const classOf = (pim, object) => pim.classes.get(object.classId);
export const inherits = (definition, field) => definition.allowInherit && !NEVER_INHERITED.includes(field.fieldtype);

/** The object, then the ancestors that it inherits from: those of its class, across folders and other classes. */
const heirsLine = (pim, object) => [
  object,
  ...pim.objects.lineage(pim.objects.get(object.parentId)).filter((one) => one.classId === object.classId),
];

/** The value that counts in a slot, and the object that holds it. */
export function effective(pim, object, { field, path }) {
  const own = (one) => pruneValue(pim, field, valueAt(one.data, path));
  const value = field.calculate ? field.calculate(object.data) : own(object);
  const origin = isEmpty(value) && inherits(classOf(pim, object), field) && heirsLine(pim, object).find(isSet(own));
  return origin ? { value: own(origin), objectId: origin.id } : { value, objectId: object.id };
}

const isSet = (read) => (one) => !isEmpty(read(one));

export function hasBrick(pim, object, { field, key }) {
  const line = classOf(pim, object).allowInherit ? heirsLine(pim, object) : [object];
  return line.some((one) => one.data[field]?.[key]);
}

/** `objectData` holds inherited values as if they were the object's own. */
export function showData(pim, user, object) {
  const definition = classOf(pim, object);
  const objectData = Object.fromEntries(containersOf(definition.bricks).map((name) => [name, {}]));
  const metaData = structuredClone(objectData);
  for (const slot of slotsOf(pim, definition)) {
    if (slot.brick && !hasBrick(pim, object, slot.brick)) continue;
    if (slot.language && !mayViewIn(user, slot.language)) continue;
    const { value, objectId } = effective(pim, object, slot);
    setAt(objectData, slot.wire, showValue(pim, slot.field, value));
    setAt(metaData, slot.wire, { objectId, inherited: objectId !== object.id });
  }
  return { objectData, inheritanceData: definition.allowInherit ? { metaData } : {} };
}

/** Writes `editableData` into an object's data. What fits no slot is dropped without a word. */
export function takeData(pim, user, object, editableData) {
  const definition = classOf(pim, object);
  const sentBrick = ({ field, key }) => editableData[field]?.[key];
  for (const slot of slotsOf(pim, definition)) {
    if (slot.language && !mayEditIn(user, slot.language)) continue;
    let sent = valueAt(editableData, slot.wire);
    if (slot.brick && !slot.language && isMap(sentBrick(slot.brick))) sent ??= null;
    const value = sent === undefined ? undefined : takeValue(pim, slot.field, sent);
    if (value !== undefined) setAt(object.data, slot.path, value);
  }
  for (const brick of definition.bricks) {
    if (sentBrick(brick)?.action === 'deleted') delete object.data[brick.field]?.[brick.key];
  }
}

/** Writes a test's values into an object's data, and refuses a name that the class lacks. */
export function seedData(pim, className, data, given) {
  const slots = slotsOf(pim, classWhere(pim, 'name', className));
  const unknown = Object.keys(given).find((name) => !slots.some(({ path }) => path[0] === name));
  if (unknown) throw new Error(`The class ${className} has no field ${unknown}.`);
  for (const { field, path } of slots) {
    const value = valueAt(given, path);
    if (value !== undefined) setAt(data, path, seedValue(field, structuredClone(value)));
  }
  return data;
}
