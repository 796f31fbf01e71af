import type { JudgementOutcome } from "@/lib/core/judgement";
import { DAY_MS, type PolicyDocument, reasonRuleOf } from "./document";
import { isExcluded } from "./exclusions";
import type { RequestFacts } from "./facts";
import { isForGoods, payable, type Refusal, reviewsExclusions, withholdingFor } from "./withholding";

// The whole of the policy, as pure functions. Live runs and backtests both come here.

/** `automatic` holds only if the request's tallies have room. */
export type Verdict = {
  outcome: JudgementOutcome;
  rule: string;
  /** Should it come to people. */
  approversNeeded: number;
  /** After fees. For a declined request, what it asked for. */
  amount: number;
};

/** What the policy does with a request by itself, whether or not it is in shadow mode. */
export function judge(policy: PolicyDocument, facts: RequestFacts): Verdict {
  const amount = refusalOf(policy, facts) ?? payable(facts, withholdingFor(policy, facts));
  if (typeof amount === "number") return judgePayment(policy, facts, amount);
  return { ...judgePayment(policy, facts, facts.amount), outcome: "declined", rule: amount.code };
}

export function hasWindow(action: string): boolean {
  return action === "refund" || action === "return" || action === "exchange";
}

export function windowRefusal(policy: PolicyDocument, deliveredMsAgo: number | null): Refusal | null {
  const days = policy.return_window_days;
  return deliveredMsAgo !== null && deliveredMsAgo > days * DAY_MS ? { code: "outside_window", days } : null;
}

/** A return or an exchange is opened at the shop before anyone is asked, so even in shadow mode its refusal stands. */
export function leavesRefusalsToPeople(policy: PolicyDocument, action: string): boolean {
  return policy.shadow === true && action === "refund";
}

/** Whether the request is one that the policy entertains at all. */
export function refusalOf(policy: PolicyDocument, facts: RequestFacts): Refusal | null {
  if (!hasWindow(facts.action)) return null;
  const tooLate = windowRefusal(policy, facts.delivered_ms_ago);
  if (tooLate || facts.stage === "cancelled") return tooLate;
  const { reason } = facts;
  if (reason && reasonRuleOf(policy, reason) === "decline") return { code: "reason_declined", reason };
  if (reviewsExclusions(policy, facts)) return null;
  const excluded = facts.portions.filter((portion) => portion.asked && isExcluded(policy, portion));
  return excluded.length > 0 ? { code: "excluded_item", titles: excluded.map(({ title }) => title) } : null;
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
