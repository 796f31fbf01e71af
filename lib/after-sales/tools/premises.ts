import { z } from "zod";
import { PREMISES_CHANGED } from "@/lib/core/approval-token";
import { type Failed, failed } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import { sum } from "@/lib/core/money";
import type { Plan } from "@/lib/core/tool";
import type { Balance } from "../balance";
import { Order, OrderLine } from "../order";

/** What an approval takes for granted about an order. If any of it changes before the money goes, the approval is void. */
export const Premises = z.object({
  cancelled: z.boolean(),
  /** By anyone but us. The card shows our own refunds live, and each of them had its own approval. */
  refunded_outside: z.int(),
  payments: Order.shape.payments,
  /** All that a refund's amount is worked out from. */
  prices: Order.pick({ discount: true, tax: true, shipping: true }).extend({
    lines: z.array(OrderLine.omit({ title: true, variant: true })),
  }),
});
export type Premises = z.infer<typeof Premises>;

/** A shop may list the same things in another order each time. */
function byId<Item extends { id: string }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => (a.id < b.id ? -1 : 1));
}

export function pricesOf({ discount, tax, shipping, lines }: Order): Premises["prices"] {
  return { discount, tax, shipping, lines: byId(lines).map(({ title: _, variant: __, ...line }) => line) };
}

export function premisesOf(order: Order, { refunded, payments }: Balance): Premises {
  // A payment's limit is what was paid less what others have refunded of it.
  const fromPayments = sum(payments.map(({ paid, limit }) => paid - limit));
  const fromElsewhere = refunded - sum(payments.map((payment) => payment.refunded));
  return {
    cancelled: order.stage === "cancelled",
    refunded_outside: fromPayments + fromElsewhere,
    payments: byId(order.payments),
    prices: pricesOf(order),
  };
}

/** For a change to the order, whose payout is no part of its arguments. */
export function withPremises(plan: Plan, order: Order, balance: Balance): Plan {
  const amounts = plan.effects.map(({ money }) => money?.amountMinor ?? 0);
  return { ...plan, premises: { ...premisesOf(order, balance), pays_out: sum(amounts) } };
}

export const Pinned = z.looseObject({ premises: Premises.optional() });

/** A refund's first request keeps them too, for a send that has had to wait. Once a part has gone, the rest follows. */
export function pinPremises(plan: Plan, order: Order, balance: Balance): Plan {
  const premises = premisesOf(order, balance);
  const [first, ...rest] = plan.effects;
  const request = { ...Pinned.parse(first.request), premises };
  return { ...plan, effects: [{ ...first, request }, ...rest], premises };
}

export function recheckPremises(request: unknown, order: Order, balance: Balance): Failed | null {
  const { premises } = Pinned.parse(request);
  if (premises === undefined || hashValue(premises) === hashValue(premisesOf(order, balance))) return null;
  return failed("POLICY_DENIED", PREMISES_CHANGED, "The order has changed since the refund was approved.");
}
