import type { Balance } from "../balance";
import { paidFor, partsOf } from "../line-shares";
import type { Order } from "../order";
import { refundableLines, type Wanted } from "../price-refund";
import type { Portion } from "./facts";

type RefundableLine = ReturnType<typeof refundableLines>[number];

/** What is left of an order's lines, parted into the units that are asked for and the rest. */
export function portionsOf(order: Order, balance: Balance, wanted: Wanted): Portion[] {
  const { itemIds, amount, shippingOnly } = wanted;
  return refundableLines(order, balance).flatMap((line) => {
    const { unitsLeft, share } = line;
    const named = itemIds?.filter((id) => id === share.line.id).length;
    const unnamed = amount === undefined ? unitsLeft : 0;
    const asked = shippingOnly ? 0 : Math.min(named ?? unnamed, unitsLeft);
    return [
      ...(asked > 0 ? [{ ...portionOf(line, 0, asked), asked: true }] : []),
      ...(asked < unitsLeft ? [portionOf(line, asked, unitsLeft)] : []),
    ];
  });
}

/** Some of a line's units, counted from the first that has not been refunded in full. */
export function portionOf(line: RefundableLine, from: number, until: number): Portion {
  const { share, spent, unitsLeft } = line;
  const { id, title, product_id, quantity } = share.line;
  function upTo(count: number) {
    const units = quantity - unitsLeft + count;
    const { price, discount, shipping } = partsOf(share, units);
    return {
      value: Math.max(spent, paidFor(share, units)),
      goods: price - discount,
      shipping,
    };
  }
  const before = upTo(from);
  const after = upTo(until);
  return {
    id,
    title,
    product_id,
    asked: false,
    value: after.value - before.value,
    goods: Math.max(0, after.goods - before.goods),
    shipping: after.shipping - before.shipping,
  };
}
