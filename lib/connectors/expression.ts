import jsonata from "jsonata";
import { z } from "zod";
import { FUNCTIONS } from "./functions";

/** JSONata throws plain objects. */
const Thrown = z.object({ message: z.string() }).catch({ message: "Not a valid expression" });

/** An expression that loops for ever, or builds a vast list, fails in place of the worker. */
const LIMITS = { timeout: 2000, stack: 500, sequence: 1_000_000 };

/** The text of a JSONata expression. It is given data, and never evaluates data. */
export const Expression = z
  .string()
  .max(20_000)
  .superRefine((source, context) => {
    try {
      jsonata(source);
    } catch (error) {
      context.addIssue({ code: "custom", message: Thrown.parse(error).message });
    }
  })
  .meta({ format: "jsonata" });

export type Evaluate = (source: string, data: unknown) => Promise<unknown>;

/** Evaluates one document's expressions, which see its values as `$name` and call its shapes as `$name(record)`. */
export function evaluator(values: Record<string, unknown>, shapes: Record<string, string>): Evaluate {
  const compiled = new Map<string, jsonata.Expression>();
  const calls = Object.entries(shapes).map(([name, source]) => [
    name,
    (record: unknown) => (record === undefined || record === null ? undefined : evaluate(source, record)),
  ]);
  const bindings = { ...values, ...Object.fromEntries(calls), ...FUNCTIONS };

  function compile(source: string): jsonata.Expression {
    const expression = jsonata(source, LIMITS);
    for (const [name, value] of Object.entries(bindings)) expression.assign(name, value);
    compiled.set(source, expression);
    return expression;
  }

  function evaluate(source: string, data: unknown): Promise<unknown> {
    return (compiled.get(source) ?? compile(source)).evaluate(data).catch((error) => {
      throw new Error(Thrown.parse(error).message);
    });
  }
  return evaluate;
}

export async function firstThatHolds<Case extends { when: string }>(
  evaluate: Evaluate,
  cases: Case[],
  data: unknown,
) {
  for (const candidate of cases) {
    if ((await evaluate(candidate.when, data)) === true) return candidate;
  }
  return undefined;
}
