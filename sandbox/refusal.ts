import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";

/** A request that the shop turns down, having changed nothing. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function errorResponse(context: Context, status: ContentfulStatusCode, code: string, message: string) {
  return context.json({ error: { code, message } }, status);
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `${z.core.toDotPath(path) || "body"}: ${message}`,
  );
  throw new Refusal(400, "invalid_request", problems.slice(0, 5).join("; "));
}

/** Reads JSON whatever the content type says, so that a bare `curl -d` works. */
export async function parseBody<Schema extends z.ZodType>(schema: Schema, context: Context) {
  const body = await context.req.json().catch(() => {
    throw new Refusal(400, "invalid_request", "The body is not JSON.");
  });
  return parseInput(schema, body);
}
