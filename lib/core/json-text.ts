import { z } from "zod";

/** JSON that we stored as text, read back through its schema. */
export function jsonText<Schema extends z.ZodType>(schema: Schema) {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema as z.ZodType<z.output<Schema>, unknown>);
}
