import { allocate, sum } from "@/lib/core/money";
import { type LineShare, paidFor, partsOf, unitsCovered } from "../line-shares";
import type { Order } from "../order";

/** What an amount consists of, before any fee is kept. Goods are after discount. */
export type Parts = { goods: number; tax: number; shipping: number };

export const NO_PARTS: Parts = { goods: 0, tax: 0, shipping: 0 };

function eachPart(of: (part: keyof Parts) => number): Parts {
  return { goods: of("goods"), tax: of("tax"), shipping: of("shipping") };
}

export function totalOf({ goods, tax, shipping }: Parts): number {
  return goods + tax + shipping;
}

export function addParts(one: Parts, other: Parts): Parts {
  return eachPart((part) => one[part] + other[part]);
}

/** No part goes below nothing. */
export function lessParts(whole: Parts, taken: Parts): Parts {
  return eachPart((part) => Math.max(0, whole[part] - taken[part]));
}

/** An amount in the proportions of a whole. What is beyond the whole can only be called goods. */
export function inProportion(amount: number, whole: Parts): Parts {
  const within = Math.min(amount, totalOf(whole));
  const [, tax = 0, shipping = 0] = allocate(within, [whole.goods, whole.tax, whole.shipping]);
  return { goods: amount - tax - shipping, tax, shipping };
}

/** An amount as near to what is wanted as the room allows. What one part has no room for goes to the others. */
export function fitParts(amount: number, wanted: Parts, room: Parts): Parts {
  const fitting = eachPart((part) => Math.min(wanted[part], room[part]));
  const first = inProportion(Math.min(amount, totalOf(fitting)), fitting);
  return addParts(first, inProportion(amount - totalOf(first), lessParts(room, first)));
}

/** A discount that is more than the price came off the shipping. */
function afterDiscount(charged: { price: number; discount: number; tax: number; shipping: number }): Parts {
  const { price, discount, tax, shipping } = charged;
  const beyondPrice = Math.max(0, discount - price);
  return { goods: Math.max(0, price - discount), tax, shipping: Math.max(0, shipping - beyondPrice) };
}

export function partsOfOrder(order: Order): Parts {
  const price = sum(order.lines.map((line) => line.quantity * line.unit_price));
  return afterDiscount({ ...order, price });
}

/** The parts of the first so much that a line pays back: whole units as they were priced, then a share of the next. */
export function partsOfLine(share: LineShare, amount: number): Parts {
  const units = unitsCovered(share, amount);
  const whole = afterDiscount(partsOf(share, units));
  const withNext = afterDiscount(partsOf(share, Math.min(units + 1, share.line.quantity)));
  return addParts(whole, inProportion(amount - paidFor(share, units), lessParts(withNext, whole)));
}
