// A draft may be anything at all, so nothing here assumes that it is a valid document.

export type Path = (string | number)[];
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** A copy with one field changed in its place, or without it where the value is undefined. */
export function withField(fields: Fields, name: string, value: unknown): Fields {
  return Object.fromEntries(
    Object.entries({ ...fields, [name]: value }).filter(([, each]) => each !== undefined),
  );
}

export function valueAt(document: unknown, path: string[]): unknown {
  return path.reduce((part, name) => fieldsOf(part)[name], document);
}

export function withValueAt(document: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined) return value;
  const fields = fieldsOf(document);
  return withField(fields, name, withValueAt(fields[name], rest, value));
}

const GRANTS = ["protocol", "egress", "private"];

export function withGrant(document: unknown, address: string): unknown {
  return withValueAt(document, GRANTS, [...new Set([valueAt(document, GRANTS) ?? [], address].flat())]);
}
