import { type Failed, ok } from "@/lib/core/failure";
import type { Learned } from "@/lib/core/step-result";
import type { Balance } from "../balance";
import { decline } from "../decline";
import type { Order } from "../order";
import { priceRefund, type Quote, type Wanted } from "../price-refund";
import type { Reason } from "../refund/reason";
import type { Policy } from "./document";
import type { RequestFacts } from "./facts";
import { leavesRefusalsToPeople, refusalOf } from "./judge";
import { askOf, netQuote } from "./net-quote";
import { type Ask, payable, type Refusal, type Withholding, withholdingFor } from "./withholding";

/** What a request is, apart from what it asks for. */
export type Circumstances = {
  action: string;
  reason: Reason | null;
  clear: boolean;
  photo: boolean;
  askedAtMs: number;
};

/** A refusal by the policy comes with its judgement, which the run's commit records. */
export type Judged<Value> = { kind: "ok"; value: Value } | (Failed & Learned);

export function factsOf(
  order: Order,
  balance: Balance,
  ask: Ask,
  circumstances: Circumstances,
): RequestFacts {
  const { action, reason, clear, photo, askedAtMs } = circumstances;
  return {
    action,
    customer_id: order.customer.id,
    order_id: order.id,
    reason,
    delivered_ms_ago: deliveredMsAgo(order, askedAtMs),
    stage: order.stage ?? null,
    clear,
    photo,
    refunded_before: balance.refunded + balance.reserved,
    ...ask,
  };
}

export function deliveredMsAgo({ delivered_at }: Order, nowMs: number): number | null {
  return delivered_at === null ? null : nowMs - Date.parse(delivered_at);
}

/** What the policy keeps of a request, unless it declines it. */
export function admit(policy: Policy, facts: RequestFacts): Judged<Withholding | undefined> {
  const withholding = withholdingFor(policy, facts);
  const amount = refusalOf(policy, facts) ?? payable(facts, withholding);
  if (typeof amount === "number") return ok(withholding);
  if (!leavesRefusalsToPeople(policy, facts.action)) return declined(policy, facts, amount);

  // People are to decide what the policy would have declined. Its fees stand wherever they leave something to pay.
  const feesAlone = withholding && { ...withholding, excluded_lines: [] };
  return ok(typeof payable(facts, feesAlone) === "number" ? feesAlone : undefined);
}

function declined(policy: Policy, facts: RequestFacts, refusal: Refusal): Failed & Learned {
  return {
    ...decline(refusal),
    judgement: { policyVersion: policy.version, outcome: "declined", rule: refusal.code, facts },
  };
}

export type Appraisal = { quote: Quote; facts: RequestFacts };

/** What a refund or a return comes to under a policy. A preview, a run and an approver's edit all ask this. */
export function appraise(
  policy: Policy,
  order: Order,
  balance: Balance,
  request: Wanted & Circumstances,
): Judged<Appraisal> {
  const gross = priceRefund(order, balance, request);
  if (gross.kind === "failed") return gross;
  const facts = factsOf(order, balance, askOf(order, balance, request, gross.value), request);
  const withholding = admit(policy, facts);
  if (withholding.kind === "failed") return withholding;
  const quote = withholding.value ? netQuote(order, balance, request, withholding.value) : gross;
  return quote.kind === "ok" ? ok({ quote: quote.value, facts }) : quote;
}
