import { ok, type Result } from "@/lib/core/failure";
import { allocate, sum } from "@/lib/core/money";
import type { Balance } from "../balance";
import { decline } from "../decline";
import type { Order } from "../order";
import { priceRefund, type Quote, refundableLines, type Wanted } from "../price-refund";
import { portionOf, portionsOf } from "./portions";
import { type Ask, feesOn, type LineFees, payable, totalFees, type Withholding } from "./withholding";

/** A request in the policy's terms. `quote` is what it comes to before anything is kept. */
export function askOf(
  order: Order,
  balance: Balance,
  wanted: Wanted,
  quote: Pick<Quote, "amount" | "currency" | "lines">,
): Ask {
  const isSum = wanted.amount !== undefined || quote.lines.length === 0;
  return {
    currency: quote.currency,
    amount: quote.amount,
    basis: wanted.shippingOnly ? "shipping" : isSum ? "amount" : "items",
    remaining: balance.remaining,
    portions: portionsOf(order, balance, wanted),
  };
}

/** A refund's quote, less what the shop keeps. */
export function netQuote(
  order: Order,
  balance: Balance,
  wanted: Wanted,
  withholding: Withholding | undefined,
): Result<Quote> {
  const gross = priceRefund(order, balance, wanted);
  if (gross.kind === "failed" || !withholding) return gross;
  const ask = askOf(order, balance, wanted, gross.value);
  const asked = ask.portions.filter((portion) => portion.asked);
  // The policy has refused these already, unless an approver's edit has added them since.
  const titles = asked.flatMap(({ id, title }) => (withholding.excluded_lines.includes(id) ? title : []));
  if (titles.length > 0) return decline({ code: "excluded_item", titles });
  const amount = payable(ask, withholding);
  if (typeof amount !== "number") return decline(amount);
  if (asked.length === 0) return ok({ ...gross.value, withholding });

  const wholeFees = asked.map((portion) => feesOn(portion, withholding));
  const netValues = gross.value.lines.map(({ id, value }) => value - totalFees(wholeFees, id));
  const shares = allocate(amount, netValues);
  const lines = gross.value.lines.map((line, index) => ({ ...line, amount: shares[index] ?? 0 }));
  const isPart = ask.basis === "amount";
  const fees = isPart ? feesOnParts(order, balance, lines, withholding) : wholeFees;
  const reason = isPart ? "part_requested" : "order_balance";
  return ok({
    ...gross.value,
    amount,
    lines,
    reduced_because: amount < sum(netValues) ? reason : null,
    fees: fees.filter((fee) => totalFees([fee]) > 0),
    withholding,
  });
}

/** A part of the items' value bears the fees of the units that it pays off. The others' wait for the rest. */
function feesOnParts(
  order: Order,
  balance: Balance,
  lines: Quote["lines"],
  withholding: Withholding,
): LineFees[] {
  return refundableLines(order, balance).flatMap((line) => {
    const { amount = 0, quantity = 0 } = lines.find(({ id }) => id === line.share.line.id) ?? {};
    for (let units = quantity; units > 0; units -= 1) {
      const portion = portionOf(line, 0, units);
      const fees = feesOn(portion, withholding);
      if (portion.value - totalFees([fees]) <= amount) return fees;
    }
    return [];
  });
}
