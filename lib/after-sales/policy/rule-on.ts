import { z } from "zod";
import type { Failed } from "@/lib/core/failure";
import { MinorUnits } from "@/lib/core/money";
import type { ApprovalQuestion, Ruling } from "@/lib/runtime/action";
import { counterOf } from "../balance";
import { decline } from "../decline";
import type { Order } from "../order";
import { DAY_MS, HOUR_MS, type Policy } from "./document";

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
