import { z } from "zod";
import { Name } from "@/lib/core/identifier";

const ONLY_A_NAME = "Must be a reference such as {secret: api_key}. The value itself goes into the vault";

/** A document holds only the name of a secret. Its value is read from the vault for each call. */
export const SecretReference = z
  .strictObject(
    {
      secret: Name,
      for_reads: Name.optional().describe("A weaker secret that reads and lookups use in its place."),
    },
    { error: (issue) => (issue.code === "invalid_type" ? ONLY_A_NAME : undefined) },
  )
  .meta({ format: "secret" });
export type SecretReference = z.infer<typeof SecretReference>;

/** Every reference in a part of a document, with the path to it. */
export function* referencesIn(
  part: unknown,
  path: string[] = [],
): Generator<SecretReference & { path: string[] }> {
  if (typeof part !== "object" || part === null) return;
  const reference = SecretReference.safeParse(part).data;
  if (reference) yield { ...reference, path };
  else for (const [name, child] of Object.entries(part)) yield* referencesIn(child, [...path, name]);
}
