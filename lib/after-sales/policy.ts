import { z } from "zod";
import type { Failed } from "@/lib/core/failure";
import { Currency, formatMoney, MinorUnits } from "@/lib/core/money";
import type { ApprovalQuestion, Ruling } from "@/lib/runtime/action";
import { counterOf } from "./balance";
import { decline } from "./decline";
import type { Order } from "./order";
import { Locale } from "./wording";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export const POLICY_NAME = "refunds";

export const PolicyDocument = z.strictObject({
  /** Counted from delivery. An order that has not been delivered is always inside it. */
  return_window_days: z.int().min(0),
  /** The span over which a customer's automatic refunds add up. */
  allowance_days: z.int().min(1),
  decide_within_hours: z.number().positive(),
  /** When a return is refunded. By default, once its goods have arrived. */
  refund_returns: z.enum(["on_arrival", "at_once"]).optional(),
  /** How to send goods back, by language. Where there is none, built-in words are used. */
  return_instructions: z.partialRecord(Locale, z.string().trim().min(1).max(2000)).optional(),
  limits: z.record(Currency, z.strictObject({ automatic: MinorUnits, two_people_above: MinorUnits })),
});
export type PolicyDocument = z.infer<typeof PolicyDocument>;

export type Policy = PolicyDocument & { version: number };

export function compilePolicy(_name: string, version: number, body: unknown): Policy {
  return { ...PolicyDocument.parse(body), version };
}

/** What a new workspace starts with: nothing is paid without a person. */
export const CAUTIOUS_POLICY: PolicyDocument = {
  return_window_days: 30,
  allowance_days: 30,
  decide_within_hours: 72,
  limits: { USD: { automatic: 0, two_people_above: 50_000 } },
};

/** Why policy allows no refund on this order at all, or null. */
export function checkEligibility(policy: Policy, order: Order, nowMs: number): Failed | null {
  const days = policy.return_window_days;
  const tooLate = order.delivered_at !== null && nowMs > Date.parse(order.delivered_at) + days * DAY_MS;
  if (tooLate) return decline({ code: "outside_window", days });
  const allDisputed = order.payments.length > 0 && order.payments.every((payment) => payment.disputed);
  return allDisputed ? decline({ code: "payment_disputed" }) : null;
}

/** An action's own arguments leave nothing to be read into them. */
const ExactRequest = z.object({ exact: z.literal(true) });
const ClearRequest = z.union([ExactRequest, z.object({ proposal: z.object({ clear: z.literal(true) }) })]);

/** An amount that the asker chooses could be asked for in slices, so it is judged with what went before it. */
const Goodwill = z.object({ refunded_before: MinorUnits });

/** Who must approve. It reads the amount that code computed, so nothing said in a chat can move a limit. */
export function ruleOn(policy: Policy, { money, customerId, grounds }: ApprovalQuestion): Ruling {
  const people = (approversNeeded: number, rule: string): Ruling => ({
    policyVersion: policy.version,
    withinMs: Math.round(policy.decide_within_hours * HOUR_MS),
    approversNeeded,
    rule,
  });
  if (!money && ExactRequest.safeParse(grounds).success)
    return { ...people(1, "nothing_paid_out"), automatic: [] };
  if (!money || customerId === null) return people(1, "always_a_person");

  const limits = policy.limits[money.currency];
  if (!limits) return people(2, "no_limits_for_currency");
  if (money.amountMinor > limits.two_people_above) return people(2, "above_two_person_limit");
  const before = Goodwill.safeParse(grounds).data?.refunded_before ?? 0;
  if (money.amountMinor + before > limits.two_people_above) return people(2, "goodwill_adds_up");
  if (money.amountMinor > limits.automatic) return people(1, "above_automatic_limit");
  if (!ClearRequest.safeParse(grounds).success) return people(1, "unclear_request");

  const allowance = {
    counter: counterOf("allowance", customerId, money.currency),
    amount: money.amountMinor,
    limit: limits.automatic,
    lasts: policy.allowance_days * DAY_MS,
    whenFull: { askPerson: "allowance_used" },
  };
  return { ...people(1, "within_allowance"), automatic: [allowance] };
}

/** A rule in a lead's words, with the figures of the policy version that applied it. */
export function describeRule(rule: string, policy: Policy, currency: string): string {
  const limits = policy.limits[currency];
  const automatic = formatMoney(limits?.automatic ?? 0, currency);
  const allowance = `${automatic} per customer in ${policy.allowance_days} days`;
  const sentences: Record<string, string> = {
    within_allowance: `Within the automatic limit of ${allowance}`,
    above_automatic_limit: `Above the automatic limit of ${automatic}`,
    above_two_person_limit: `Above ${formatMoney(limits?.two_people_above ?? 0, currency)}, so two people must approve`,
    goodwill_adds_up: `With the order’s earlier refunds it passes ${formatMoney(limits?.two_people_above ?? 0, currency)}, so two people must approve`,
    nothing_paid_out: "No money is paid out",
    allowance_used: `With earlier refunds, it passes the automatic limit of ${allowance}`,
    repeated_request: "The same amount was refunded on this order in the last 24 hours",
    unclear_request: "The request does not say clearly what should be refunded",
    no_limits_for_currency: `The policy has no limits for ${currency}, so two people must approve`,
    sending_again: "An earlier try at this refund failed, came back, or was declared not sent",
    rejected_before: "A request on this order was rejected in the last 30 days",
    untraceable: "The provider has no idempotency key and no lookup, so a person approves every refund",
    always_a_person: "This action always needs a person",
    approval_mismatch: "The refund changed after it was approved",
    approval_expired: "The earlier approval ran out before it could be used",
  };
  return sentences[rule] ?? "The earlier approval was not valid, and has been refused";
}
