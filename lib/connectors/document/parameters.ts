import { z } from "zod";

/** What an expression calls `$name`. */
export const VariableName = z
  .string()
  .regex(/^[a-z][a-z\d_]{0,63}$/, { error: "Must be a lower-case name, of letters, digits and _" });

const Breaker = z.strictObject({
  failures: z.int().min(1).max(10_000).default(5).describe("It opens after so many failures in a row."),
  probe_after_ms: z.int().min(1).max(3_600_000).default(30_000).describe("Then one call may try."),
  successes: z
    .int()
    .min(1)
    .max(100)
    .default(5)
    .describe("Each success doubles the calls that it lets through, and so many close it."),
});

export const Parameters = z.strictObject({
  values: z
    .record(VariableName, z.union([z.string().max(2000), z.number(), z.boolean()]))
    .default({})
    .describe("Constants that expressions see as $name. Never a secret."),
  timeout_ms: z.int().min(1).max(600_000).default(5000).describe("For one call."),
  read_retries_ms: z
    .array(z.int().min(0).max(10_000))
    .max(5)
    .default([500, 2000])
    .describe("The waits before a read's quick retries. A write is never resent from here."),
  max_reply_bytes: z.int().min(1).max(100_000_000).default(5_000_000),
  max_pages: z
    .int()
    .min(1)
    .max(10_000)
    .default(200)
    .describe("A longer list is an error, and is never cut short."),
  max_in_flight: z.int().min(1).max(1000).default(64).describe("Calls at a time, from each worker."),
  max_queued: z.int().min(0).max(10_000).default(512).describe("Calls that may wait for their turn."),
  queue_wait_ms: z
    .int()
    .min(0)
    .max(60_000)
    .default(5000)
    .describe("A call that waits longer is answered “busy”."),
  breaker: Breaker.prefault({}),
  health_every_ms: z.int().min(100).max(86_400_000).default(30_000),
  stale_for_ms: z
    .int()
    .min(0)
    .max(604_800_000)
    .default(3_600_000)
    .describe("How old an answer the chat may show, marked as such, while the provider is down."),
});
export type Parameters = z.infer<typeof Parameters>;
