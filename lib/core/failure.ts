import { z } from "zod";

/** The class alone decides what the engine does next. The code says what happened. */
export const FailureClass = z.enum([
  "TRANSIENT",
  "RATE_LIMIT",
  "INVALID_INPUT",
  "POLICY_DENIED",
  "NEED_INPUT",
  "SIDE_EFFECT_UNKNOWN",
  "UNKNOWN",
]);
export type FailureClass = z.infer<typeof FailureClass>;

export const Failure = z.object({
  class: FailureClass,
  code: z.string(),
  message: z.string(),
  retryable: z.boolean(),
  retryAfterMs: z.number().optional(),
  /** Nothing was tried, or the provider is at work: the run waits, and spends no attempt. */
  costless: z.boolean().optional(),
  context: z.record(z.string(), z.unknown()).optional(),
  get cause() {
    return Failure.optional();
  },
});
export type Failure = z.infer<typeof Failure>;

type Details = Partial<Pick<Failure, "retryable" | "retryAfterMs" | "costless" | "context" | "cause">>;

export function failure(kind: FailureClass, code: string, message: string, details: Details = {}): Failure {
  return { class: kind, code, message, retryable: kind === "TRANSIENT" || kind === "RATE_LIMIT", ...details };
}

const DEEPEST_CAUSE = 5;

/** An exception that nobody classified goes to a person. It is never assumed to be transient. */
export function failureFromError(error: unknown, depth = 1): Failure {
  if (!(error instanceof Error)) return failure("UNKNOWN", "unexpected_error", String(error));
  const hasCause = error.cause !== undefined && depth < DEEPEST_CAUSE;
  const cause = hasCause ? failureFromError(error.cause, depth + 1) : undefined;
  return failure("UNKNOWN", "unexpected_error", error.message, { cause });
}

/** Names the first field at fault, without quoting its value. */
export function describeIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  return issue?.path.length ? `${issue.path.join(".")}: ${issue.message}` : `${issue?.message}`;
}

export type Failed = { kind: "failed"; failure: Failure };

/** `Failed` is also a step's result, so a step passes a failure on by returning it. */
export type Result<Value> = { kind: "ok"; value: Value } | Failed;

export function ok<Value>(value: Value): Result<Value> {
  return { kind: "ok", value };
}

export function failed(...args: Parameters<typeof failure>): Failed {
  return { kind: "failed", failure: failure(...args) };
}
