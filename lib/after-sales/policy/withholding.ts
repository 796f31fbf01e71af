import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { MinorUnits, sum } from "@/lib/core/money";
import { isFault, type Reason } from "../refund/reason";
import { Percent, type PolicyDocument } from "./document";
import { isExcluded } from "./exclusions";
import type { Portion, RequestFacts } from "./facts";

/** What a policy does not pay back on one request. It is signed with the refund, and applied again before the send. */
export const Withholding = z.strictObject({
  restocking_percent: Percent,
  keeps_shipping: z.boolean(),
  excluded_lines: z.array(Identifier),
});
export type Withholding = z.infer<typeof Withholding>;

/** What the shop keeps of one line. */
export const LineFees = z.strictObject({ id: Identifier, restocking: MinorUnits, shipping: MinorUnits });
export type LineFees = z.infer<typeof LineFees>;

/** Of all the lines, or of one. */
export function totalFees(fees: LineFees[] = [], lineId?: string): number {
  const counted = lineId === undefined ? fees : fees.filter(({ id }) => id === lineId);
  return sum(counted.map(({ restocking, shipping }) => restocking + shipping));
}

export function feesByKind(fees: LineFees[] = []) {
  return {
    restocking: sum(fees.map(({ restocking }) => restocking)),
    shipping: sum(fees.map(({ shipping }) => shipping)),
  };
}

/** Every way in which a policy declines, with the figures that explain it. */
export type Refusal =
  | { code: "outside_window"; days: number }
  | { code: "excluded_item"; titles: string[] }
  | { code: "reason_declined"; reason: Reason }
  | { code: "shipping_not_refunded" | "only_kept_left" }
  | { code: "exceeds_policy"; remaining: number; currency: string };

/** Only these pay for goods that the customer has. A cancellation or a change takes nothing back from them. */
export function isForGoods({ action, stage }: Pick<RequestFacts, "action" | "stage">): boolean {
  return (action === "refund" || action === "return") && stage !== "cancelled";
}

export function reviewsExclusions(policy: PolicyDocument, { reason }: Pick<RequestFacts, "reason">): boolean {
  return policy.excluded_when_faulty === "review" && isFault(reason);
}

/** Undefined where the policy keeps nothing. An excluded item that a person is to decide on is not held back. */
export function withholdingFor(policy: PolicyDocument, facts: RequestFacts): Withholding | undefined {
  if (!isForGoods(facts)) return undefined;
  const isFaulty = isFault(facts.reason);
  const hasShipped = facts.stage !== "pending" && facts.stage !== "items_changed";
  const { refund_shipping, restocking_fee_percent = 0 } = policy;
  const keeps_shipping =
    hasShipped && (refund_shipping === "never" || (refund_shipping === "when_faulty" && !isFaulty));
  const restocking_percent = hasShipped && !isFaulty ? restocking_fee_percent : 0;
  const isHeld = (portion: Portion) => !reviewsExclusions(policy, facts) && isExcluded(policy, portion);
  const excluded = facts.portions.filter(isHeld);
  if (!keeps_shipping && restocking_percent === 0 && excluded.length === 0) return undefined;
  return { restocking_percent, keeps_shipping, excluded_lines: [...new Set(excluded.map(({ id }) => id))] };
}

type Units = Pick<Portion, "id" | "value" | "goods" | "shipping">;

/** A fee is of whole units, however much of them has gone back, so asking in slices saves none of it. */
export function feesOn({ id, value, goods, shipping }: Units, withholding: Withholding): LineFees {
  const keptShipping = withholding.keeps_shipping ? Math.min(shipping, value) : 0;
  const basisPoints = BigInt(Math.round(withholding.restocking_percent * 100));
  // Rounded down, in the customer's favour.
  const restocking = Number((BigInt(goods) * basisPoints) / 10_000n);
  return { id, restocking: Math.min(restocking, value - keptShipping), shipping: keptShipping };
}

export type Ask = Pick<RequestFacts, "amount" | "basis" | "currency" | "remaining" | "portions">;

/** The most that may leave the order: it must still hold its excluded items, and the fees on all the others. */
export function ceilingOf(
  { basis, remaining, portions }: Omit<Ask, "amount" | "currency">,
  withholding: Withholding,
) {
  // By whole lines, so that rounding gives the same figure whichever of their units are asked for.
  const held = [...Map.groupBy(portions, ({ id }) => id)].map(([id, parts]) => {
    const total = (part: "value" | "goods" | "shipping") => sum(parts.map((portion) => portion[part]));
    const line = { id, value: total("value"), goods: total("goods"), shipping: total("shipping") };
    if (!withholding.excluded_lines.includes(id)) return totalFees([feesOn(line, withholding)]);
    return basis === "shipping" ? Math.max(0, line.value - line.shipping) : line.value;
  });
  return Math.max(0, remaining - sum(held));
}

/** Whole units are paid less their fees. A named sum is paid in full or refused, and never cut down unasked. */
export function payable(ask: Ask, withholding: Withholding | undefined): number | Refusal {
  const { amount, basis, currency } = ask;
  if (!withholding) return amount;
  if (basis === "shipping" && withholding.keeps_shipping) return { code: "shipping_not_refunded" };

  const asked = ask.portions.filter((portion) => portion.asked);
  const ofItems = sum(asked.map((portion) => portion.value - totalFees([feesOn(portion, withholding)])));
  const most = Math.min(asked.length > 0 ? ofItems : amount, ceilingOf(ask, withholding));
  if (most === 0) return { code: "only_kept_left" };
  if (basis === "items") return most;
  return amount <= most ? amount : { code: "exceeds_policy", remaining: most, currency };
}
