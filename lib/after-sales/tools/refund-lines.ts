import type { Balance } from "../balance";
import { type LineShare, paidFor, partsOf, unitsCovered } from "../line-shares";
import type { LineAmount, Order } from "../order";
import type { LineFees } from "../policy/withholding";
import { refundableLines } from "../price-refund";

/** A line of an effect's request. */
export type RefundLine = LineAmount & {
  /** The units that are refunded in full once this is paid. So each counts once, however it was paid back. */
  quantity: number;
  /** How much of the amount is those units' shipping. */
  shipping: number;
  /** How much of the amount goes towards a unit that the customer keeps. */
  part: number;
};

/** Deals a refund's lines out to its effects: each call takes an amount from the front of what is left. */
export function lineTaker(order: Order, balance: Balance, lines: LineAmount[], fees: LineFees[] = []) {
  const refundable = refundableLines(order, balance);
  const queue = lines.flatMap(({ id, amount }) =>
    refundable.filter(({ share }) => share.line.id === id).map((line) => ({ ...line, left: amount })),
  );
  return (amount: number): RefundLine[] => {
    const taken: RefundLine[] = [];
    let wanted = amount;
    for (const line of queue) {
      const portion = Math.min(wanted, line.left);
      // A line's fees are kept with the last of its money.
      const kept = portion === line.left ? fees.find(({ id }) => id === line.share.line.id) : undefined;
      if (portion > 0) taken.push(describeLine(line.share, line.spent, portion, kept));
      line.left -= portion;
      line.spent += portion;
      wanted -= portion;
    }
    return taken;
  };
}

/** However cheap the units are, a refund of their shipping alone takes none of them back. */
export function forNoUnit({ id, amount }: RefundLine): RefundLine {
  return { id, amount, quantity: 0, shipping: 0, part: amount };
}

function describeLine(share: LineShare, spent: number, amount: number, fees?: LineFees): RefundLine {
  const { restocking = 0, shipping: keptShipping = 0 } = fees ?? {};
  const kept = restocking + keptShipping;
  const before = unitsCovered(share, spent);
  const after = unitsCovered(share, spent + amount + kept);
  const forUnits = after > before ? Math.max(0, paidFor(share, after) - spent - kept) : 0;
  const shipping = partsOf(share, after).shipping - partsOf(share, before).shipping;
  return {
    id: share.line.id,
    amount,
    quantity: after - before,
    shipping: Math.min(Math.max(0, shipping - keptShipping), forUnits),
    part: amount - forUnits,
  };
}
