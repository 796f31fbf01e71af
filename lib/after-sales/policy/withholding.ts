import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { MinorUnits, sum } from "@/lib/core/money";
import { isFault } from "../refund/reason";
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

export function totalFees(fees: LineFees[] = []): number {
  return sum(fees.map(({ restocking, shipping }) => restocking + shipping));
}

/** Only these pay for goods that the customer has. A cancellation or a change takes nothing back from them. */
export function isForGoods({ action, stage }: Pick<RequestFacts, "action" | "stage">): boolean {
  return (action === "refund" || action === "return") && stage !== "cancelled";
}

type Request = Pick<RequestFacts, "action" | "stage" | "reason" | "portions">;

/** Undefined where the policy keeps nothing. */
export function withholdingFor(policy: PolicyDocument, request: Request): Withholding | undefined {
  if (!isForGoods(request)) return undefined;
  const isFaulty = isFault(request.reason);
  const hasShipped = request.stage !== "pending" && request.stage !== "items_changed";
  const { refund_shipping, restocking_fee_percent = 0 } = policy;
  const keeps_shipping =
    hasShipped && (refund_shipping === "never" || (refund_shipping === "when_faulty" && !isFaulty));
  const restocking_percent = hasShipped && !isFaulty ? restocking_fee_percent : 0;
  const excluded = request.portions.filter((portion) => isExcluded(policy, portion));
  if (!keeps_shipping && restocking_percent === 0 && excluded.length === 0) return undefined;
  return { restocking_percent, keeps_shipping, excluded_lines: [...new Set(excluded.map(({ id }) => id))] };
}

/** A fee is of whole units, however much of them has gone back, so asking in slices saves none of it. */
export function feesOn({ id, value, goods, shipping }: Portion, withholding: Withholding): LineFees {
  const keptShipping = withholding.keeps_shipping ? Math.min(shipping, value) : 0;
  const basisPoints = BigInt(Math.round(withholding.restocking_percent * 100));
  // Rounded down, in the customer's favour.
  const restocking = Number((BigInt(goods) * basisPoints) / 10_000n);
  return { id, restocking: Math.min(restocking, value - keptShipping), shipping: keptShipping };
}

/** The most that may leave the order: it must still hold its excluded items, and the fees on all the others. */
export function ceilingOf(portions: Portion[], remaining: number, withholding: Withholding): number {
  const held = portions.map((portion) =>
    withholding.excluded_lines.includes(portion.id)
      ? portion.value
      : totalFees([feesOn(portion, withholding)]),
  );
  return Math.max(0, remaining - sum(held));
}
