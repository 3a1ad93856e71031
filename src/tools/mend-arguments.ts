export type JsonSchema = {
  type?: string | string[];
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  required?: string[];
  items?: JsonSchema;
};

/**
 * Undoes what models do to valid arguments: null for an argument that they leave out, and JSON inside a string.
 * A string is decoded only where the schema takes no string, so `"00123"` stays text.
 */
export function mendArguments(given: unknown, schema: JsonSchema): unknown {
  const options = schema.anyOf ?? [schema];
  const takes = (type: string): JsonSchema | undefined =>
    options.find((option) => option.type === undefined || [option.type].flat().includes(type));
  const value = typeof given === 'string' && !takes('string') ? decoded(given) : given;

  if (Array.isArray(value)) return value.map((item) => mendArguments(item, takes('array')?.items ?? {}));
  if (typeof value !== 'object' || value === null) return value;

  const { properties, additionalProperties, required = [] } = takes('object') ?? {};
  const other = typeof additionalProperties === 'object' ? additionalProperties : {};
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, item]) => item !== null || !properties || required.includes(key) || namesNull(properties[key]))
      .map(([key, item]) => [key, mendArguments(item, properties?.[key] ?? other)]),
  );
}

/** Where a schema names null, it may mean more than "left out". */
function namesNull(schema: JsonSchema | undefined): boolean {
  return (schema?.anyOf ?? [schema]).some((option) => [option?.type].flat().includes('null'));
}

function decoded(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
