import { sum } from "@/lib/core/money";
import { isFault } from "../refund/reason";
import { DAY_MS, type PolicyDocument, reasonRuleOf } from "./document";
import { isExcluded } from "./exclusions";
import type { RequestFacts } from "./facts";
import {
  ceilingOf,
  feesOn,
  isForGoods,
  type LineFees,
  totalFees,
  type Withholding,
  withholdingFor,
} from "./withholding";

// The whole of the policy, as pure functions. Live runs and backtests both come here.

export type Refusal =
  | { code: "outside_window"; days: number }
  | { code: "excluded_item"; titles: string[] }
  | { code: "reason_declined"; reason: NonNullable<RequestFacts["reason"]> }
  | { code: "shipping_not_refunded" | "only_kept_left" }
  | { code: "exceeds_policy"; remaining: number; currency: string };

/** What a request is paid, and what the shop keeps of it. */
export type Payout = { amount: number; fees: LineFees[]; withholding?: Withholding };

/** `automatic` holds only if the request's `tallies` have room. */
export type Verdict = {
  outcome: "automatic" | "people" | "declined";
  rule: string;
  /** Should it come to people. */
  approversNeeded: number;
  /** After fees. For a declined request, what it asked for. */
  amount: number;
};

/** What the policy does with a request by itself, whether or not it is in shadow mode. */
export function judge(policy: PolicyDocument, facts: RequestFacts): Verdict {
  const payout = payoutFor(policy, facts);
  const amount = "code" in payout ? facts.amount : payout.amount;
  const verdict = judgePayment(policy, facts, amount);
  return "code" in payout ? { ...verdict, outcome: "declined", rule: payout.code } : verdict;
}

export function payoutFor(policy: PolicyDocument, facts: RequestFacts): Payout | Refusal {
  return refusalOf(policy, facts) ?? lessFees(facts, withholdingOf(policy, facts));
}

/** Whether the request is one that the policy entertains at all. */
export function refusalOf(policy: PolicyDocument, facts: RequestFacts): Refusal | null {
  const { action, reason, delivered_ms_ago } = facts;
  if (action !== "refund" && action !== "return" && action !== "exchange") return null;
  const days = policy.return_window_days;
  if (delivered_ms_ago !== null && delivered_ms_ago > days * DAY_MS) return { code: "outside_window", days };
  if (facts.stage === "cancelled") return null;
  if (reason && reasonRuleOf(policy, reason) === "decline") return { code: "reason_declined", reason };
  if (reviewsExclusions(policy, facts) || facts.basis === "shipping") return null;
  const excluded = facts.portions.filter((portion) => portion.asked && isExcluded(policy, portion));
  return excluded.length > 0 ? { code: "excluded_item", titles: excluded.map(({ title }) => title) } : null;
}

function reviewsExclusions(policy: PolicyDocument, { reason }: RequestFacts): boolean {
  return policy.excluded_when_faulty === "review" && isFault(reason);
}

/** An excluded item that a person is to decide on, or whose shipping alone is asked for, is not held back. */
export function withholdingOf(policy: PolicyDocument, facts: RequestFacts): Withholding | undefined {
  const mayBePaid = reviewsExclusions(policy, facts) || facts.basis === "shipping";
  return withholdingFor(mayBePaid ? { ...policy, excluded_items: [] } : policy, facts);
}

export type Ask = Pick<RequestFacts, "amount" | "basis" | "currency" | "remaining" | "portions">;

/** Whole units are paid less their fees. A named sum is paid in full or refused, and never cut down unasked. */
export function lessFees(ask: Ask, withholding: Withholding | undefined): Payout | Refusal {
  const { amount, basis, currency, portions } = ask;
  if (!withholding) return { amount, fees: [] };
  if (basis === "shipping")
    return withholding.keeps_shipping ? { code: "shipping_not_refunded" } : { amount, fees: [] };

  const asked = portions.filter((portion) => portion.asked);
  const fees = asked.map((portion) => feesOn(portion, withholding)).filter((fee) => totalFees([fee]) > 0);
  const ofItems = asked.length > 0 ? sum(asked.map(({ value }) => value)) - totalFees(fees) : amount;
  const ceiling = ceilingOf(portions, ask.remaining, withholding);
  const most = Math.min(ofItems, ceiling);
  if (most === 0) return { code: "only_kept_left" };
  if (basis === "items") return { amount: most, fees, withholding };
  if (amount > most) return { code: "exceeds_policy", remaining: most, currency };
  // A part of the items' value leaves their fees for the request that takes the rest.
  return { amount, fees: amount === ofItems ? fees : [], withholding };
}

/** Who must approve an amount. It is one that code computed, so nothing said in a chat can move a limit. */
export function judgePayment(policy: PolicyDocument, facts: RequestFacts, amount: number): Verdict {
  const people = (approversNeeded: number, rule: string): Verdict => ({
    outcome: "people",
    rule,
    approversNeeded,
    amount,
  });
  if (amount === 0) return { ...people(1, "nothing_paid_out"), outcome: "automatic" };
  const limits = policy.limits[facts.currency];
  if (!limits) return people(2, "no_limits_for_currency");
  if (amount > limits.two_people_above) return people(2, "above_two_person_limit");
  // A sum that the asker chooses could be asked for in slices, so it is judged with what went before it.
  const isChosen = facts.action === "refund" && facts.basis === "amount";
  if (isChosen && amount + facts.refunded_before > limits.two_people_above)
    return people(2, "goodwill_adds_up");

  // These come before the limit, because they tell the approver what to look at.
  const review = reviewRuleOf(policy, facts);
  if (review) return people(1, review);
  if (amount > limits.automatic) return people(1, "above_automatic_limit");
  if (!facts.clear) return people(1, "unclear_request");
  return { ...people(1, "within_allowance"), outcome: "automatic" };
}

function reviewRuleOf(policy: PolicyDocument, facts: RequestFacts): string | null {
  const { reason, portions, basis } = facts;
  if (!reason || !isForGoods(facts)) return null;
  if (reviewsExclusions(policy, facts) && basis !== "shipping") {
    // A sum with no items could be for any of them.
    const asked = portions.filter((portion) => portion.asked);
    if ((asked.length > 0 ? asked : portions).some((portion) => isExcluded(policy, portion)))
      return "excluded_but_faulty";
  }
  if (lacksPhoto(policy, facts)) return "photo_missing";
  return reasonRuleOf(policy, reason) === "review" ? "reason_reviewed" : null;
}

export function lacksPhoto(policy: PolicyDocument, facts: RequestFacts): boolean {
  const isRequired = facts.reason !== null && policy.photo_required?.includes(facts.reason) === true;
  return isRequired && isForGoods(facts) && !facts.photo;
}
