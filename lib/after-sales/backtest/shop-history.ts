import { allocate, sum } from "@/lib/core/money";
import { balanceOf } from "../balance";
import { paidFor, shareOrder } from "../line-shares";
import type { Order, ProviderRefund } from "../order";
import { factsOf } from "../policy/appraise";
import type { Portion, RequestFacts } from "../policy/facts";
import { portionsOf } from "../policy/portions";

/** All that a shop does not record. Staff chose what to refund, so nothing had to be guessed. */
const UNRECORDED = { action: "refund", reason: null, photo: false, clear: true };

const madeAt = (refund: ProviderRefund) => Date.parse(refund.created_at);

/** Refunds that were made at one moment, such as one to each of an order's payments, answered one request. */
export function byRequest(refunds: ProviderRefund[]): Map<number, ProviderRefund[]> {
  const paid = refunds.filter(({ settlement, amount }) => settlement !== "reversed" && amount > 0);
  return Map.groupBy(paid, madeAt);
}

/** What a policy would have been given, had these refunds been asked of us at the moment that the shop made them. */
export function factsBehind(today: Order, atMs: number, refunds: ProviderRefund[]): RequestFacts {
  const order = orderAt(today, atMs);
  const balance = balanceOf(order, []);
  const amount = sum(refunds.map((refund) => refund.amount));
  const itemIds = unitsNamedBy(order, refunds);
  const isAllThatWasLeft = itemIds.length === 0 && amount >= balance.remaining;
  const portions = portionsOf(order, balance, isAllThatWasLeft ? {} : { itemIds });

  const asked = portions.filter((portion) => portion.asked);
  const isForItems =
    asked.length > 0 && amount >= sum(asked.map(({ goods, value }) => Math.min(goods, value)));
  const ask = {
    amount,
    currency: order.currency,
    remaining: balance.remaining,
    basis: isForItems ? ("items" as const) : ("amount" as const),
    portions: isForItems ? [...asPaid(asked, amount), ...portions.filter((each) => !each.asked)] : portions,
  };
  return factsOf(order, balance, ask, { ...UNRECORDED, askedAtMs: atMs });
}

/** Of the stages that came before, a shop dates only delivery. */
function orderAt(order: Order, atMs: number): Order {
  const refunds = order.refunds.filter((refund) => madeAt(refund) < atMs);
  const wasDeliveredLater = order.delivered_at !== null && Date.parse(order.delivered_at) > atMs;
  return wasDeliveredLater
    ? { ...order, refunds, delivered_at: null, stage: "shipped" }
    : { ...order, refunds };
}

/** A line's id, once for each unit. An amount stands for the nearest number of units, and at least one. */
function unitsNamedBy(order: Order, refunds: ProviderRefund[]): string[] {
  const entries = refunds.flatMap((refund) => refund.lines);
  return shareOrder(order).flatMap((share) => {
    const { id, quantity } = share.line;
    const own = entries.filter((entry) => entry.id === id);
    const amount = sum(own.map((entry) => ("amount" in entry ? entry.amount : 0)));
    const counted = sum(own.map((entry) => ("amount" in entry ? 0 : entry.quantity)));
    const estimated = amount > 0 ? Math.max(1, Math.round(amount / Math.max(1, paidFor(share, 1)))) : 0;
    return Array.from({ length: Math.min(counted + estimated, quantity) }, () => id);
  });
}

/** The shop may have paid more or less for the units than we would. The difference is put down to shipping. */
function asPaid(units: Portion[], amount: number): Portion[] {
  const values = units.map((portion) => portion.value);
  return allocate(amount, values).flatMap((value, index) => {
    const portion = units[index];
    return portion
      ? { ...portion, value, shipping: Math.max(0, portion.shipping + value - portion.value) }
      : [];
  });
}
