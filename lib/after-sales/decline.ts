import { z } from "zod";
import { type Failed, type Failure, failed } from "@/lib/core/failure";
import { Currency, MinorUnits } from "@/lib/core/money";
import { DENIALS } from "@/lib/core/permissions";

const Remainder = { remaining: MinorUnits, currency: Currency };

/** Every reason for which a refund is declined, with the figures that explain it. */
const Decline = z.discriminatedUnion("code", [
  z.object({
    code: z.enum(["order_not_found", "not_owner", "item_not_in_order", "not_decided", "already_rejected"]),
  }),
  z.object({ code: z.enum(["already_refunded", "items_already_refunded", "payment_disputed"]) }),
  z.object({ code: z.enum(DENIALS) }),
  z.object({ code: z.literal("outside_window"), days: z.int() }),
  z.object({ code: z.enum(["exceeds_remaining", "exceeds_items"]), ...Remainder }),
  z.object({ code: z.literal("rejected"), reason: z.string() }),
]);
export type Decline = z.infer<typeof Decline>;

/** For staff and programs. What the customer reads is in `wording/`. */
const MESSAGES = {
  order_not_found: "The shop has no such order.",
  item_not_in_order: "An item that was asked for is not in the order, or not so many times.",
  already_refunded: "Nothing is left to refund on the order.",
  items_already_refunded: "The items have been refunded already.",
  payment_disputed: "The payment is under dispute.",
  outside_window: "The order was delivered before the return window.",
  exceeds_remaining: "The amount is more than is left to refund on the order.",
  exceeds_items: "The amount is more than is left to refund on the items.",
};

export function decline({ code, ...context }: Decline & { code: keyof typeof MESSAGES }): Failed {
  return failed("POLICY_DENIED", code, MESSAGES[code], { context });
}

export function asDecline(failure: Failure): Decline | null {
  return Decline.safeParse({ ...failure.context, code: failure.code }).data ?? null;
}
