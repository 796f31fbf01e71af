import { type Failed, type Failure, failed } from "@/lib/core/failure";
import { explainRefusal } from "../../actions";
import { asDecline, type Decline } from "../../decline";
import type { Locale } from "../../wording";

const LOOK_AGAIN = "Look up the right ids and try once more, or ask the customer.";
const OFFER_ANOTHER = "Give the reason and the alternative. Let the customer choose.";
const FINAL = "Give the reason. Do not try another way round it. Offer a person.";

/** Every code that a tool of the assistant can fail with, and what the model should then do. */
export const FAILURES = {
  order_not_found: LOOK_AGAIN,
  not_found: LOOK_AGAIN,
  bad_amount: "Give the amount as the currency writes it.",
  item_not_in_order: LOOK_AGAIN,
  swaps_unpaired: LOOK_AGAIN,
  unknown_method: LOOK_AGAIN,
  wrong_stage: OFFER_ANOTHER,
  same_item: OFFER_ANOTHER,
  variant_unavailable: OFFER_ANOTHER,
  method_not_allowed: OFFER_ANOTHER,
  same_method: OFFER_ANOTHER,
  balance_too_low: OFFER_ANOTHER,
  payment_not_movable: OFFER_ANOTHER,
  exceeds_remaining: OFFER_ANOTHER,
  exceeds_items: OFFER_ANOTHER,
  exceeds_policy: OFFER_ANOTHER,
  excluded_item: OFFER_ANOTHER,
  shipping_not_refunded: OFFER_ANOTHER,
  no_shipping_left: OFFER_ANOTHER,
  already_refunded: FINAL,
  items_already_refunded: FINAL,
  payment_disputed: FINAL,
  outside_window: FINAL,
  reason_declined: FINAL,
  only_kept_left: FINAL,
  not_offered: FINAL,
  too_often: FINAL,
  shop_away: "Say that the shop cannot be reached, and to try again soon. Do not guess.",
  shop_error: "Say that it did not work. Offer a person.",
} satisfies Partial<
  Record<Decline["code"] | "not_found" | "bad_amount" | "shop_away" | "shop_error", string>
>;

type Code = keyof typeof FAILURES;

const isCode = (code: string): code is Code => Object.hasOwn(FAILURES, code);

export function refusal(code: Code, message: string): Failed {
  return failed("POLICY_DENIED", code, message);
}

export function notFound(what: string): Failed {
  return refusal("not_found", `Not found: there is no such ${what}.`);
}

/** A failure in the customer's words. The shop's own never reach the model, nor does it learn which orders exist. */
export function forModel(failure: Failure, locale: Locale): Failed {
  const message = explainRefusal(failure, locale);
  if (failure.retryable) return refusal("shop_away", message);
  const code = failure.code === "not_owner" ? "order_not_found" : asDecline(failure)?.code;
  return code && isCode(code) ? refusal(code, message) : refusal("shop_error", message);
}
