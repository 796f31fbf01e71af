import { STAGE } from "@/lib/after-sales/alerts/stages";

export type Deadlines = { remindAfterMs: number; escalateAfterMs: number };

/** The stage that a waiting request has reached, and when it reaches the next. Expiry is the engine's to see to. */
export function stageAt(askedAtMs: number, { remindAfterMs, escalateAfterMs }: Deadlines, nowMs: number) {
  const waitedMs = nowMs - askedAtMs;
  if (waitedMs >= escalateAfterMs) return { stage: STAGE.escalated, dueMs: null };
  if (waitedMs >= remindAfterMs) return { stage: STAGE.reminded, dueMs: askedAtMs + escalateAfterMs };
  return { stage: STAGE.asked, dueMs: askedAtMs + remindAfterMs };
}
