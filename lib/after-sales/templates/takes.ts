type JsonType = "string" | "integer" | "boolean" | "array" | "object";

/** The strict JSON Schema of an operation that takes these arguments. A name that ends in `?` may be left out. */
export function takes(types: Record<string, JsonType>) {
  const fields = Object.entries(types);
  return {
    type: "object" as const,
    properties: Object.fromEntries(fields.map(([name, type]) => [name.replace(/\?$/, ""), { type }])),
    required: Object.keys(types).filter((name) => !name.endsWith("?")),
    additionalProperties: false as const,
  };
}
