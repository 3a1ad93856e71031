import { invalid } from './answers.ts';
import { definitionOf, slotsOf, valueAt } from './classes.ts';
import { classOf, effective, hasBrick } from './object-data.ts';
import { isEmpty, isNumeric, targetOf } from './values.ts';

/** Refuses an object that cannot be saved. Only a published one must have its mandatory fields. */
export function checkObject(pim, object) {
  const problems = slotsOf(pim, classOf(pim, object)).flatMap((slot) => {
    const own = valueAt(object.data, slot.path);
    const problem = isEmpty(own) ? lacks(pim, object, slot) : flawOf(pim, object, slot, own);
    return problem ? [`${slot.path.join('.')} ${problem}`] : [];
  });
  if (problems.length > 0) throw invalid(`Validation failed: ${problems.join(' / ')}`);
}

function lacks(pim, object, slot) {
  if (!slot.field.mandatory || !object.published) return;
  if (slot.language && !pim.requiredLanguages.includes(slot.language)) return;
  if (slot.brick && !hasBrick(pim, object, slot.brick)) return;
  if (isEmpty(effective(pim, object, slot).value)) return 'is mandatory';
}

function flawOf(pim, object, { field, path }, value) {
  const { fieldtype, columnLength, minValue, maxValue, unique } = definitionOf(field);
  if (fieldtype === 'input' && [...value].length > columnLength) return `is longer than ${columnLength} characters`;
  if (fieldtype === 'numeric' && !isNumeric(value)) return 'is not a number';
  if (fieldtype === 'numeric' && (value < (minValue ?? value) || value > (maxValue ?? value))) return 'is out of range';
  if (fieldtype === 'quantityValue' && !isNumeric(value.value)) return 'is not a number';
  if (field.classes?.length > 0) {
    const targets = [value].flat().map((link) => targetOf(pim, link));
    if (targets.some((one) => one && !field.classes.includes(one.className))) return 'does not allow that element';
  }
  if (!unique) return;
  for (const other of pim.objects.values()) {
    const isPeer = other.classId === object.classId && other.id !== object.id;
    if (isPeer && valueAt(other.data, path) === value) return 'violates a unique constraint';
  }
}
