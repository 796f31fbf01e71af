import { z } from "zod";
import { type Failed, type Failure, failed } from "@/lib/core/failure";
import { Currency, MinorUnits } from "@/lib/core/money";
import { DENIALS } from "@/lib/core/permissions";
import { Stage } from "./order";
import { Reason } from "./refund/reason";

const Remainder = { remaining: MinorUnits, currency: Currency };

/** Every reason for which a request is declined, with the figures that explain it. */
const Decline = z.discriminatedUnion("code", [
  z.object({
    code: z.enum(["order_not_found", "not_owner", "item_not_in_order", "not_decided", "already_rejected"]),
  }),
  z.object({ code: z.enum(["already_refunded", "items_already_refunded", "payment_disputed"]) }),
  z.object({ code: z.enum(DENIALS) }),
  z.object({ code: z.enum(["not_offered", "amount_changed", "no_shipping_left"]) }),
  z.object({ code: z.enum(["same_item", "variant_unavailable", "swaps_unpaired"]) }),
  z.object({
    code: z.enum([
      "unknown_method",
      "method_not_allowed",
      "same_method",
      "balance_too_low",
      "payment_not_movable",
    ]),
  }),
  z.object({ code: z.literal("wrong_stage"), stage: Stage.nullable() }),
  z.object({ code: z.literal("outside_window"), days: z.int() }),
  z.object({ code: z.literal("excluded_item"), titles: z.array(z.string()) }),
  z.object({ code: z.literal("reason_declined"), reason: Reason }),
  z.object({ code: z.enum(["shipping_not_refunded", "only_kept_left"]) }),
  z.object({ code: z.enum(["exceeds_remaining", "exceeds_items", "exceeds_policy"]), ...Remainder }),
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
  excluded_item: "The policy excludes an item that was asked for.",
  reason_declined: "The policy gives no refund for this reason.",
  shipping_not_refunded: "The policy does not refund shipping here.",
  only_kept_left: "Only fees and excluded items are left.",
  exceeds_policy: "The amount is more than is left once fees and excluded items are kept.",
  exceeds_remaining: "The amount is more than is left to refund on the order.",
  exceeds_items: "The amount is more than is left to refund on the items.",
  no_shipping_left: "No shipping charge is left to refund.",
  not_offered: "The connected shop cannot do this.",
  amount_changed: "The amount is no longer the one that was confirmed.",
  wrong_stage: "The order is not at a stage that allows this.",
  same_item: "An item cannot be swapped for itself.",
  swaps_unpaired: "Each item needs exactly one new item.",
  variant_unavailable: "A new item is not an available variant of the same product.",
  unknown_method: "The customer has no such payment method.",
  method_not_allowed: "The money cannot go to that payment method.",
  same_method: "The order was paid with that method already.",
  balance_too_low: "The gift card does not cover the amount.",
  payment_not_movable:
    "Only an order with one payment of its total, and no refund, can move to another method.",
};

export function decline({ code, ...context }: Decline & { code: keyof typeof MESSAGES }): Failed {
  return failed("POLICY_DENIED", code, MESSAGES[code], { context });
}

export function asDecline(failure: Failure): Decline | null {
  return Decline.safeParse({ ...failure.context, code: failure.code }).data ?? null;
}

/** To a customer, an order that the shop lacks is a refusal and not an error. */
export function declineIfMissing(result: Failed): Failed {
  return result.failure.code === "not_found" ? decline({ code: "order_not_found" }) : result;
}
