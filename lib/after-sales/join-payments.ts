import { failed, ok, type Result } from "@/lib/core/failure";
import type { Order, ProviderPayment, ProviderRefund } from "./order";

/**
 * An order, with what the provider that pays knows of its payments. Either side may know of a refund or a
 * dispute that the other does not, so each counts. A refund that both know of counts once.
 */
export function joinPayments(order: Order, known: Map<string, ProviderPayment>): Result<Order> {
  if ([...known.values()].some(({ currency }) => currency !== order.currency))
    return failed("UNKNOWN", "currency_differs", "The order and its payment are in different currencies.");

  const payments = order.payments.map((payment) => {
    const theirs = known.get(payment.id);
    return theirs
      ? {
          ...payment,
          amount: Math.min(payment.amount, theirs.amount),
          disputed: payment.disputed || theirs.disputed,
        }
      : payment;
  });

  const paid = [...known].flatMap(([payment_id, { refunds }]) =>
    refunds.map((refund) => ({ ...refund, order_id: order.id, payment_id })),
  );
  const unmatched = new Set(order.refunds.filter(({ id }) => paid.every((refund) => refund.id !== id)));
  const joined = paid.map((refund) => {
    const twin =
      order.refunds.find(({ id }) => id === refund.id) ??
      [...unmatched].find((other) => looksTheSame(refund, other));
    if (twin) unmatched.delete(twin);
    return refund.lines.length === 0 && twin ? { ...refund, lines: twin.lines } : refund;
  });
  return ok({ ...order, payments, refunds: [...joined, ...unmatched] });
}

/** A shop that refunds through the provider, or hears from it, records the refund under an id of its own. */
const RECORDED_WITHIN_MS = 3_600_000;

function looksTheSame(paid: ProviderRefund, recorded: ProviderRefund): boolean {
  const apartMs = Math.abs(Date.parse(paid.created_at) - Date.parse(recorded.created_at));
  return (
    paid.payment_id === recorded.payment_id &&
    paid.amount === recorded.amount &&
    apartMs <= RECORDED_WITHIN_MS
  );
}
