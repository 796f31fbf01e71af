import { counterOf } from "../balance";
import { DAY_MS, type PolicyDocument } from "./document";
import type { RequestFacts } from "./facts";

/** A payment's share of a running total. If it does not fit under the limit, a person decides, by `rule`. */
export type Tally = {
  counter: string;
  amount: number;
  /** Null where the policy sets none. It is counted all the same, so that a new limit knows what went before it. */
  limit: number | null;
  lastsMs: number;
  rule: "allowance_used" | "too_many_refunds" | "daily_cap_reached" | "repeated_request";
  /** Whether it also counts when people approve. */
  countsAlways: boolean;
};

/** The counter is named for its day, and need only outlast it. */
const DAY_COUNTER_MS = 2 * DAY_MS;

/** `day` is the workspace's. Live runs reserve these in the commit that opens the effect, and a backtest adds them up. */
export function talliesOf(
  policy: PolicyDocument,
  { customer_id, currency }: Pick<RequestFacts, "customer_id" | "currency">,
  amount: number,
  day: string,
): Tally[] {
  if (amount === 0) return [];
  const limits = policy.limits[currency];
  const lastsMs = policy.allowance_days * DAY_MS;
  return [
    {
      counter: counterOf("allowance", customer_id, currency),
      amount,
      limit: limits?.automatic ?? 0,
      lastsMs,
      rule: "allowance_used",
      countsAlways: false,
    },
    {
      counter: counterOf("refunds", customer_id),
      amount: 1,
      limit: policy.allowance_refunds ?? null,
      lastsMs,
      rule: "too_many_refunds",
      countsAlways: true,
    },
    {
      counter: dailyCounter(currency, day),
      amount,
      limit: limits?.daily_cap ?? null,
      lastsMs: DAY_COUNTER_MS,
      rule: "daily_cap_reached",
      countsAlways: false,
    },
  ];
}

/** Holds what has been refunded without a person on one of the workspace's days. */
export function dailyCounter(currency: string, day: string): string {
  return counterOf("automatic", currency, day);
}

/** Holds a refund of this very amount on the order, for a day. */
export function repeatCounter(orderId: string, amount: number): string {
  return counterOf("repeat", orderId, amount);
}

/** The first that has no room, given what each counter holds. */
export function firstFull(tallies: Tally[], heldBy: (counter: string) => number): Tally | undefined {
  return tallies.find(({ counter, amount, limit }) => limit !== null && heldBy(counter) + amount > limit);
}

/** The runtime's own reasons to ask a person. They hold under any policy. */
export const SAFEGUARDS = [
  "sending_again",
  "untraceable",
  "rejected_before",
  "edited_before",
  "repeated_request",
];
