import { z } from "zod";
import { ok, type Result } from "@/lib/core/failure";
import { allocate, Currency, MinorUnits, sum } from "@/lib/core/money";
import { type Balance, shippingBalance } from "./balance";
import { decline } from "./decline";
import { type LineShare, paidFor, partsOf, shareOrder, unitsCovered } from "./line-shares";
import type { Order } from "./order";
import { feesByKind, LineFees, Withholding } from "./policy/withholding";

/** One row of the working: price − discount + tax + shipping − refunded_earlier = value. */
const QuoteLine = z.object({
  id: z.string(),
  title: z.string(),
  variant: z.string(),
  quantity: z.int(),
  price: MinorUnits,
  discount: MinorUnits,
  tax: MinorUnits,
  shipping: MinorUnits,
  refunded_earlier: MinorUnits,
  value: MinorUnits,
  /** What this refund pays of that value. */
  amount: MinorUnits,
});
type QuoteLine = z.infer<typeof QuoteLine>;

export const Quote = z.object({
  currency: Currency,
  amount: MinorUnits,
  /** Empty where an amount was asked for, and no items. */
  lines: z.array(QuoteLine),
  /** Why the amount is less than the lines' value after fees, where it is. */
  reduced_because: z.enum(["part_requested", "order_balance"]).nullable(),
  /** What the shop keeps of the lines, and on what terms. */
  fees: z.array(LineFees).optional(),
  withholding: Withholding.optional(),
});
export type Quote = z.infer<typeof Quote>;

/** The part of a refund's arguments that follows from its quote. */
export function argumentsOfQuote({ amount, currency, lines, fees, withholding }: Quote) {
  return {
    amount,
    currency,
    lines: lines.map((line) => ({ id: line.id, amount: line.amount })),
    ...(fees?.length ? { fees } : {}),
    ...(withholding && { withholding }),
  };
}

/** What a run's summary says of its quote. */
export function summaryOfQuote({ amount, currency, fees }: Quote) {
  return { money: { amountMinor: amount, currency }, kept: fees?.length ? feesByKind(fees) : undefined };
}

/** An id stands once for each unit. With neither field, it is everything that is left. */
export type Wanted = { itemIds?: string[]; amount?: number; shippingOnly?: boolean };

/** The only place where a refund's amount comes from: what was paid, less what has gone back. */
export function priceRefund(
  order: Order,
  balance: Balance,
  { itemIds, amount, shippingOnly }: Wanted,
): Result<Quote> {
  const { currency } = order;
  const { remaining } = balance;
  if (remaining === 0) return decline({ code: "already_refunded" });
  if (amount !== undefined && amount > remaining)
    return decline({ code: "exceeds_remaining", remaining, currency });
  // Cancelling an order can take away all its lines and leave the money.
  if (!itemIds && !shippingOnly && (amount !== undefined || order.lines.length === 0))
    return ok({ currency, amount: amount ?? remaining, lines: [], reduced_because: null });

  const priced = shippingOnly ? priceShipping(order, balance) : priceLines(order, balance, itemIds);
  if (priced.kind === "failed") return priced;
  const values = priced.value.map((line) => line.value);
  const value = sum(values);
  if (value === 0) return decline({ code: "items_already_refunded" });
  if (amount !== undefined && amount > value)
    return decline({ code: "exceeds_items", remaining: value, currency });

  const payable = amount ?? Math.min(value, remaining);
  const shares = allocate(payable, values);
  const lines = priced.value.map((line, index) => ({ ...line, amount: shares[index] ?? 0 }));
  const reason = payable === remaining ? "order_balance" : "part_requested";
  return ok({ currency, amount: payable, lines, reduced_because: payable < value ? reason : null });
}

/** Each line, with how much of it has gone back or been kept, and how many units are still to be had. */
export function refundableLines(order: Order, balance: Balance) {
  const accounts = new Map(balance.lines.map((account) => [account.id, account]));
  return shareOrder(order).map((whole) => {
    const { refunded = 0, reserved = 0, kept = 0, shippingRefunded = 0 } = accounts.get(whole.line.id) ?? {};
    // Shipping that went back by itself comes off every unit alike, and pays off none of them.
    const apart = Math.min(shippingRefunded, whole.shipping);
    const share = { ...whole, shipping: whole.shipping - apart };
    const spent = refunded + reserved + kept - apart;
    return { share, spent, unitsLeft: share.line.quantity - unitsCovered(share, spent) };
  });
}

function priceLines(order: Order, balance: Balance, itemIds: string[] | undefined): Result<QuoteLine[]> {
  if (itemIds?.some((id) => !order.lines.some((line) => line.id === id))) {
    return decline({ code: "item_not_in_order" });
  }
  const lines: QuoteLine[] = [];
  for (const { share, spent, unitsLeft } of refundableLines(order, balance)) {
    const units = itemIds ? itemIds.filter((id) => id === share.line.id).length : unitsLeft;
    if (units > share.line.quantity) return decline({ code: "item_not_in_order" });
    // A free item has nothing to refund, and is no reason to refuse those that came with it.
    if (units === 0 || paidFor(share, share.line.quantity) === 0) continue;
    if (units > unitsLeft) return decline({ code: "items_already_refunded" });
    lines.push(priceUnits(share, share.line.quantity - unitsLeft, units, spent));
  }
  return ok(lines);
}

function priceShipping(order: Order, balance: Balance): Result<QuoteLine[]> {
  const accounts = shippingBalance(order, balance).lines;
  const nothingElse = { price: 0, discount: 0, tax: 0, refunded_earlier: 0 };
  const lines = order.lines.flatMap(({ id, title, variant, quantity }, index) => {
    const value = accounts[index]?.remaining ?? 0;
    return value > 0
      ? { id, title, variant, quantity, ...nothingElse, shipping: value, value, amount: value }
      : [];
  });
  return lines.length > 0 ? ok(lines) : decline({ code: "no_shipping_left" });
}

function priceUnits(share: LineShare, from: number, units: number, spent: number): QuoteLine {
  const before = partsOf(share, from);
  const after = partsOf(share, from + units);
  const value = paidFor(share, from + units) - spent;
  return {
    id: share.line.id,
    title: share.line.title,
    variant: share.line.variant,
    quantity: units,
    price: after.price - before.price,
    discount: after.discount - before.discount,
    tax: after.tax - before.tax,
    shipping: after.shipping - before.shipping,
    refunded_earlier: spent - paidFor(share, from),
    value,
    amount: value,
  };
}
