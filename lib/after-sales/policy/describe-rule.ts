import { formatMoney } from "@/lib/core/money";
import type { PolicyDocument } from "./document";

/** Marks a rule by which the policy would have approved or declined, had it not been in shadow mode. */
export const SHADOW_PREFIX = "shadow:";

const APPROVING = ["within_allowance", "nothing_paid_out"];

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** A rule in a lead's words, with the figures of the policy version that applied it. */
export function describeRule(rule: string, policy: PolicyDocument, currency: string): string {
  if (rule.startsWith(SHADOW_PREFIX)) {
    const own = rule.slice(SHADOW_PREFIX.length);
    const would = APPROVING.includes(own) ? "approved" : "declined";
    return `Shadow mode: the policy would have ${would} this. ${describeRule(own, policy, currency)}`;
  }
  const limits = policy.limits[currency];
  const money = (amountMinor = 0) => formatMoney(amountMinor, currency);
  const span = count(policy.allowance_days, "day");
  const allowance = `${money(limits?.automatic)} per customer in ${span}`;
  const sentences: Record<string, string> = {
    within_allowance: `Within the automatic limit of ${allowance}`,
    nothing_paid_out: "No money is paid out",

    above_automatic_limit: `Above the automatic limit of ${money(limits?.automatic)}`,
    above_two_person_limit: `Above ${money(limits?.two_people_above)}, so two people must approve`,
    goodwill_adds_up: `With the order’s earlier refunds it passes ${money(limits?.two_people_above)}, so two people must approve`,
    no_limits_for_currency: `The policy has no limits for ${currency}, so two people must approve`,
    allowance_used: `With earlier refunds, it passes the automatic limit of ${allowance}`,
    too_many_refunds: `The customer has had ${count(policy.allowance_refunds ?? 0, "refund")} or more in ${span}`,
    daily_cap_reached: `It would pass the daily cap of ${money(limits?.daily_cap)} on automatic refunds`,
    reason_reviewed: "A person reviews every refund for this reason",
    photo_missing: "This reason needs a photo, and none came with the request",
    excluded_but_faulty: "An item is excluded from refunds, but is said to be faulty",
    unclear_request: "The request does not say clearly what should be refunded",
    always_a_person: "This action always needs a person",

    outside_window: `Asked for after the return window of ${count(policy.return_window_days, "day")}`,
    excluded_item: "An item is excluded from refunds",
    reason_declined: "Refunds are not given for this reason",
    shipping_not_refunded: "Shipping is not refunded",
    exceeds_policy: "More than is left once fees and excluded items are kept",
    only_kept_left: "Only fees and excluded items are left",

    repeated_request: "The same amount was refunded on this order in the last 24 hours",
    sending_again: "An earlier try at this refund failed, came back, or was declared not sent",
    rejected_before: "A request on this order was rejected in the last 30 days",
    edited: "It was edited, and an edited refund is never automatic",
    edited_before: "A refund on this order was edited in the last 30 days",
    edit_refused: "An edit could not be carried out, so this is the request as it was",
    order_changed: "The order changed after this was approved, so the approval is void",
    policy_changed: "The policy has changed since this was asked for, and would not pay it now",
    untraceable: "The provider has no idempotency key and no lookup, so a person approves every refund",
    approval_mismatch: "The refund changed after it was approved",
    approval_expired: "The earlier approval ran out before it could be used",
  };
  return sentences[rule] ?? "The earlier approval was not valid, and has been refused";
}
