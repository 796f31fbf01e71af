import { z } from "zod";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { Span } from "./spans";

/** opening + new − settled − reversed = closing. What is `returned` had settled, and so was no longer pending. */
export const Movement = z.enum([
  "opening",
  "new",
  "store_credit",
  "settled",
  "reversed",
  "closing",
  "returned",
  "late_reversals",
  "late_outcomes",
]);
export type Movement = z.infer<typeof Movement>;

export type Selection = {
  where: Prisma.PayoutWhereInput;
  /** What its rows are listed by. Every one of them has this moment. */
  by: "openedAt" | "acceptedAt" | "settledAt" | "reversedAt";
};

/** Each alternative is whole, so that each can use an index of its own. */
function pendingAt(moment: Date): Prisma.PayoutWhereInput {
  const acceptedAt = { lt: moment };
  return {
    OR: [
      { acceptedAt, settledAt: { gte: moment } },
      { acceptedAt, settledAt: null, OR: [{ reversedAt: null }, { reversedAt: { gte: moment } }] },
    ],
  };
}

/** Which payouts make up each figure of a span. None of these changes once the span has ended. */
export function selectionOf(movement: Movement, { fromMs, untilMs }: Span): Selection {
  const within = { gte: new Date(fromMs), lt: new Date(untilMs) };
  const earlier = { lt: within.gte };
  const selections: Record<Movement, Selection> = {
    opening: { by: "openedAt", where: pendingAt(within.gte) },
    new: { by: "acceptedAt", where: { acceptedAt: within } },
    store_credit: { by: "acceptedAt", where: { acceptedAt: within, storeCredit: true } },
    settled: { by: "settledAt", where: { settledAt: within } },
    reversed: { by: "reversedAt", where: { reversedAt: within, settledAt: null } },
    closing: { by: "openedAt", where: pendingAt(within.lt) },
    returned: { by: "reversedAt", where: { reversedAt: within, settledAt: { not: null } } },
    late_reversals: { by: "reversedAt", where: { reversedAt: within, acceptedAt: earlier } },
    late_outcomes: { by: "acceptedAt", where: { acceptedAt: within, openedAt: earlier } },
  };
  return selections[movement];
}
