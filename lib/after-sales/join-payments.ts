import { failed, ok, type Result } from "@/lib/core/failure";
import type { Order, ProviderPayment, ProviderRefund } from "./order";

/**
 * An order, with what the provider that pays knows of its payments. Either side may know of a refund or a
 * dispute that the other does not, so each counts. A refund that both know of counts once, as the provider has it.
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
    eachOnce(refunds).map((refund) => ({ ...refund, order_id: order.id, payment_id })),
  );
  const unmatched = new Set(order.refunds);
  const joined = paid.map((refund) => {
    const twin = [...unmatched].find((recorded) => isTheSame(refund, recorded));
    if (!twin) return refund;
    unmatched.delete(twin);
    return { ...refund, lines: refund.lines.length > 0 ? refund.lines : twin.lines };
  });
  return ok({ ...order, payments, refunds: [...joined, ...unmatched] });
}

/** A record can show on two pages of a list that moves. */
function eachOnce(refunds: ProviderPayment["refunds"]) {
  return [...new Map(refunds.map((refund) => [refund.id, refund])).values()];
}

/**
 * Only an id or our key proves it. Two refunds of one amount in one minute can be two refunds, such as store credit
 * and a card's, and to take them for one would leave that amount to be paid again.
 */
function isTheSame(paid: ProviderRefund, recorded: ProviderRefund): boolean {
  const isNamed = paid.id === recorded.id || (paid.key !== null && paid.key === recorded.key);
  // Two systems that both count from 1 can give one id to different refunds.
  return isNamed && paid.payment_id === recorded.payment_id && paid.amount === recorded.amount;
}
