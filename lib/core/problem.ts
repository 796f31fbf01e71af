import type { z } from "zod";

/** Something wrong in a document. `path` leads to the place. */
export type Problem = { path: (string | number)[]; message: string };

/** An unknown field is a problem at that field, and not at the object around it. */
export function problemsOf(error: z.ZodError): Problem[] {
  return error.issues.flatMap((issue) => {
    const path = issue.path.filter((part) => typeof part !== "symbol");
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((key) => ({ path: [...path, key], message: "Unknown field" }));
    if (issue.code === "invalid_key") return { path, message: issue.issues[0]?.message ?? issue.message };
    return {
      path,
      message: issue.message.replace(/^Invalid input: expected \w+, received undefined$/, "Is missing"),
    };
  });
}
