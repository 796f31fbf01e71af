import { z } from "zod";

/** It holds no argument and no reply. `code` is the failure's, where there was one. */
const CallRecord = z.object({
  operation: z.string(),
  atMs: z.number(),
  durationMs: z.number(),
  code: z.string().optional(),
});
export type CallRecord = z.infer<typeof CallRecord>;

/** How one connector is doing, as one worker sees it. */
export const Report = z.object({
  breaker: z.enum(["closed", "open", "recovering"]),
  inFlight: z.int(),
  queued: z.int(),
  calls: z.array(CallRecord),
  /** The latest health check. */
  health: z
    .object({ atMs: z.number(), problem: z.string().nullable(), scopes: z.array(z.string()).nullish() })
    .optional(),
});
export type Report = z.infer<typeof Report>;
