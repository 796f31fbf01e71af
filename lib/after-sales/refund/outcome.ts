import { isOpen, tookEffect, wholeGeneration } from "@/lib/core/effect";
import type { Failure } from "@/lib/core/failure";
import { formatMoney, sum } from "@/lib/core/money";
import type { Summary } from "@/lib/core/run";
import { type RunStatus, standingOf } from "@/lib/core/run-status";
import type { EffectOutcome } from "@/lib/runtime/ledger";
import { asDecline, type Decline } from "../decline";
import type { Wording } from "../wording";

type Fee = { kind: "restocking" | "shipping"; amount: string };

export type Outcome =
  | { kind: "received" | "needs_order" | "in_review" | "sending" | "with_a_person" | "on_hold" }
  | { kind: "failed" | "closed" | "cancelled" }
  | { kind: "declined"; why: Decline | null }
  | {
      kind: "sent" | "arrived" | "reversed";
      amount: string;
      to?: string;
      adjustedFrom?: string;
      fees?: Fee[];
    }
  | { kind: "partial"; amount: string; missing: string };

export type Records = {
  status: RunStatus;
  failure: Failure | null;
  setback: Failure | null;
  effects: EffectOutcome[];
  summary?: Summary | null;
};

/** Where a refund stands. That money moved, and how much, is read from the ledger and from nothing else. */
export function outcomeOf({ status, failure, setback, effects, summary }: Records): Outcome {
  const payments = effects.filter((effect) => effect.money);
  const paid = payments.filter(tookEffect);
  // A refund can be tried more than once. What counts is the try that paid, or else the latest.
  const { generation } =
    (wholeGeneration(payments, tookEffect)?.[0] ?? paid.at(-1) ?? payments.at(-1))?.terms ?? {};
  const unpaid = payments.filter((effect) => effect.terms.generation === generation && !tookEffect(effect));

  // Cancelling a run does not clear up the doubt that it was stuck on.
  const stuckOn = (setback ?? failure?.cause)?.code;
  const inDoubt = stuckOn === "refund_differs" || stuckOn === "unverified";
  if (inDoubt || (standingOf(status) === "needs_human" && payments.some(isOpen)))
    return { kind: "with_a_person" };
  if (status === "WAITING_RELEASE") return { kind: "on_hold" };
  if (payments.some(isOpen)) return { kind: "sending" };
  if (paid.length > 0) {
    if (unpaid.length > 0) return { kind: "partial", amount: totalOf(paid), missing: totalOf(unpaid) };
    return {
      kind: paid.every((effect) => effect.settlement === "settled") ? "arrived" : "sent",
      amount: totalOf(paid),
      to: summary?.paidTo,
      adjustedFrom: adjustedFrom(summary, totalOf(paid)),
      fees: feesOf(summary),
    };
  }

  if (failure?.code === "cancelled") return { kind: "cancelled" };
  if (failure?.code === "not_answered") return { kind: "closed" };
  if (failure?.class === "POLICY_DENIED") return { kind: "declined", why: asDecline(failure) };
  if (status === "WAITING_APPROVAL") return { kind: "in_review" };
  if (unpaid.some((effect) => effect.settlement === "reversed"))
    return { kind: "reversed", amount: totalOf(unpaid) };
  if (failure) return { kind: "failed" };
  if (standingOf(status) === "needs_human") return { kind: "with_a_person" };
  return { kind: status === "WAITING_INPUT" ? "needs_order" : "received" };
}

/** What was asked for, where an approver has changed that to just what the ledger shows as paid. */
function adjustedFrom(summary: Records["summary"], paid: string): string | undefined {
  if (!summary?.adjustment) return undefined;
  const { from, to } = summary.adjustment;
  return formatMoney(to.amountMinor, to.currency) === paid
    ? formatMoney(from.amountMinor, from.currency)
    : undefined;
}

function feesOf(summary: Records["summary"]): Fee[] | undefined {
  const { kept, money } = summary ?? {};
  if (!kept || !money) return undefined;
  const kinds = (["restocking", "shipping"] as const).filter((kind) => kept[kind] > 0);
  return kinds.map((kind) => ({ kind, amount: formatMoney(kept[kind], money.currency) }));
}

function totalOf(effects: EffectOutcome[]): string {
  const amounts = effects.flatMap((effect) => effect.money ?? []);
  return formatMoney(sum(amounts.map((money) => money.amountMinor)), amounts[0]?.currency ?? "");
}

/** The same words go into the chat's tracker and into the shop's message, so the two cannot differ. */
export function describeOutcome(outcome: Outcome, wording: Wording): { headline: string; detail: string } {
  const headline = wording.headlines[outcome.kind];
  switch (outcome.kind) {
    case "declined":
      return { headline, detail: wording.declined(outcome.why) };
    case "sent":
    case "arrived": {
      const { kind, amount, to, adjustedFrom, fees = [] } = outcome;
      const sentences = [
        ...(adjustedFrom ? [wording.adjusted(adjustedFrom, amount)] : []),
        wording[kind](amount, to),
        ...fees.map((fee) => wording.kept[fee.kind](fee.amount)),
      ];
      return { headline, detail: sentences.join(" ") };
    }
    case "reversed":
      return { headline, detail: wording.reversed(outcome.amount) };
    case "partial":
      return { headline, detail: wording.partial(outcome.amount, outcome.missing) };
    default:
      return { headline, detail: wording.details[outcome.kind] };
  }
}
