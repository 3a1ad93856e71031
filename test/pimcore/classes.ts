const FIELD_TYPES = {
  text: 'input',
  longText: 'textarea',
  number: 'numeric',
  list: 'multiselect',
  select: 'select',
  relation: 'manyToOneRelation',
  relations: 'manyToManyObjectRelation',
};

/** One of Steward's classes as the stand-in takes it. */
export function asPimcoreClass({ name, fields }) {
  const converted = fields.map(({ label, type, className, min, ...same }) => ({
    ...same,
    title: label,
    fieldtype: FIELD_TYPES[type],
    ...(className && { classes: [className] }),
    ...(min !== undefined && { minValue: min }),
  }));
  return { id: name.toUpperCase(), name, fields: converted };
}
