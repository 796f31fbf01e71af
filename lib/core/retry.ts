import { z } from "zod";

export const RetryPolicy = z.strictObject({
  max_attempts: z.int().min(1).max(100).default(5),
  initial_ms: z.int().min(1).default(1000),
  max_ms: z.int().min(1).default(60_000),
});
export type RetryPolicy = z.infer<typeof RetryPolicy>;

/** For asking a provider what became of a send. Past the deadline a person is told, and the asking goes on. */
export const LookupPolicy = RetryPolicy.omit({ max_attempts: true }).extend({
  deadline_ms: z.int().min(1).default(600_000),
});

/** Full jitter: anywhere up to a ceiling that doubles, so runs that failed together do not return together. */
export function backoffMs(
  policy: Omit<RetryPolicy, "max_attempts">,
  failures: number,
  jitter: number,
  retryAfterMs = 0,
): number {
  const ceilingMs = Math.min(policy.max_ms, policy.initial_ms * 2 ** (failures - 1));
  return retryAfterMs + Math.ceil(ceilingMs * jitter);
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 300_000;

/** For waiting one's turn, which is no failure: look again soon at first, and rarely once it has been long. */
export function pauseMs(pauses: number, jitter: number): number {
  return Math.ceil(Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 1.5 ** pauses) * (0.5 + jitter / 2));
}

/** A provider that asks for more than this is tried again then, rather than trusted with the run's future. */
const LONGEST_RETRY_AFTER_MS = 86_400_000;

export function boundWaitMs(waitMs: number): number {
  return Math.ceil(Math.min(Math.max(waitMs, 0), LONGEST_RETRY_AFTER_MS));
}

/** Reads a `Retry-After` header: seconds, or an HTTP date. */
export function parseRetryAfter(header: string | undefined, nowMs: number): number | undefined {
  if (header === undefined) return undefined;
  // The oldest date form names no zone, and means GMT.
  const date = header.endsWith("GMT") ? header : `${header} GMT`;
  const waitMs = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(date) - nowMs;
  return Number.isNaN(waitMs) ? undefined : boundWaitMs(waitMs);
}
