import jsonata from "jsonata";
import { z } from "zod";

/** JSONata throws plain objects. */
const Thrown = z.object({ message: z.string() }).catch({ message: "Not a valid expression" });

/** A JSONata expression, compiled when its document is read. It is given data, and never evaluates data. */
export const Expression = z.string().transform((source, context) => {
  try {
    const compiled = jsonata(source);
    return (data: unknown): Promise<unknown> =>
      compiled.evaluate(data).catch((error) => {
        throw new Error(Thrown.parse(error).message);
      });
  } catch (error) {
    context.addIssue({ code: "custom", message: Thrown.parse(error).message });
    return z.NEVER;
  }
});
export type Expression = z.output<typeof Expression>;
