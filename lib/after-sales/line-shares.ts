import { allocate } from "@/lib/core/money";
import type { Order, OrderLine } from "./order";

/** A line with its share of what applies to the whole order. */
export type LineShare = { line: OrderLine; discount: number; tax: number; shipping: number };

/** Discount and shipping follow list prices, and tax follows prices after discount. Each sums to the order's. */
export function shareOrder(order: Order): LineShare[] {
  if (order.lines.length === 0) return [];
  const listed = order.lines.map((line) => line.quantity * line.unit_price);
  const discounts = allocate(order.discount, listed);
  const discounted = listed.map((price, index) => Math.max(0, price - (discounts[index] ?? 0)));
  const taxes = allocate(order.tax, discounted);
  const shipping = allocate(order.shipping, listed);
  return order.lines.map((line, index) => ({
    line,
    discount: discounts[index] ?? 0,
    tax: taxes[index] ?? 0,
    shipping: shipping[index] ?? 0,
  }));
}

/** The parts of a line's first so many units. Counted from the start, so rounding never adds up to a difference. */
export function partsOf({ line, discount, tax, shipping }: LineShare, units: number) {
  const upTo = (whole: number) => Number((BigInt(whole) * BigInt(units)) / BigInt(line.quantity));
  return {
    price: units * line.unit_price,
    discount: upTo(discount),
    tax: upTo(tax),
    shipping: upTo(shipping),
  };
}

/** What the customer paid for a line's first so many units. */
export function paidFor(share: LineShare, units: number): number {
  const { price, discount, tax, shipping } = partsOf(share, units);
  return Math.max(0, price - discount + tax + shipping);
}

/** How many of a line's units an amount has refunded in full. */
export function unitsCovered(share: LineShare, amount: number): number {
  let units = 0;
  while (units < share.line.quantity && paidFor(share, units + 1) <= amount) units += 1;
  return units;
}
