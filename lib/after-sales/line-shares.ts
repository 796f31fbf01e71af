import { allocate, sum } from "@/lib/core/money";
import type { Order, OrderLine } from "./order";

/** A line with its share of what applies to the whole order. */
export type LineShare = { line: OrderLine; discount: number; tax: number; shipping: number };

/** Each line keeps its own discount and tax, and shares the rest. Each of the three sums to the order's. */
export function shareOrder(order: Order): LineShare[] {
  if (order.lines.length === 0) return [];
  const shipping = allocate(order.shipping, order.lines.map(listPrice));
  const discounts = shareDiscount(order, shipping);
  const taxes = shareTax(order, discounts, shipping);
  return order.lines.map((line, index) => ({
    line,
    discount: discounts[index] ?? 0,
    tax: taxes[index] ?? 0,
    shipping: shipping[index] ?? 0,
  }));
}

function listPrice(line: OrderLine): number {
  return line.quantity * line.unit_price;
}

/** The rest follows what is left of each price. More than that can only have come off the shipping. */
function shareDiscount({ lines, discount }: Order, shipping: number[]): number[] {
  const own = lines.map((line) => Math.min(line.discount ?? 0, listPrice(line)));
  const left = lines.map((line, index) => listPrice(line) - (own[index] ?? 0));
  const offPrices = Math.min(discount, sum(lines.map(listPrice)));
  return add(topUp(own, offPrices, left), allocate(discount - offPrices, shipping));
}

/** The rest follows the discounted prices of the lines that state no tax. Where all do, it is the shipping's. */
function shareTax({ lines, tax }: Order, discounts: number[], shipping: number[]): number[] {
  const own = lines.map((line) => line.tax ?? 0);
  const discounted = lines.map((line, index) => Math.max(0, listPrice(line) - (discounts[index] ?? 0)));
  const unstated = lines.map((line, index) => (line.tax === undefined ? (discounted[index] ?? 0) : 0));
  const weights = [unstated, shipping].find((each) => sum(each) > 0) ?? discounted;
  return topUp(own, tax, weights);
}

/** Brings the lines' own amounts to a total. After an edit they may come to more, and the order's figure stands. */
function topUp(own: number[], total: number, weights: number[]): number[] {
  const rest = total - sum(own);
  return rest < 0 ? allocate(total, own) : add(own, allocate(rest, weights));
}

function add(amounts: number[], others: number[]): number[] {
  return amounts.map((amount, index) => amount + (others[index] ?? 0));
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

/**
 * The discount and tax that go with a change in one unit's price, signed as that is, at the rates that the line paid.
 * A discount shrinks with the price but never grows, or a free item could be swapped for the dearest.
 */
export function sharesOfDifference(order: Order, share: LineShare, difference: number) {
  const isItemised = order.lines.some((line) => line.discount !== undefined || line.tax !== undefined);
  // Where lines have no rates of their own, the order's are exact and a share's are rounded.
  const { discount, tax } = isItemised ? share : order;
  const price = sum((isItemised ? [share.line] : order.lines).map(listPrice));
  const offPrice = Math.min(discount, price);
  const discountShare = difference < 0 ? atRate(difference, offPrice, price) : 0;
  return { discount: discountShare, tax: atRate(difference - discountShare, tax, price - offPrice) };
}

/** Halves round away from zero. */
function atRate(amount: number, part: number, whole: number): number {
  if (whole === 0) return 0;
  const size = Number((2n * BigInt(Math.abs(amount)) * BigInt(part) + BigInt(whole)) / (2n * BigInt(whole)));
  return amount < 0 ? 0 - size : size;
}

/** How many of a line's units an amount has refunded in full. */
export function unitsCovered(share: LineShare, amount: number): number {
  let units = 0;
  while (units < share.line.quantity && paidFor(share, units + 1) <= amount) units += 1;
  return units;
}
